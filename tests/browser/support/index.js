import assert from "node:assert/strict";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

import { onPath } from "./browsers.js";
import { ProgramSite } from "./program.js";
import { StaticSite } from "./static-site.js";

/** The ways to serve the site. `SITE=program` or `SITE=static` tests only that one. */
export const SITES = Object.entries({ program: ProgramSite, static: StaticSite }).filter(([name]) => name === (process.env.SITE ?? name));

let launching;
after(async () => (await launching)?.close());

/** A page whose `goto` takes the program's paths, and which waits for the static site to start. */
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
      const [site, errors] = [new Site(), []];
      const browser = await (launching ??= chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium") }));
      await site.start();
      const context = await browser.newContext(options);
      try {
        context.on("console", (message) => message.type() === "error" && errors.push(`${message.text()} at ${message.location().url}`));
        context.on("weberror", (error) => errors.push(String(error.error())));
        context.on("request", (request) => request.url().startsWith(site.url) || errors.push(request.url()));
        site.page = await newPage(context, site);
        await body({ site, errors, page: site.page, isStatic: kind === "static", newTab: () => newPage(context, site) });
        assert.deepEqual(errors, []);
      } catch (failure) {
        const text = await site.page?.innerText("body", { timeout: 1000 }).catch(() => "");
        test.diagnostic(JSON.stringify({ address: site.page?.url(), errors, text: text?.slice(0, 400) }));
        throw failure;
      } finally {
        await context.close();
        await site.stop();
        site.program.remove();
      }
    });
  }
}

export const staticTest = (name, body, options) => browserTest(name, body, { only: "static", ...options });
export const programTest = (name, body, options) => browserTest(name, body, { only: "program", ...options });

/** Both sites draw the same pages, so the slow walks through all of them take turns. */
export const siteInTurn = (turn) => SITES[turn % SITES.length][0];

export const phone = (width = 360, height = 640) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
export const spots = (last) => Array.from({ length: last }, (_, index) => index + 1);

/** Does `action`, and waits for the page that it brings. */
export async function act(page, action) {
  await page.evaluate(async () => (window.leaving = (await import(document.querySelector("link[href$='/navigation.js']").href)).untilNextPage()));
  await action();
  // After a real load there is no such signal.
  await page.waitForFunction(() => window.leaving?.aborted ?? true);
  await page.waitForLoadState();
}

export const click = (page, selector) => act(page, () => page.click(selector));
export const press = (page, key) => act(page, () => page.keyboard.press(key));

export async function enter(page, number) {
  await page.keyboard.type(String(number));
  await press(page, "Enter");
}

/** Takes a hint by keyboard, and says yes if asked. */
export async function hint(page) {
  const asks = await page.locator("#ask-hint").count();
  if (asks) await page.keyboard.press("?");
  await press(page, asks ? "y" : "?");
}

export async function begin(page, path) {
  await page.goto(path);
  await page.click("button:has-text('Play deal')");
  await page.waitForSelector("#hint");
  await page.waitForLoadState();
}

/** Holds back every request. Returns the function that lets all go, then and later. */
export async function holdMoves(page) {
  await page.evaluate(() => {
    const released = new Promise((resolve) => (window.letGo = resolve));
    const [{ fetch }, { postMessage }] = [window, Worker.prototype];
    window.fetch = (...request) => released.then(() => fetch(...request));
    Worker.prototype.postMessage = function (call) {
      released.then(() => postMessage.call(this, call));
    };
  });
  return () => page.evaluate(() => window.letGo());
}

/** Stops the page's clock, so that a test decides when its timers fire. Call it before the page loads. */
export async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(1_000_000);
}

/** Counts the moves and hints that the page sends from now on. */
export async function countPosts(page) {
  await page.evaluate(() => {
    const [{ fetch }, { postMessage }] = [window, Worker.prototype];
    window.posts = 0;
    window.fetch = (address, request) => ((window.posts += request?.method === "POST"), fetch(address, request));
    Worker.prototype.postMessage = function (call) {
      window.posts += call.name === "respond" && call.args[1] !== undefined;
      postMessage.call(this, call);
    };
  });
  return () => page.evaluate(() => window.posts);
}

/** Plays the rest of a game of solitaire on its grid spots, in order. */
export async function fillBoard(page) {
  for (const spot of spots(16)) if (await page.isVisible(`[data-spot='${spot}']`)) await enter(page, spot);
}

/** The console errors since the last call, which the test expects. They must all match `pattern`. */
export function forgive(errors, pattern) {
  for (const error of errors.splice(0)) assert.match(error, pattern);
}

export async function centre(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return [x + width / 2, y + height / 2];
}
