// Both games to their end in Firefox. Playwright drives only its own build of that, so this uses Puppeteer.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";

import { findOnPath } from "./support/browsers.js";
import { SITES, spotsUpTo } from "./support/index.js";

for (const [kind, Site] of SITES) test(`both games run to the end in Firefox (${kind})`, () => playBothGames(Site));

async function playBothGames(Site) {
  const site = new Site();
  const errors = [];
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? findOnPath("firefox-esr", "firefox"),
    defaultViewport: { width: 1366, height: 625 },
    // The site needs no name looked up, and Firefox's own services must not be reached.
    extraPrefsFirefox: { "network.dns.disabled": true },
  });
  try {
    await site.start();
    const page = await browser.newPage();
    site.page = page;
    page.on("pageerror", (error) => errors.push(String(error)));
    const waitFor = (selector) => page.waitForSelector(selector, { visible: true });
    const click = async (selector) => (await waitFor(`${selector}:not([aria-disabled])`)).click();
    const assertNoScrolling = async () => assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
    const startGame = async (address) => {
      await page.goto(site.address(address));
      await click(".start .primary");
      await waitFor(".guarded #hint");
    };

    await startGame("/solitaire?deal=1");
    await page.keyboard.type("?y");
    await waitFor("[data-heat]");
    await assertNoScrolling();
    await click("[data-spot='20']");
    await page.keyboard.type(spotsUpTo(16).map((spot) => `${spot}\n`).join(""));
    await waitFor(".result");
    assert.deepEqual((await site.latestRecord()).moves, [20, ...spotsUpTo(16)]);
    await click(".result a.primary");
    await waitFor(".costliest");

    await startGame("/table?deal=2&bots=low-risk");
    await click("[data-chips='25']");
    await page.keyboard.press("Enter");
    for (const button of ["#hold", "#skip", "#next"]) await click(button);
    await waitFor("#deal");
    await assertNoScrolling();
    await page.keyboard.type("fy");
    await waitFor(".result");
    assert.deepEqual((await site.latestRecord()).moves, [25, "hold", 46, "hold", 14, "hold", "next", "end"]);
    assert.deepEqual(errors, []);
  } finally {
    await browser.close();
    await site.stop();
    site.program.remove();
  }
}
