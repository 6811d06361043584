// Loading, installing, working offline, and switching to a new version.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { gzippedKilobytes } from "../support/file-host.js";
import { changePage, click, enterNumber, expectErrors, fillBoard, press, startGame, staticTest, stopClock, takeHint } from "../support/index.js";

const VERSION = readdirSync("dist").find((name) => name.startsWith("v-"));
const waitForServiceWorker = (page) => page.waitForFunction(() => navigator.serviceWorker.controller !== null);

/** The versions that the page's files have come from. */
const versionsIn = (page) => page.evaluate(() => [...new Set(performance.getEntriesByType("resource").flatMap(({ name }) => name.match(/v-\w+/) ?? []))]);

/** Holds back the coach's data. Returns a function that releases it. */
function holdCoach(site) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  site.alterFile = (name, contents) => (name.endsWith("coach.bin") ? released.then(() => contents) : contents);
  return release;
}

/** Replaces the host's files with a later version's, which has a style sheet of its own. `version` must not be a prefix of a real version's name. */
function publishVersion(site, version) {
  site.root = join(site.program.folder, version);
  cpSync("dist", site.root, { recursive: true });
  renameSync(join(site.root, VERSION), join(site.root, version));
  const edit = (name, change) => writeFileSync(join(site.root, name), change(readFileSync(join(site.root, name), "utf8")));
  const hash = () => createHash("sha256").update(readFileSync(join(site.root, version, "base.css"))).digest("base64");
  const before = hash();
  edit(`${version}/base.css`, (sheet) => `${sheet}/* ${version} */`);
  for (const name of ["index.html", "service-worker.js"]) edit(name, (text) => text.replaceAll(VERSION, version).replace(before, hash()));
}

/** Has the browser look for a new version, and returns whether it activated one. */
function checkForUpdate(page) {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    const found = new Promise((resolve) => registration.addEventListener("updatefound", () => resolve(registration.installing)));
    document.dispatchEvent(new Event("visibilitychange"));
    const worker = await found;
    while (!["activated", "redundant"].includes(worker.state)) await new Promise((resolve) => (worker.onstatechange = resolve));
    return worker.state === "activated";
  });
}

staticTest("the first card is played within 400 KB and without the coach, and the whole within 900", async ({ page, site }) => {
  const releaseCoach = holdCoach(site);
  await startGame(page, "/solitaire?deal=1");
  await enterNumber(page, 5);
  assert.ok(gzippedKilobytes(site.sent) <= 400, `${gzippedKilobytes(site.sent)} KB`);

  await page.keyboard.type("?y");
  await page.waitForSelector("text=Downloading the coach");
  releaseCoach();
  await page.waitForSelector("[data-heat]");
  await waitForServiceWorker(page);
  const everything = [...new Map(site.sent.map((file) => [file.name, file])).values()];
  assert.equal(everything.length, readdirSync("dist", { recursive: true }).length - 1);
  assert.ok(gzippedKilobytes(everything) <= 900, `${gzippedKilobytes(everything)} KB`);
});

staticTest("without the coach's data, what needs it says so, does not mark the game as helped, and can be tried again", async ({ page, site, errors }) => {
  const unaltered = site.alterFile;
  site.alterFile = (name, contents) => (name.endsWith("coach.bin") ? contents.subarray(0, 1000) : contents);
  const coached = await site.playInTerminal(["solitaire", "--deal", "2", "--coach"], "1");
  const finished = await site.playInTerminal(["table", "--bots", "LR", "--deal", "2"], "1 hold no");
  for (const address of [coached, `${coached}/review`, `${finished}/review`]) {
    await page.goto(address);
    assert.match(await page.innerText("#cause"), /coach, which has not been downloaded/);
  }
  for (const [address, keys] of [["/table?deal=1&bots=expert", "5\n"], ["/solitaire?deal=1", "?y"]]) {
    await startGame(page, address);
    await page.keyboard.type(keys);
    await page.waitForSelector("#notice:has-text('not been downloaded')");
    assert.deepEqual((await site.savedGames()).map((game) => game.deal), [2, 2]);
  }
  site.alterFile = unaltered;
  await takeHint(page);
  assert.equal(await page.locator("[data-heat]").count(), 20);
  expectErrors(errors, /another version/);
});

staticTest("after one visit it can be installed, and all of it works offline", async ({ page, site, newTab }) => {
  await page.goto("/");
  await waitForServiceWorker(page);
  const { errors, manifest } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  assert.deepEqual(manifest.startUrl, site.url);
  assert.equal(manifest.display, "kStandalone");
  assert.equal(manifest.icons.length, 3);
  await site.stop();
  await page.close();

  const offline = await newTab();
  site.page = offline;
  await startGame(offline, `${site.url}?deal=7`);
  await takeHint(offline);
  await fillBoard(offline);
  await click(offline, "a:text-is('Review')");
  await offline.reload();
  await offline.waitForSelector(".costliest");
  await startGame(offline, `${site.url}index.html?game=table&deal=2&bots=expert`);
  await enterNumber(offline, 5);
  await press(offline, "s");
  assert.equal((await site.latestRecord()).bots, "expert");
});

