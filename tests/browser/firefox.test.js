// Both games to their end in Firefox. Playwright drives only its own build of that, so this uses Puppeteer.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";

import { onPath } from "./support/browsers.js";
import { SITES, spots } from "./support/index.js";

for (const [kind, Site] of SITES) test(`both games run to the end in Firefox (${kind})`, () => playBoth(Site));

async function playBoth(Site) {
  const [site, errors] = [new Site(), []];
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox"),
    defaultViewport: { width: 1366, height: 625 },
    // The site needs no name looked up, and Firefox's own services must not be reached.
    extraPrefsFirefox: { "network.dns.disabled": true },
  });
  try {
    await site.start();
    const page = (site.page = await browser.newPage());
    page.on("pageerror", (error) => errors.push(String(error)));
    const see = (selector) => page.waitForSelector(selector, { visible: true });
    const click = async (selector) => (await see(`${selector}:not([aria-disabled])`)).click();
    const fits = async () => assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
    const begin = async (address) => {
      await page.goto(site.address(address));
      await click(".start .primary");
      await see(".guarded #hint");
    };

    await begin("/solitaire?deal=1");
    await page.keyboard.type("?y");
    await see("[data-heat]");
    await fits();
    await click("[data-spot='20']");
    await page.keyboard.type(spots(16).map((spot) => `${spot}\n`).join(""));
    await see(".result");
    assert.deepEqual((await site.record()).moves, [20, ...spots(16)]);
    await click(".result a.primary");
    await see(".costliest");

    await begin("/table?deal=2&bots=low-risk");
    await click("[data-chips='25']");
    await page.keyboard.press("Enter");
    for (const button of ["#hold", "#skip", "#next"]) await click(button);
    await see("#deal");
    await fits();
    await page.keyboard.type("fy");
    await see(".result");
    assert.deepEqual((await site.record()).moves, [25, "hold", 46, "hold", 14, "hold", "next", "end"]);
    assert.deepEqual(errors, []);
  } finally {
    await browser.close();
    await site.stop();
    site.program.remove();
  }
}
