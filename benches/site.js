// Measures the static site as a slow phone would run it: `npm run site && npm run bench`.
//
// Chromium slows down only a page's own thread, so each call into the WebAssembly is stretched here to match.

import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";

import { findOnPath } from "../tests/browser/support/browsers.js";
import { FileHost, gzippedKilobytes } from "../tests/browser/support/file-host.js";

const SLOWDOWN = Number(process.env.SLOWDOWN ?? 4);
/** The pause before each press lets the last card land, as a person would. */
const PAUSE_MILLISECONDS = 400;
const STORED_GAMES = 10_000;
/** Code that is appended to the worker's script, to make each call into the site take `SLOWDOWN` times as long. */
const SLOW_WORKER = `
  const slowed = (call) => (...args) => {
    const began = performance.now();
    const result = call(...args);
    for (const until = began + (performance.now() - began) * ${SLOWDOWN}; performance.now() < until; );
    return result;
  };
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const exports = { ...(await instantiate(...args)).instance.exports };
    for (const name of Object.keys(exports).filter((name) => name.startsWith("site_"))) exports[name] = slowed(exports[name]);
    return { instance: { exports } };
  };`;

const host = new FileHost();
const profile = mkdtempSync(join(tmpdir(), "blackjack-bench-"));
await host.start();
// A profile on the disk, so that each move is really written.
const browser = await chromium.launchPersistentContext(profile, {
  executablePath: process.env.CHROMIUM ?? findOnPath("chromium"),
  viewport: { width: 390, height: 844 },
  serviceWorkers: "block",
});

/** Makes the page's own thread `SLOWDOWN` times slower, and returns the page. */
async function slowDown(page) {
  await (await browser.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  return page;
}

/** Presses something, and returns the milliseconds until the page that it brings has been laid out. */
function timeClick(page, selector, pause = PAUSE_MILLISECONDS) {
  return page.evaluate(async ([selector, pause]) => {
    await new Promise((resolve) => setTimeout(resolve, pause));
    const pageChange = (await import(document.querySelector("link[href$='/navigation.js']").href)).pageChangeSignal();
    const began = performance.now();
    document.querySelector(selector).click();
    await new Promise((resolve) => pageChange.addEventListener("abort", resolve));
    document.body.getBoundingClientRect();
    return performance.now() - began;
  }, [selector, pause]);
}

/** Plays a deal, and returns the milliseconds from each press until its mark has been drawn or its page has come. */
async function timeFirstSigns(page, deal) {
  const times = [];
  await startGame(page, `?deal=${deal}`);
  while (await page.$("#hint")) {
    for (const selector of ["form[action*='/hint'] button", "[data-spot]"]) {
      await page.waitForTimeout(PAUSE_MILLISECONDS);
      times.push(await page.evaluate(async (selector) => {
        const began = performance.now();
        document.querySelector(selector).click();
        // A timer that is set in an animation frame runs just after that frame has been painted.
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        return performance.now() - began;
      }, selector));
      await page.waitForSelector(".pressed", { state: "detached" });
    }
  }
  return times;
}

/** Prints the median, the 90th percentile and the maximum of these times. */
function reportTimes(name, times) {
  const percentile = (fraction) => times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * fraction)].toFixed(0);
  console.log(`${name}: median ${percentile(0.5)} ms, 90% within ${percentile(0.9)} ms, slowest ${percentile(1)} ms (${times.length})`);
}

async function startGame(page, query) {
  await page.goto(host.url + query);
  await page.click(".start .primary");
  await page.waitForSelector("#hint");
}

/** Plays each deal to its end, and returns the milliseconds that each move took. */
async function timeSolitaireMoves(page, deals) {
  const moves = [];
  for (const deal of deals) {
    await startGame(page, `?deal=${deal}`);
    while (await page.$("#hint")) moves.push(await timeClick(page, "[data-spot]"));
  }
  return moves;
}

