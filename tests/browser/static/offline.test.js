// Loading, installing, working offline, and taking up a new version.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { kilobytes } from "../support/file-host.js";
import { act, begin, click, enter, fillBoard, forgive, hint, press, staticTest, stopClock } from "../support/index.js";

const VERSION = readdirSync("dist").find((name) => name.startsWith("v-"));
const installed = (page) => page.waitForFunction(() => navigator.serviceWorker.controller !== null);

/** The versions that the page's files have come from. */
const versionsIn = (page) => page.evaluate(() => [...new Set(performance.getEntriesByType("resource").flatMap(({ name }) => name.match(/v-\w+/) ?? []))]);

/** Holds back the coach's data. Returns the function that lets it come. */
function holdCoach(site) {
  let letCome;
  const released = new Promise((resolve) => (letCome = resolve));
  site.alter = (name, contents) => (name.endsWith("coach.bin") ? released.then(() => contents) : contents);
  return letCome;
}

/** Replaces the host's files with a later version's, which has a style sheet of its own. Its name must not be the start of a hash. */
function publish(site, version) {
  site.root = join(site.program.folder, version);
  cpSync("dist", site.root, { recursive: true });
  renameSync(join(site.root, VERSION), join(site.root, version));
  const edit = (name, change) => writeFileSync(join(site.root, name), change(readFileSync(join(site.root, name), "utf8")));
  const hash = () => createHash("sha256").update(readFileSync(join(site.root, version, "base.css"))).digest("base64");
  const before = hash();
  edit(`${version}/base.css`, (sheet) => `${sheet}/* ${version} */`);
  for (const name of ["index.html", "service-worker.js"]) edit(name, (text) => text.replaceAll(VERSION, version).replace(before, hash()));
}

/** Has the browser look for a new version, and returns whether it took one up. */
function update(page) {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    const found = new Promise((resolve) => registration.addEventListener("updatefound", () => resolve(registration.installing)));
    document.dispatchEvent(new Event("visibilitychange"));
    const worker = await found;
    while (!["activated", "redundant"].includes(worker.state)) await new Promise((resolve) => (worker.onstatechange = resolve));
    return worker.state === "activated";
  });
}

staticTest("the first card is played within 400 KB and without the coach, and the whole is under 1 MB", async ({ page, site }) => {
  const letCoachCome = holdCoach(site);
  await begin(page, "/solitaire?deal=1");
  await enter(page, 5);
  assert.ok(kilobytes(site.sent) <= 400, `${kilobytes(site.sent)} KB`);

  await page.keyboard.type("?y");
  await page.waitForSelector("text=Downloading the coach");
  letCoachCome();
  await page.waitForSelector("[data-heat]");
  await installed(page);
  const everything = [...new Map(site.sent.map((file) => [file.name, file])).values()];
  assert.equal(everything.length, readdirSync("dist", { recursive: true }).length - 1);
  assert.ok(kilobytes(everything) <= 1000, `${kilobytes(everything)} KB`);
});

staticTest("without the coach's data, what needs it says so, marks nothing, and can be tried again", async ({ page, site, errors }) => {
  const whole = site.alter;
  site.alter = (name, contents) => (name.endsWith("coach.bin") ? contents.subarray(0, 1000) : contents);
  const coached = await site.played(["solitaire", "--deal", "2", "--coach"], "1");
  const finished = await site.played(["table", "--bots", "LR", "--deal", "2"], "1 hold no");
  for (const address of [coached, `${coached}/review`, `${finished}/review`]) {
    await page.goto(address);
    assert.match(await page.innerText("#cause"), /coach, which has not been downloaded/);
  }
  for (const [address, keys] of [["/table?deal=1&bots=expert", "5\n"], ["/solitaire?deal=1", "?y"]]) {
    await begin(page, address);
    await page.keyboard.type(keys);
    await page.waitForSelector("#notice:has-text('not been downloaded')");
    const { helped, moves } = await site.record();
    assert.deepEqual([helped, moves], [false, []]);
  }
  site.alter = whole;
  await hint(page);
  assert.equal(await page.locator("[data-heat]").count(), 20);
  forgive(errors, /integrity/);
});

staticTest("after one visit it can be installed, and all of it works offline", async ({ page, site, newTab }) => {
  await page.goto("/");
  await installed(page);
  const { errors, manifest } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  assert.deepEqual([errors, manifest.startUrl, manifest.display, manifest.icons.length], [[], site.url, "kStandalone", 3]);
  await site.stop();
  await page.close();

  const offline = (site.page = await newTab());
  await begin(offline, `${site.url}?deal=7`);
  await hint(offline);
  await fillBoard(offline);
  await click(offline, "a:text-is('Review')");
  await offline.reload();
  await offline.waitForSelector(".costliest");
  await begin(offline, `${site.url}index.html?game=table&deal=2&bots=expert`);
  await enter(offline, 5);
  await press(offline, "s");
  assert.equal((await site.record()).bots, "expert");
});

