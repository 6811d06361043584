import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";

import { findOnPath } from "./browsers.js";
import { ProgramSite } from "./program.js";
import { StaticSite } from "./static-site.js";

/** The ways to serve the site. `SITE=program` or `SITE=static` tests only that one. */
export const SITES = Object.entries({ program: ProgramSite, static: StaticSite }).filter(([name]) => name === (process.env.SITE ?? name));

let browserLaunch;
after(async () => (await browserLaunch)?.close());

/** Opens a tab whose `goto` accepts the server's paths on either site. Its `goto` and `reload` wait for the site to start. */
async function newPage(context, site) {
  const page = await context.newPage();
  for (const name of ["goto", "reload"]) {
    const load = page[name].bind(page);
    page[name] = async (address) => {
      await load(address?.startsWith("/") ? site.address(address) : address);
      await page.waitForSelector("#starting", { state: "detached" });
    };
  }
  return page;
}

/**
 * Runs `body` against each site, or `only` one, in a fresh browser profile. Any console error or request to
 * another host fails the test.
 */
export function browserTest(name, body, { only, ...options } = {}) {
  for (const [kind, Site] of SITES.filter(([kind]) => kind === (only ?? kind))) {
    test(`${name} (${kind})`, async (test) => {
      const site = new Site();
      const errors = [];
      browserLaunch ??= chromium.launch({ executablePath: process.env.CHROMIUM ?? findOnPath("chromium") });
      const browser = await browserLaunch;
      await site.start();
      const contexts = [];
      // Each context is a browser profile, with storage of its own.
      const newContext = async (contextOptions) => {
        const context = await browser.newContext(contextOptions);
        contexts.push(context);
        context.on("console", (message) => {
          if (message.type() === "error") errors.push(`${message.text()} at ${message.location().url}`);
        });
        context.on("weberror", (error) => errors.push(String(error.error())));
        context.on("request", (request) => {
          if (!request.url().startsWith(new URL(site.url).origin)) errors.push(request.url());
        });
        return context;
      };
      try {
        const context = await newContext(options);
        site.page = await newPage(context, site);
        const newDevice = async (deviceOptions) => newPage(await newContext(deviceOptions), site);
        await body({ site, errors, page: site.page, isStatic: kind === "static", newTab: () => newPage(context, site), newDevice });
        assert.deepEqual(errors, []);
      } catch (failure) {
        const text = await site.page?.innerText("body", { timeout: 1000 }).catch(() => "");
        test.diagnostic(JSON.stringify({ address: site.page?.url(), errors, text: text?.slice(0, 400) }));
        throw failure;
      } finally {
        for (const context of contexts) await context.close();
        await site.stop();
        site.program.remove();
      }
    });
  }
}

export const staticTest = (name, body, options) => browserTest(name, body, { only: "static", ...options });
export const programTest = (name, body, options) => browserTest(name, body, { only: "program", ...options });

/** The name of the site for test number `turn`. Both sites draw the same pages, so slow tests alternate between them. */
export const alternateSite = (turn) => SITES[turn % SITES.length][0];

/** Browser options for a touch screen of this size. */
export const phone = (width = 360, height = 640) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
/** The spot numbers from 1 to `last`. */
export const spotsUpTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

/** Does `action`, and waits for the page that it brings. */
export async function changePage(page, action) {
  await page.evaluate(async () => (window.pageChange = (await import(document.querySelector("link[href$='/navigation.js']").href)).pageChangeSignal()));
  await action();
  // After a real load there is no such signal.
  await page.waitForFunction(() => window.pageChange?.aborted ?? true);
  await page.waitForLoadState();
}

/** Clicks an element, and waits for the next page. */
export const click = (page, selector) => changePage(page, () => page.click(selector));
/** Presses a key, and waits for the next page. */
export const press = (page, key) => changePage(page, () => page.keyboard.press(key));

/** Types a spot or a bet, presses Enter, and waits for the next page. */
export async function enterNumber(page, number) {
  await page.keyboard.type(String(number));
  await press(page, "Enter");
}

/** Takes a hint by keyboard, and says yes if asked. */
export async function takeHint(page) {
  const asksFirst = await page.locator("#ask-hint").count();
  if (asksFirst) await page.keyboard.press("?");
  await press(page, asksFirst ? "y" : "?");
}

/** Opens a deal's start page, presses Play, and waits for the game. */
export async function startGame(page, path) {
  await page.goto(path);
  await page.click("#offer button");
  await page.waitForSelector("#hint");
  await page.waitForLoadState();
}

/** Holds back every request of the page. Returns a function that releases them, and lets later ones through. */
export async function holdRequests(page) {
  await page.evaluate(() => {
    const released = new Promise((resolve) => (window.release = resolve));
    const { fetch } = window;
    const { postMessage } = Worker.prototype;
    window.fetch = (...request) => released.then(() => fetch(...request));
    Worker.prototype.postMessage = function (call) {
      released.then(() => postMessage.call(this, call));
    };
  });
  return () => page.evaluate(() => window.release());
}

/** Stops the page's clock, so that a test decides when its timers fire. Call it before the page loads. */
export async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(1_000_000);
}

/** Counts the moves and hints that the page sends from now on. Returns a function that gives the count. */
export async function countPosts(page) {
  await page.evaluate(() => {
    const { fetch } = window;
    const { postMessage } = Worker.prototype;
    window.posts = 0;
    window.fetch = (address, request) => {
      if (request?.method === "POST") window.posts++;
      return fetch(address, request);
    };
    Worker.prototype.postMessage = function (call) {
      if (call.name === "respond" && call.args[1] !== undefined) window.posts++;
      postMessage.call(this, call);
    };
  });
  return () => page.evaluate(() => window.posts);
}

/** Plays the rest of a game of solitaire on its grid spots, in order. */
export async function fillBoard(page) {
  for (const spot of spotsUpTo(16)) if (await page.isVisible(`[data-spot='${spot}']`)) await enterNumber(page, spot);
}

/** Checks that every console error so far matches `pattern`, and removes them so that they do not fail the test. */
export function expectErrors(errors, pattern) {
  for (const error of errors.splice(0)) assert.match(error, pattern);
}

/** Runs axe-core on the page, and describes each rule that the page breaks. */
export async function axeViolations(page) {
  await page.evaluate(axe.source);
  const rules = { "label-content-name-mismatch": { enabled: true }, "target-size": { enabled: true } };
  const { violations } = await page.evaluate((rules) => window.axe.run({ rules, preload: false }), rules);
  return violations.map(({ id, nodes }) => `${id} (${nodes.length}) ${nodes[0].target} ${nodes[0].failureSummary}`);
}

/** The `[x, y]` of the centre of an element. */
export async function centreOf(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return [x + width / 2, y + height / 2];
}
