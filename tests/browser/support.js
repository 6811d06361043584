import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const program = process.env.BLACKJACK ?? "target/debug/blackjack";

export function onPath(...names) {
  return names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);
}

/** A server with a data folder of its own. */
export class Site {
  folder = mkdtempSync(join(tmpdir(), "blackjack-"));
  env = { ...process.env, BLACKJACK_DATA_DIR: this.folder };

  async start() {
    const port = this.url ? new URL(this.url).port : "0";
    this.server = spawn(program, ["web", "--no-open", "--port", port], { env: this.env });
    [this.url] = await once(createInterface(this.server.stdout), "line");
  }

  async stop() {
    if (this.server.kill("SIGKILL")) await once(this.server, "exit");
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }

  run(args, input = "") {
    return execFileSync(program, args, { env: this.env, input, encoding: "utf8", stdio: "pipe" });
  }

  /** Plays in the terminal, and returns the game's address. */
  played(args, answers = "") {
    this.run(args, `${answers} quit`);
    return `/games/${JSON.parse(this.run(["history", "--json"]))[0].id}`;
  }

  record() {
    return JSON.parse(this.run(["export"]));
  }
}

let launching;
after(async () => (await launching)?.close());

/** Runs `body` in a fresh browser profile. Any console error or request to another host fails the test. */
export function browserTest(name, body, options = {}) {
  test(name, async () => {
    const [site, errors] = [new Site(), []];
    const browser = await (launching ??= chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium") }));
    await site.start();
    const context = await browser.newContext({ baseURL: site.url, ...options });
    try {
      context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      context.on("weberror", (error) => errors.push(String(error.error())));
      context.on("request", (request) => request.url().startsWith(site.url) || errors.push(request.url()));
      await body({ site, errors, page: await context.newPage() });
      assert.deepEqual(errors, []);
    } finally {
      await context.close();
      await site.remove();
    }
  });
}

export const phone = (width = 360, height = 640) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
export const spots = (last) => Array.from({ length: last }, (_, index) => index + 1);

/** Does `action`, and waits for the page that it brings. */
export async function act(page, action) {
  const before = await page.$("main");
  await action();
  await before.waitForElementState("hidden");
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

/** Holds back every move until it is let go. Returns the function that lets all go, then and later. */
export async function holdMoves(page) {
  let letGo;
  const released = new Promise((resolve) => (letGo = resolve));
  await page.route("**/move", (route) => released.then(() => route.continue()));
  return letGo;
}

/** Stops the page's clock, so that a test decides when its timers fire. Call it before the page loads. */
export async function stopClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(1_000_000);
}

/** Counts the moves and hints that the page sends from now on. */
export async function countPosts(page) {
  await page.evaluate(() => {
    const send = window.fetch;
    window.posts = 0;
    window.fetch = (address, request) => ((window.posts += request?.method === "POST"), send(address, request));
  });
  return () => page.evaluate(() => window.posts);
}

export async function centre(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return [x + width / 2, y + height / 2];
}