staticTest("a new version waits until the game is left, and its files never mix with the old", async ({ page, site, newTab }) => {
  await begin(page, "/solitaire?deal=1");
  await enter(page, 5);
  await installed(page);
  for (const version of ["v-next", "v-third"]) {
    publish(site, version);
    assert.ok(await update(page));
  }
  await site.stop();
  assert.deepEqual(await page.evaluate(async () => (await caches.keys()).map((name) => name.split(" ").pop())), ["v-next", "v-third"]);

  await hint(page);
  await enter(page, 6);
  assert.deepEqual(await versionsIn(page), [VERSION]);
  const other = await newTab();
  await other.goto(page.url());
  await enter(other, 7);
  assert.deepEqual(await versionsIn(other), ["v-third"]);

  await page.click("text=History");
  await page.waitForSelector("text=3 cards placed");
  assert.deepEqual(await versionsIn(page), ["v-third"]);
});

staticTest("a new version that comes while the front page is loading takes over too", async ({ page, site }) => {
  await begin(page, "/solitaire?deal=1");
  await installed(page);
  await stopClock(page);
  await page.goto("/");
  publish(site, "v-next");
  await page.evaluate(async () => {
    const changed = new Promise((resolve) => navigator.serviceWorker.addEventListener("controllerchange", resolve));
    await Promise.all([changed, (await navigator.serviceWorker.ready).update()]);
  });
  await page.click("nav >> text=History");
  await page.waitForSelector("text=High scores");
  assert.equal(await page.getAttribute("script", "src"), "v-next/start.js");
});

staticTest("a cache that another site has cleared is filled again", async ({ page, site }) => {
  await begin(page, "/solitaire?deal=1");
  await installed(page);
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await page.reload();
  while (!(await page.evaluate(async () => Boolean(await caches.match("index.html"))))) await page.waitForTimeout(50);
  await site.stop();
  await page.reload();
  await hint(page);
});

staticTest("a hint that was left while it waited for the coach marks nothing", async ({ page, site }) => {
  const letCoachCome = holdCoach(site);
  await begin(page, "/solitaire?deal=1");
  await page.keyboard.type("?y");
  await page.waitForSelector("text=Downloading the coach");
  await act(page, () => page.goBack());
  letCoachCome();
  await installed(page);
  assert.equal((await site.record()).helped, false);
});

staticTest("half an upload is not taken for a new version", async ({ page, site, errors }) => {
  await begin(page, "/solitaire?deal=1");
  await installed(page);
  publish(site, "v-next");
  for (const [file, wrong] of [["index.html", readFileSync("dist/index.html")], ["v-next/base.css", "<h1>Not found</h1>"]]) {
    site.alter = (name, contents) => (name === file ? wrong : contents);
    assert.equal(await update(page), false, file);
    await page.reload();
    assert.deepEqual(await versionsIn(page), [VERSION]);
  }
  forgive(errors, /integrity|another version|Failed to fetch/);
});

for (const [lack, script] of [["WebAssembly", "delete window.WebAssembly"], ["SIMD", "WebAssembly.validate = () => false"], ["new styles", "CSS.supports = () => false"]]) {
  staticTest(`a browser without ${lack} gets a sentence`, async ({ page }) => {
    await page.addInitScript(script);
    await page.goto("/");
    assert.match(await page.innerText("main"), /cannot play Blackjack\s+The game needs .* Safari 16\.4/);
  });
}

staticTest(
  "so does one without JavaScript",
  async ({ page, site }) => {
    const plain = await page.context().newPage();
    await plain.goto(site.url);
    assert.match(await plain.innerText("main"), /^The game needs JavaScript/);
  },
  { javaScriptEnabled: false },
);

staticTest("a download that fails, and a crash, are told", async ({ page, site, errors }) => {
  for (const file of ["blackjack.wasm", "worker.js"]) {
    site.alter = (name, contents) => (name.endsWith(`/${file}`) ? Promise.reject() : contents);
    await page.goto("/");
    assert.match(await page.innerText("main"), /could not start\s+Check the connection/);
  }
  forgive(errors, /404/);
  site.alter = (name, contents) => contents;
  await begin(page, "/solitaire?deal=1");
  await page.workers().at(-1).evaluate(async () => {
    (await import("./blackjack.js")).Site.prototype.respond = () => new Uint8Array(2 ** 53);
  });
  await page.keyboard.press("d");
  await page.waitForSelector("text=The game has stopped");
}, { serviceWorkers: "block" });

staticTest("the content policy allows no inline script and no other host", async ({ page, errors }) => {
  await page.goto("/");
  const policy = await page.getAttribute("meta[http-equiv]", "content");
  assert.deepEqual(new Set(policy.match(/ [^ ;]+(?=;|$)/g)), new Set([" 'none'", " 'self'"]));
  await assert.rejects(page.addScriptTag({ content: "window.ran = true" }));
  forgive(errors, /Content Security Policy/);
});

staticTest("a worker that never starts is replaced", async ({ page, site }) => {
  let requests = 0;
  site.alter = (name, contents) => (name.endsWith("/worker.js") && requests++ === 0 ? new Promise(() => {}) : contents);
  await begin(page, "/solitaire?deal=1");
  assert.ok(requests >= 2);
});

staticTest("a crash on the first page is told, in place of loading for ever", async ({ page, site }) => {
  site.alter = (name, contents) => (name.endsWith("/worker.js") ? String(contents).replace("site.respond(", "site.missing(") : contents);
  await page.goto("/");
  assert.match(await page.innerText("#page"), /could not start[^]*site.missing is not a function/);
});
