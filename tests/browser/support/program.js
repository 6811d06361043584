import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const program = process.env.BLACKJACK ?? "target/debug/blackjack";

/** The program, with a data folder of its own. */
export class Program {
  folder = mkdtempSync(join(tmpdir(), "blackjack-"));
  env = { ...process.env, BLACKJACK_DATA_DIR: this.folder };

  /** Runs the program with this standard input, and returns what it prints. */
  run(args, input = "") {
    return execFileSync(program, args, { env: this.env, input, encoding: "utf8", stdio: "pipe" });
  }

  /** Runs the program, and parses what it prints as JSON. */
  json(...args) {
    return JSON.parse(this.run(args));
  }

  /** Plays a game and quits it. With no `answers`, the game is stored at its start, although it has no move. */
  play(args, answers = "") {
    if (answers) {
      this.run(args, `${answers} quit`);
      return;
    }
    // The program saves a game only from its first move or hint on, but it imports any game.
    const other = new Program();
    other.run(args.filter((arg) => arg !== "--coach"), "hint quit");
    const archive = other.json("export", "--all");
    other.remove();
    const coached = args.includes("--coach");
    Object.assign(archive.games[0], { helped: coached, coached });
    this.run(["import", "-"], JSON.stringify(archive));
  }

  /** Deletes the data folder. */
  remove() {
    rmSync(this.folder, { recursive: true });
  }
}

/** The site under `blackjack web`. */
export class ProgramSite {
  program = new Program();

  /** Starts the server. After a stop, the same port is used again. */
  async start() {
    const port = this.url ? new URL(this.url).port : "0";
    this.server = spawn(program, ["web", "--no-open", "--port", port], { env: this.program.env });
    [this.ownersLink] = await once(createInterface(this.server.stdout), "line");
    // On Linux the server knows its owner without the key in that link.
    this.url = new URL("/", this.ownersLink).href;
  }

  async stop() {
    if (this.server.kill("SIGKILL")) await once(this.server, "exit");
  }

  /** The full address of a path such as "/history". */
  address(path) {
    return this.url + path.slice(1);
  }

  /** Plays in the terminal, and returns the game's path. */
  async playInTerminal(args, answers) {
    this.program.play(args, answers);
    return `/games/${Math.max(...this.program.json("history", "--json").map((game) => game.id))}`;
  }

  /** Every stored game. */
  async savedGames() {
    return this.program.json("export", "--all").games;
  }

  /** The latest game, as it is stored. */
  async latestRecord() {
    return this.program.json("export");
  }
}
