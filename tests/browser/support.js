import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { chromium } from "playwright-core";

const program = process.env.BLACKJACK ?? "target/debug/blackjack";
const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);

/** A server with a data folder of its own. */
class Site {
  env = { ...process.env, BLACKJACK_DATA_DIR: mkdtempSync(join(tmpdir(), "blackjack-")) };

  async start() {
    const port = this.url ? new URL(this.url).port : "0";
    this.server = spawn(program, ["web", "--no-open", "--port", port], { env: this.env });
    [this.url] = await once(createInterface(this.server.stdout), "line");
  }

  async stop() {
    if (this.server.kill("SIGKILL")) await once(this.server, "exit");
  }

  run(args, input = "") {
    return execFileSync(program, args, { env: this.env, input, encoding: "utf8" });
  }

  record() {
    return JSON.parse(this.run(["export"]));
  }
}

/** Runs `body` in a fresh browser. Any console error or request to another host fails the test. */
export function browserTest(name, body, options = {}) {
  test(name, async () => {
    const [site, errors] = [new Site(), []];
    await site.start();
    const browser = await chromium.launch({ executablePath });
    try {
      const context = await browser.newContext({ baseURL: site.url, ...options });
      context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      context.on("weberror", (error) => errors.push(String(error.error())));
      context.on("request", (request) => request.url().startsWith(site.url) || errors.push(request.url()));
      await body({ site, errors, page: await context.newPage() });
      assert.deepEqual(errors, []);
    } finally {
      await browser.close();
      await site.stop();
      rmSync(site.env.BLACKJACK_DATA_DIR, { recursive: true });
    }
  });
}

/** Does `action`, and waits for the page that it brings. */
export async function act(page, action) {
  const before = await page.$("main");
  await action();
  await before.waitForElementState("hidden");
}

export const click = (page, selector) => act(page, () => page.click(selector));
export const press = (page, key) => act(page, () => page.keyboard.press(key));

export async function begin(page, path) {
  await page.goto(path);
  await page.click("text=Play deal");
  await page.waitForSelector("#hint");
  await page.waitForLoadState();
}
