// Measures the static site as a slow phone would run it: `npm run site && npm run bench`.
//
// Chromium slows down only a page's own thread, so each call into the WebAssembly is stretched here to match.

import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";

import { onPath } from "../tests/browser/support/browsers.js";
import { FileHost, kilobytes } from "../tests/browser/support/file-host.js";

const SLOWDOWN = Number(process.env.SLOWDOWN ?? 4);
/** As a person would, it lets the last card land before the next press. */
const PAUSE_MILLISECONDS = 400;
const STORED_GAMES = 10_000;
const SLOW_WORKER = `
  const slowed = (call) => (...args) => {
    const [began, result] = [performance.now(), call(...args)];
    for (const until = began + (performance.now() - began) * ${SLOWDOWN}; performance.now() < until; );
    return result;
  };
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const exports = { ...(await instantiate(...args)).instance.exports };
    for (const name of Object.keys(exports).filter((name) => name.startsWith("site_"))) exports[name] = slowed(exports[name]);
    return { instance: { exports } };
  };`;

const [host, profile] = [new FileHost(), mkdtempSync(join(tmpdir(), "blackjack-bench-"))];
await host.start();
// A profile on the disk, so that each move is really written.
const browser = await chromium.launchPersistentContext(profile, {
  executablePath: process.env.CHROMIUM ?? onPath("chromium"),
  viewport: { width: 390, height: 844 },
  serviceWorkers: "block",
});

async function slowDown(page) {
  await (await browser.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  return page;
}

/** Presses something, and returns the milliseconds until the page that it brings has been laid out. */
function timed(page, selector, pause = PAUSE_MILLISECONDS) {
  return page.evaluate(async ([selector, pause]) => {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const leaving = (await import(document.querySelector("link[href$='/navigation.js']").href)).untilNextPage();
    const began = performance.now();
    document.querySelector(selector).click();
    await new Promise((resolve) => leaving.addEventListener("abort", resolve));
    document.body.getBoundingClientRect();
    return performance.now() - began;
  }, [selector, pause]);
}

function report(name, times) {
  const at = (share) => times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)].toFixed(0);
  console.log(`${name}: median ${at(0.5)} ms, 90% within ${at(0.9)} ms, slowest ${at(1)} ms (${times.length})`);
}

async function begin(page, query) {
  await page.goto(host.url + query);
  await page.click(".start .primary");
  await page.waitForSelector("#hint");
}

async function solitaire(page, deals) {
  const moves = [];
  for (const deal of deals) {
    await begin(page, `?deal=${deal}`);
    while (await page.$("#hint")) moves.push(await timed(page, "[data-spot]"));
  }
  return moves;
}

/** Takes a hint before each card, and makes every third move a poor one. */
async function hints(page, deals) {
  const times = [];
  for (const deal of deals) {
    await begin(page, `?deal=${deal}`);
    for (let turn = 1; await page.$("#hint"); turn++) {
      times.push(await timed(page, "form[action*='/hint'] button"));
      await timed(page, turn % 3 ? "[data-heat=best]" : "[data-spot]");
    }
  }
  return times;
}

async function openings(page) {
  const times = [];
  while (times.length < 5) {
    await page.goto(host.url);
    await page.waitForSelector(".hero");
    times.push(await page.evaluate(() => performance.now()));
  }
  return times;
}

async function table(page, deal, rounds, pause) {
  const moves = [];
  await begin(page, `?game=table&deal=${deal}&bots=low-risk`);
  for (let round = 0; round < rounds; round++) {
    moves.push(await timed(page, "#deal", pause));
    if (await page.$("#hold")) moves.push(await timed(page, "#hold", pause));
    moves.push(await timed(page, "#next", pause));
  }
  return moves;
}

async function sizes(page) {
  await begin(page, "?deal=1");
  console.log(`Gzipped, to the first card: ${kilobytes(host.sent.filter(({ name }) => !name.endsWith("coach.bin")))} KB`);
  const files = readdirSync("dist", { recursive: true }).filter((name) => name.includes("."));
  for (const name of files) await fetch(host.url + name).then((response) => response.arrayBuffer());
  console.log(`Gzipped, in all: ${kilobytes(host.sent.slice(-files.length))} KB`);
}

async function duringReview(page) {
  // Slowing a page down takes a core of its own, so of this tab only the worker is slowed.
  const reviewer = await browser.newPage();
  // Long enough that its review outlasts the moves below.
  await table(reviewer, 20, Math.ceil(1000 / SLOWDOWN), 0);
  await timed(reviewer, ".bar a[href*='/review']");
  await timed(reviewer, "main form button");
  const moves = await solitaire(page, [21]);
  await reviewer.waitForSelector("[data-poll]");
  report("A move while another tab reviews", moves);
  await page.close();
  await slowDown(reviewer);

  const [leaving, afterwards] = [[], []];
  for (let round = 0; round < 10; round++) {
    leaving.push(await timed(reviewer, ".bar a[href*='games']"));
    afterwards.push(await timed(reviewer, "#deal, #hold, #next"));
    await timed(reviewer, ".bar a[href*='/review']");
  }
  report("Leaving a review under way", leaving);
  report("The move after that", afterwards);
  await reviewer.close();
}

/** Fills the file of games with copies of game 2, a line for each move, as if they had all been played. */
async function withManyGames(page) {
  await page.goto(`${host.url}icon.svg`);
  await page.evaluate(async (games) => {
    const entry = await (await navigator.storage.getDirectory()).getFileHandle("blackjack-games.jsonl");
    const [header, ...lines] = (await (await entry.getFile()).text()).split("\n");
    const game = lines.filter((line) => line.startsWith('[{"id":2,')).join("\n");
    const copies = Array.from({ length: games }, (_, index) => game.replaceAll('"id":2,"deal":2', `"id":${index + 1},"deal":${index + 1000}`));
    const file = await entry.createWritable();
    await file.write([header, ...copies, ""].join("\n"));
    await file.close();
  }, STORED_GAMES);
  report(`Opening the site with ${STORED_GAMES} games stored`, await openings(page));
  report("A solitaire move then", await solitaire(page, [30]));
}

try {
  const page = await slowDown(await browser.newPage());
  await sizes(page);
  host.alter = (name, contents) => (name.endsWith("/worker.js") ? contents + SLOW_WORKER : contents);
  report("Opening the site", await openings(page));
  report("A solitaire move", await solitaire(page, [2, 3, 4]));
  report("A solitaire hint", await hints(page, [5, 6, 7, 8]));
  report("A move at the table", await table(page, 10, 15));
  await duringReview(page);
  await withManyGames(await slowDown(await browser.newPage()));
} finally {
  await browser.close();
  await host.stop();
  rmSync(profile, { recursive: true });
}
