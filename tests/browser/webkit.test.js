// Both games to their end in WebKitGTK. It shares Safari's engine, but not its storage rules, fonts or touch screen.

import assert from "node:assert/strict";
import { test } from "node:test";

import { SITES, spotsUpTo } from "./support/index.js";
import { recordErrors, WebKit } from "./support/webdriver.js";

const SIZES = { "a small phone": [360, 640], "a small laptop": [1366, 625] };

/**
 * Makes the static site record errors before its own scripts run. The script goes above the policy that would forbid it.
 * The program's pages cannot be altered, so their errors are recorded only once they have loaded.
 */
function recordErrorsFromStart(name, contents) {
  if (name !== "index.html") return contents;
  return String(contents).replace(/<meta http-equiv="Content-Security-Policy"/, (policy) => `<script>(${recordErrors})()</script>${policy}`);
}

/** Runs `body` with a new site and a new browser. Any error in a page fails the test. */
function webkitTest(name, Site, body) {
  test(name, async (test) => {
    const site = new Site();
    const page = new WebKit();
    site.alterFile = recordErrorsFromStart;
    try {
      await site.start();
      await page.start();
      await body(page, site);
      assert.deepEqual(await page.errors(), []);
    } catch (failure) {
      const state = await page.evaluate(() => [location.href, sessionStorage.getItem("errors"), document.body.innerText.slice(0, 400)]).catch(String);
      test.diagnostic(JSON.stringify(state));
      throw failure;
    } finally {
      await page.stop();
      await site.stop();
      site.program.remove();
    }
  });
}

/** Runs in the page: lists whatever scrolls, sticks out, or is too small to hit. */
function layoutProblems() {
  const found = [];
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) found.push(`the page scrolls: ${scrollWidth} by ${scrollHeight}`);
  const felt = document.querySelector(".felt");
  if (felt.scrollHeight > felt.clientHeight + 1) found.push(`the felt scrolls: ${felt.scrollHeight} in ${felt.clientHeight}`);

  const needed = ".spot, .badge, .card, .counts, .advice, .caption, .results, .hand, .pill, .chip, .button, .bet input";
  const parts = [...felt.querySelectorAll(needed)].filter((part) => part.checkVisibility());
  if (parts.length < 10) found.push("the game is not there");
  for (const part of parts) {
    const name = `${part.tagName}.${part.getAttribute("class")} "${part.textContent.slice(0, 20)}"`;
    const box = part.getBoundingClientRect();
    const room = part.closest(".seat, .felt").getBoundingClientRect();
    if (box.left < room.left - 1 || box.right > room.right + 1 || box.top < room.top - 1 || box.bottom > room.bottom + 1) found.push(`${name} sticks out`);
    if (part.matches(".spot") && Math.min(box.width, box.height) < 44) found.push(`${name} is small: ${box.width} by ${box.height}`);
  }
  return found;
}

async function assertGameFits(page) {
  await page.evaluate(async () => {
    // A card is out of place while it is dealt.
    for (const animation of document.getAnimations()) animation.finish();
    // Cards take their size from an observer, which runs just before a frame is painted.
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  });
  assert.deepEqual(await page.evaluate(layoutProblems), []);
}

async function startGame(page, site, path) {
  await page.goto(site.address(path));
  await page.click(".start .primary");
  await page.waitFor(".guarded #hint");
}

/** Plays a game of solitaire with a hint, a click and keys, and opens its review. */
async function playSolitaire(page, site) {
  await startGame(page, site, "/solitaire?deal=1");
  await assertGameFits(page);
  await page.type("?y");
  await page.waitFor("[data-heat]");
  await assertGameFits(page);
  await page.click("[data-spot='20']");
  await page.waitUntil(() => !document.querySelector("[data-spot='20']"));
  await assertGameFits(page);
  await page.type(spotsUpTo(16).map((spot) => `${spot}\n`).join(""));
  await page.click(".result a.primary");
  await page.waitFor(".costliest");
}

/** Plays a round with a chip and buttons, and finishes the game with keys. */
async function playTable(page, site) {
  await startGame(page, site, "/table?deal=2&bots=low-risk");
  await assertGameFits(page);
  await page.click("[data-chips='25']");
  await page.type("\n");
  await page.waitFor("#hold");
  await assertGameFits(page);
  // The bots finish by themselves. Skip is not pressed, since on a busy computer it could be gone before the click.
  await page.type("s");
  await page.waitFor("#next");
  await assertGameFits(page);
  await page.click("#next");
  await page.waitFor("#deal");
  await page.type("fy");
  await page.waitFor(".result");
}

/** Checks the warning that games are not saved, exports the unsaved game from History, and imports it into the program. */
async function rescueUnsavedGame(page, site) {
  assert.match(await page.text("#saving"), /not being saved/);
  // A phone's game screen has no link to History, so the way there is through the front page.
  await page.click(".brand");
  await page.waitUntil(() => !location.search);
  await page.click("nav a[href='?page=history']");
  // WebDriver cannot read a download, so this keeps the file's contents and stops the download itself.
  await page.evaluate(() => {
    URL.createObjectURL = (file) => (window.exported = file);
    HTMLAnchorElement.prototype.click = () => {};
  });
  await page.click("main a[download][href*='unsaved']");
  site.program.run(["import", "-"], await page.waitUntil(() => window.exported?.text()));
}

const GAMES = [
  [playSolitaire, [20, ...spotsUpTo(16)]],
  [playTable, [25, "hold", 46, "hold", 14, "hold", "next", "end"]],
];

for (const [kind, Site] of SITES) {
  const ending = kind === "static" ? "exported although they cannot be saved" : "saved";
  for (const [size, [width, height]] of Object.entries(SIZES)) {
    webkitTest(`in WebKit, both games fit ${size}, run to the end, and are ${ending} (${kind})`, Site, async (page, site) => {
      await page.goto(site.url);
      await page.resize(width, height);
      for (const [play, moves] of GAMES) {
        await play(page, site);
        if (kind === "static") await rescueUnsavedGame(page, site);
        assert.deepEqual(site.program.json("export").moves, moves);
      }
    });
  }
}