/** Takes a hint before each card, and returns the milliseconds that each hint took. Every third move is a poor one. */
async function timeHints(page, deals) {
  const times = [];
  for (const deal of deals) {
    await startGame(page, `?deal=${deal}`);
    for (let turn = 1; await page.$("#hint"); turn++) {
      times.push(await timeClick(page, "form[action*='/hint'] button"));
      await timeClick(page, turn % 3 ? "[data-heat=best]" : "[data-spot]");
    }
  }
  return times;
}

/** Loads the front page five times, and returns the milliseconds that each load took. */
async function timeOpenings(page) {
  const times = [];
  while (times.length < 5) {
    await page.goto(host.url);
    await page.waitForSelector(".hero");
    times.push(await page.evaluate(() => performance.now()));
  }
  return times;
}

/** Bets and holds for some rounds, and returns the milliseconds that each move took. */
async function timeTableMoves(page, deal, rounds, pause) {
  const moves = [];
  await startGame(page, `?game=table&deal=${deal}&bots=low-risk`);
  for (let round = 0; round < rounds; round++) {
    moves.push(await timeClick(page, "#deal", pause));
    if (await page.$("#hold")) moves.push(await timeClick(page, "#hold", pause));
    moves.push(await timeClick(page, "#next", pause));
  }
  return moves;
}

/** Prints the gzipped size of the files needed for the first card, and of the whole site. */
async function reportDownloadSizes(page) {
  await startGame(page, "?deal=1");
  console.log(`Gzipped, to the first card: ${gzippedKilobytes(host.sent.filter(({ name }) => !name.endsWith("coach.bin")))} KB`);
  const files = readdirSync("dist", { recursive: true }).filter((name) => name.includes("."));
  for (const name of files) await fetch(host.url + name).then((response) => response.arrayBuffer());
  console.log(`Gzipped, in all: ${gzippedKilobytes(host.sent.slice(-files.length))} KB`);
}

/** Prints how long moves take while a long review runs in another tab, and just after leaving that review. */
async function reportMovesDuringReview(page) {
  // Slowing a page down takes a core of its own, so of this tab only the worker is slowed.
  const reviewer = await browser.newPage();
  // Long enough that its review outlasts the moves below.
  await timeTableMoves(reviewer, 20, Math.ceil(1000 / SLOWDOWN), 0);
  await timeClick(reviewer, ".bar a[href*='/review']");
  await timeClick(reviewer, "main form button");
  const moves = await timeSolitaireMoves(page, [21]);
  await reviewer.waitForSelector("[data-poll]");
  reportTimes("A move while another tab reviews", moves);
  await page.close();
  await slowDown(reviewer);

  const leaving = [];
  const afterwards = [];
  for (let round = 0; round < 10; round++) {
    leaving.push(await timeClick(reviewer, ".bar a[href*='games']"));
    afterwards.push(await timeClick(reviewer, "#deal, #hold, #next"));
    await timeClick(reviewer, ".bar a[href*='/review']");
  }
  reportTimes("Leaving a review under way", leaving);
  reportTimes("The move after that", afterwards);
  await reviewer.close();
}

/** Fills the file of games with copies of game 2, as if all had been played. Then prints how long opening and moves take. */
async function reportWithManyGames(page) {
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
  reportTimes(`Opening the site with ${STORED_GAMES} games stored`, await timeOpenings(page));
  reportTimes("A solitaire move then", await timeSolitaireMoves(page, [30]));
}

try {
  const page = await slowDown(await browser.newPage());
  await reportDownloadSizes(page);
  host.alterFile = (name, contents) => (name.endsWith("/worker.js") ? contents + SLOW_WORKER : contents);
  reportTimes("Opening the site", await timeOpenings(page));
  reportTimes("A solitaire move", await timeSolitaireMoves(page, [2, 3, 4]));
  reportTimes("A solitaire hint", await timeHints(page, [5, 6, 7, 8]));
  reportTimes("The sign that a move or a hint was taken", await timeFirstSigns(page, 9));
  reportTimes("A move at the table", await timeTableMoves(page, 10, 15));
  await reportMovesDuringReview(page);
  await reportWithManyGames(await slowDown(await browser.newPage()));
} finally {
  await browser.close();
  await host.stop();
  rmSync(profile, { recursive: true });
}
