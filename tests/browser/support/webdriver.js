// Drives WebKitGTK through W3C WebDriver, which is JSON over HTTP: each command is one request to a local program.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

/** Only a test that is about to fail waits this long. */
const TIMEOUT_MILLISECONDS = 60_000;
const POLL_MILLISECONDS = 25;
/** WebDriver's code for the Enter key. */
const ENTER = "\uE006";
/** A window cannot be narrower than its toolbar, which needs 447 px. This shrinks the toolbar, and does not reach the page. */
const SMALL_TOOLBAR = "* { min-width: 0; margin: 0; padding: 0; border: none; }";

/**
 * Calls `attempt` until it returns something truthy, and returns that. `what` names it in the error if time runs out.
 * An attempt that throws is repeated too, because a command fails if the page is replaced while it runs.
 */
async function poll(what, attempt) {
  const deadline = performance.now() + TIMEOUT_MILLISECONDS;
  let cause;
  while (performance.now() < deadline) {
    const result = await attempt().catch((error) => void (cause = error));
    if (result) return result;
    await sleep(POLL_MILLISECONDS);
  }
  throw new Error(`gave up waiting for ${what}`, { cause });
}

/** A port that nothing listens on. The driver cannot choose one for itself. */
async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/**
 * Runs in the page: records its errors from now on, in `sessionStorage` so that they outlast a page load.
 * WebDriver has no command to read the console.
 */
export function recordErrors() {
  if (window.recordsErrors) return;
  window.recordsErrors = true;
  const record = (text) => sessionStorage.setItem("errors", `${sessionStorage.getItem("errors") ?? ""}${text}\n`);
  // A file that fails to load fires an event that does not bubble, so this listens on the way down.
  addEventListener("error", ({ message, target }) => record(message ?? `cannot load ${target.src ?? target.href}`), { capture: true });
  addEventListener("unhandledrejection", ({ reason }) => record(reason));
  addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) => record(`${violatedDirective} blocks ${blockedURI}`));
  console.error = (...parts) => record(parts.join(" "));
}

/** Runs in the page: the first visible match, or null. */
function findVisible(selector) {
  return [...document.querySelectorAll(selector)].find((match) => match.checkVisibility()) ?? null;
}

/**
 * One WebKit window, on an invisible screen of its own. Under WebDriver it is always a private window, so it has no
 * file system for the static site to save games in.
 */
export class WebKit {
  #folder = mkdtempSync(join(tmpdir(), "blackjack-webkit-"));
  #processes = [];
  /** The address that each command's path is added to. */
  #address;

  async start() {
    const settings = join(this.#folder, ".config", "gtk-3.0");
    mkdirSync(settings, { recursive: true });
    writeFileSync(join(settings, "gtk.css"), SMALL_TOOLBAR);

    // With `-displayfd 1`, Xvfb picks a free display, and prints its number once it is ready.
    const screen = await this.#spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1920x1600x24", "-nolisten", "tcp"]);
    const { value: display } = await createInterface(screen.stdout)[Symbol.asyncIterator]().next();
    if (!display) throw new Error("Xvfb did not start");

    const port = await freePort();
    const driver = await this.#spawn("WebKitWebDriver", [`--port=${port}`, "--host=127.0.0.1"], {
      PATH: process.env.PATH,
      HOME: this.#folder,
      DISPLAY: `:${display}`,
      // There is no graphics card, and no desktop with services to connect to.
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
      DBUS_SESSION_BUS_ADDRESS: "disabled:",
      NO_AT_BRIDGE: "1",
    });
    // A full pipe would block the browser, so its output is read and dropped.
    driver.stdout.resume();
    this.#address = `http://127.0.0.1:${port}`;
    await poll("WebKitWebDriver to listen", () => this.#send("GET", "/status"));

    const { sessionId } = await this.#send("POST", "/session", { capabilities: {} });
    this.#address += `/session/${sessionId}`;
  }

  async #spawn(program, args, env) {
    const child = spawn(program, args, { env, stdio: ["ignore", "pipe", "ignore"] });
    await once(child, "spawn");
    this.#processes.push(child);
    return child;
  }

  /** Closes the browser, then ends the driver and the screen. */
  async stop() {
    await this.#send("DELETE", "").catch(() => {});
    for (const child of this.#processes.reverse()) if (child.kill()) await once(child, "exit");
    rmSync(this.#folder, { recursive: true, maxRetries: 5 });
  }

  async #send(method, path, body) {
    const response = await fetch(this.#address + path, { method, body: JSON.stringify(body), signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${method} ${path}: ${value.error}: ${value.message}`);
    return value;
  }

  /** Runs `action` in the page, and returns its result. The first call on each page starts to record its errors. */
  evaluate(action, ...args) {
    return this.#send("POST", "/execute/sync", { script: `(${recordErrors})(); return (${action})(...arguments);`, args });
  }

  /** The errors that the pages have had so far. */
  async errors() {
    const lines = await this.evaluate(() => sessionStorage.getItem("errors"));
    return lines?.trimEnd().split("\n") ?? [];
  }

  /** Loads an address, and waits for the site to start. */
  async goto(url) {
    await this.#send("POST", "/url", { url });
    await this.waitUntil(() => document.querySelector(".guarded #page") && !document.getElementById("starting"));
  }

  /** Runs `condition` in the page until it returns something truthy, and returns that. */
  waitUntil(condition, ...args) {
    return poll(`${condition} with ${JSON.stringify(args)}`, () => this.evaluate(condition, ...args));
  }

  /** Waits for a visible element, and returns WebDriver's reference to it. */
  waitFor(selector) {
    return poll(selector, () => this.evaluate(findVisible, selector));
  }

  /** The `textContent` of an element, visible or not. */
  text(selector) {
    return this.evaluate((selector) => document.querySelector(selector).textContent, selector);
  }

  /** Clicks a control with the mouse, once it is visible and takes presses. */
  async click(selector) {
    const [id] = Object.values(await this.waitFor(`${selector}:not([aria-disabled])`));
    await this.#send("POST", `/element/${id}/click`, {});
  }

  /** Presses a key for each character. A newline is Enter. */
  async type(text) {
    const keys = [...text.replaceAll("\n", ENTER)];
    const actions = keys.flatMap((value) => [{ type: "keyDown", value }, { type: "keyUp", value }]);
    await this.#send("POST", "/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  /** Resizes the window until the page, without the toolbar, has exactly this size. */
  async resize(width, height) {
    await poll(`a page of ${width} by ${height}`, async () => {
      const toolbar = await this.evaluate(() => outerHeight - innerHeight);
      await this.#send("POST", "/window/rect", { width, height: height + Math.max(0, toolbar) });
      return this.evaluate((width, height) => innerWidth === width && innerHeight === height, width, height);
    });
  }
}
