import assert from "node:assert/strict";

import { FileHost } from "./file-host.js";
import { Program } from "./program.js";

/** Runs in a page: sends a request to a worker of its own, as another tab would. */
async function askAnotherWorker([home, query, body]) {
  const index = await (await fetch(home)).text();
  const folder = home + index.match(/v-\w+\//)[0];
  const worker = new Worker(`${folder}worker.js`, { type: "module" });
  const call = (name, ...args) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => (data.error ? reject(data.error) : resolve(data.result));
      worker.postMessage({ name, args });
    });
  await call("start", await (await fetch(`${folder}blackjack.wasm`)).arrayBuffer(), home);
  const answer = await call("respond", query, body ? await new Blob([body]).arrayBuffer() : undefined);
  worker.terminate();
  return answer;
}

/** The built site on a file host. Games go to and from the program as exports. */
export class StaticSite extends FileHost {
  program = new Program();
  /** The page through which the browser's games are reached. */
  page = null;

  /** The static site's address for one of the server's paths, which it carries in the query. */
  address(path) {
    const [page, query] = path.slice(1).split("?");
    const first = ["solitaire", "table"].includes(page) ? `game=${page}` : page && `page=${page}`;
    const search = [first, query].filter(Boolean).join("&");
    return this.url + (search && `?${search}`);
  }

  /** Sends a request through a separate worker, checks that it succeeded, and returns the text of the reply. */
  async request(path, body) {
    if (!this.page.url().startsWith(this.url)) await this.page.goto(this.url);
    const { status, text } = await this.page.evaluate(askAnotherWorker, [this.url, new URL(this.address(path)).search, body]);
    assert.equal(status, 200, text);
    return text;
  }

  /** Plays in the terminal, imports the game into the browser, and returns the game's path. */
  async playInTerminal(args, answers) {
    this.program.play(args, answers);
    const history = await this.request("/history", this.program.run(["export", "--all"]));
    const ids = [...history.matchAll(/page=games\/(\d+)/g)].map(([, id]) => Number(id));
    return `/games/${Math.max(...ids)}`;
  }

  /** Every stored game. */
  async savedGames() {
    return JSON.parse(await this.request("/export")).games;
  }

  /** The latest game, as it is stored. The browser's games are imported into the program to get it. */
  async latestRecord() {
    this.program.run(["import", "-"], await this.request("/export"));
    return this.program.json("export");
  }
}
