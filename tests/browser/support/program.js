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
    [this.url] = await once(createInterface(this.server.stdout), "line");
  }

  async stop() {
    if (this.server.kill("SIGKILL")) await once(this.server, "exit");
  }

  /** The full address of a path such as "/history". */
  address(path) {
    return this.url + path.slice(1);
  }

  /** Plays in the terminal, and returns the game's path. */
  async playInTerminal(args, answers = "") {
    this.program.run(args, `${answers} quit`);
    return `/games/${this.program.json("history", "--json")[0].id}`;
  }

  /** The latest game, as it is stored. */
  async latestRecord() {
    return this.program.json("export");
  }
}