staticTest("a new version waits until the game is left, and its files never mix with the old", async ({ page, site, newTab }) => {
  await startGame(page, "/solitaire?deal=1");
  await enterNumber(page, 5);
  await waitForServiceWorker(page);
  for (const version of ["v-next", "v-third"]) {
    publishVersion(site, version);
    assert.ok(await checkForUpdate(page));
  }
  await site.stop();
  assert.deepEqual(await page.evaluate(async () => (await caches.keys()).map((name) => name.split(" ").pop())), ["v-next", "v-third"]);

  await takeHint(page);
  await enterNumber(page, 6);
  assert.deepEqual(await versionsIn(page), [VERSION]);
  const other = await newTab();
  await other.goto(page.url());
  await enterNumber(other, 7);
  assert.deepEqual(await versionsIn(other), ["v-third"]);

  await page.click("text=History");
  await page.waitForSelector("text=3 cards placed");
  assert.deepEqual(await versionsIn(page), ["v-third"]);
});

staticTest("a new version that comes while the front page is loading takes over too", async ({ page, site }) => {
  await startGame(page, "/solitaire?deal=1");
  await waitForServiceWorker(page);
  await stopClock(page);
  await page.goto("/");
  publishVersion(site, "v-next");
  await page.evaluate(async () => {
    const changed = new Promise((resolve) => navigator.serviceWorker.addEventListener("controllerchange", resolve));
    await Promise.all([changed, (await navigator.serviceWorker.ready).update()]);
  });
  await page.click("nav >> text=History");
  await page.waitForSelector("text=High scores");
  assert.equal(await page.getAttribute("script[src]", "src"), "v-next/start.js");
});

staticTest("a cache that another site has cleared is filled again", async ({ page, site }) => {
  await startGame(page, "/solitaire?deal=1");
  await waitForServiceWorker(page);
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await page.reload();
  while (!(await page.evaluate(async () => Boolean(await caches.match("index.html"))))) await page.waitForTimeout(50);
  await site.stop();
  await page.reload();
  await takeHint(page);
});

staticTest("a hint that was left while it waited for the coach does not mark the game as helped", async ({ page, site }) => {
  const releaseCoach = holdCoach(site);
  await startGame(page, "/solitaire?deal=1");
  await page.keyboard.type("?y");
  await page.waitForSelector("text=Downloading the coach");
  await changePage(page, () => page.goBack());
  releaseCoach();
  await waitForServiceWorker(page);
  assert.deepEqual(await site.savedGames(), []);
});

staticTest("half an upload is not taken for a new version", async ({ page, site, errors }) => {
  await startGame(page, "/solitaire?deal=1");
  await waitForServiceWorker(page);
  publishVersion(site, "v-next");
  for (const [file, wrong] of [["index.html", readFileSync("dist/index.html")], ["v-next/base.css", "<h1>Not found</h1>"]]) {
    site.alterFile = (name, contents) => (name === file ? wrong : contents);
    assert.equal(await checkForUpdate(page), false, file);
    await page.reload();
    assert.deepEqual(await versionsIn(page), [VERSION]);
  }
  expectErrors(errors, /another version|Failed to fetch/);
});

const SAFARI_16_4 = `Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
  CSS.supports = (condition) => !condition.includes(":user-invalid");`;
for (const [feature, script] of [["WebAssembly", "delete window.WebAssembly"], ["SIMD", "WebAssembly.validate = () => false"], ["new styles", "CSS.supports = () => false"], ["Safari 16.5", SAFARI_16_4]]) {
  staticTest(`a browser without ${feature} is told what the game needs`, async ({ page }) => {
    await page.addInitScript(script);
    await page.goto("/");
    assert.match(await page.innerText("main"), /cannot play Blackjack\s+The game needs .* Safari 16\.5/);
  });
}

staticTest(
  "a browser without JavaScript is told what the game needs",
  async ({ page, site }) => {
    const plain = await page.context().newPage();
    await plain.goto(site.url);
    assert.match(await plain.innerText("main"), /^The game needs JavaScript/);
  },
  { javaScriptEnabled: false },
);

staticTest("a failed download and a crash each show a message", async ({ page, site, errors }) => {
  for (const file of ["blackjack.wasm", "worker.js"]) {
    site.alterFile = (name, contents) => (name.endsWith(`/${file}`) ? Promise.reject() : contents);
    await page.goto("/");
    assert.match(await page.innerText("main"), /could not start\s+Check the connection/);
  }
  expectErrors(errors, /404/);
  site.alterFile = (name, contents) => contents;
  await startGame(page, "/solitaire?deal=1");
  await page.workers().at(-1).evaluate(async () => {
    (await import("./blackjack.js")).Site.prototype.respond = () => new Uint8Array(2 ** 53);
  });
  await page.keyboard.press("d");
  await page.waitForSelector("text=The game has stopped");
}, { serviceWorkers: "block" });

staticTest("the content policy allows no other inline script and no other host", async ({ page, errors }) => {
  await page.goto("/");
  const policy = await page.getAttribute("meta[http-equiv]", "content");
  assert.deepEqual(new Set(policy.replace(/ 'sha256-[^']+'/, "").match(/ [^ ;]+(?=;|$)/g)), new Set([" 'none'", " 'self'"]));
  await assert.rejects(page.addScriptTag({ content: "window.ran = true" }));
  expectErrors(errors, /Content Security Policy/);
});

staticTest("a worker that never starts is replaced", async ({ page, site }) => {
  let requests = 0;
  site.alterFile = (name, contents) => (name.endsWith("/worker.js") && requests++ === 0 ? new Promise(() => {}) : contents);
  await startGame(page, "/solitaire?deal=1");
  assert.ok(requests >= 2);
});

staticTest("a crash on the first page shows a message, instead of loading for ever", async ({ page, site }) => {
  site.alterFile = (name, contents) => (name.endsWith("/worker.js") ? String(contents).replace("site.respond(", "site.missing(") : contents);
  await page.goto("/");
  assert.match(await page.innerText("#page"), /could not start[^]*site.missing is not a function/);
});
