// The games that the static site saves in the browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { changePage, click, enterNumber, fillBoard, spotsUpTo, startGame, staticTest, takeHint } from "../support/index.js";

const FILE = "blackjack-games.jsonl";

function writeGamesFile(page, text) {
  return page.evaluate(
    async ([name, text]) => {
      const file = await (await (await navigator.storage.getDirectory()).getFileHandle(name, { create: true })).createWritable();
      await file.write(text);
      await file.close();
    },
    [FILE, text],
  );
}

/** Clicks the export link, and returns the text of the downloaded file. */
async function downloadExport(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("a[download]")]);
  return readFileSync(await download.path(), "utf8");
}

staticTest("the browser's file passes the storage suite", async ({ page, site }) => {
  site.root = "target/suite-site";
  const run = `
    import compile, { runStorageSuite } from "./blackjack.js";
    import { withGamesFile } from "./games-file.js";
    await compile({ module_or_path: await (await fetch("blackjack.wasm")).arrayBuffer() });
    postMessage(await withGamesFile(runStorageSuite).then(() => "passed", String));`;
  await page.goto("/");
  site.alterFile = (name, contents) => (name.endsWith("/worker.js") ? run : contents);
  const folder = readFileSync(`${site.root}/index.html`, "utf8").match(/v-\w+/)[0];
  const result = await page.evaluate((script) => {
    const worker = new Worker(script, { type: "module" });
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(message);
    });
  }, `${folder}/worker.js`);
  assert.equal(result, "passed");
}, { serviceWorkers: "block" });

staticTest("every game in a file of version 1 can be read", async ({ page }) => {
  await page.goto("/");
  await writeGamesFile(page, readFileSync("tests/fixtures/journal-1.jsonl", "utf8"));
  await page.goto("/history");
  assert.ok((await downloadExport(page)).startsWith(readFileSync("tests/fixtures/archive-1.json", "utf8").split("\n]")[0]));
});

staticTest("a damaged line hides no other game, and saving goes on", async ({ page, site }) => {
  const lines = readFileSync("tests/fixtures/journal-1.jsonl", "utf8").split("\n");
  await page.goto("/");
  await writeGamesFile(page, lines.toSpliced(1, 0, "\0\0\0 not a change").join("\n"));
  await page.goto("/history");
  assert.match(await page.innerText("body"), /damaged/);
  const gamesBefore = await page.locator(".games li").count();
  assert.ok(gamesBefore >= 5);
  await startGame(page, "/solitaire?deal=77");
  await enterNumber(page, 5);
  assert.equal(JSON.parse(await site.request("/export")).games.length, gamesBefore + 1);
});

staticTest("a move that has been shown outlasts the tab, and the person is told what can remove it", async ({ page, site, newTab }) => {
  await page.addInitScript(() => (navigator.storage.persist = async () => (window.askedToPersist = true)));
  await startGame(page, "/solitaire?deal=1");
  assert.ok(await page.evaluate(() => window.askedToPersist));
  for (const spot of [5, 9]) await enterNumber(page, spot);
  await page.close();
  site.page = await newTab();
  await site.page.goto("/");
  assert.match(await site.page.innerText("main"), /2 cards placed[^]*Clearing its site data removes them, and Safari does that itself/);
  assert.deepEqual((await site.latestRecord()).moves, [5, 9]);
});

staticTest("of two tabs that move at once, one plays and the other is shown the game", async ({ page, site, newTab }) => {
  await startGame(page, "/solitaire?deal=1");
  const other = await newTab();
  await other.goto(page.url());
  const played = [];
  for (const spot of spotsUpTo(6)) {
    const tries = [[page, spot], [other, spot + 8]];
    await Promise.all(tries.map(([tab, spot]) => enterNumber(tab, spot)));
    const notices = await Promise.all(tries.map(([tab]) => tab.textContent("#notice")));
    assert.equal(notices.filter((notice) => /moved on/.test(notice)).length, 1);
    played.push(tries[notices.indexOf("")][1]);
  }
  assert.deepEqual((await site.latestRecord()).moves, played);
});

staticTest("Back and Forward show each page as it is now, and leave a slow answer behind", async ({ page, site }) => {
  await startGame(page, "/solitaire?deal=1");
  await enterNumber(page, 5);
  await changePage(page, () => page.goBack());
  assert.match(await page.innerText(".start"), /continues it/);
  await changePage(page, () => page.goForward());
  await page.evaluate(() => {
    document.querySelector("[data-spot='6']").click();
    history.back();
  });
  await page.waitForSelector(".start");
  await changePage(page, () => page.goForward());
  assert.equal(await page.locator("[data-spot='6']").count(), 0);
  assert.deepEqual((await site.latestRecord()).moves, [5, 6]);
});

staticTest("the front page has an address of its own, and an export's address saves nothing", async ({ page, site }) => {
  await startGame(page, "/solitaire?deal=1");
  await click(page, ".brand");
  assert.equal(page.url(), site.url);
  await changePage(page, () => page.goBack());
  assert.ok(await page.isVisible("#hint"));
  page.on("download", () => assert.fail("nothing was pressed"));
  await page.goto("/export");
  assert.deepEqual(page.url(), site.url);
  assert.equal(await page.innerText("h1"), "Today’s deal");
});

staticTest("while another tab holds the file, play goes on, and afterwards there is one copy", async ({ page, site }) => {
  await startGame(page, "/solitaire?deal=1");
  const [worker] = page.workers();
  await worker.evaluate(async (name) => {
    globalThis.held = await (await (await navigator.storage.getDirectory()).getFileHandle(name)).createSyncAccessHandle();
  }, FILE);
  for (const spot of spotsUpTo(3)) await enterNumber(page, spot);
  assert.match(await page.textContent("#saving"), /another tab is holding on to it/);
  await worker.evaluate(() => globalThis.held.close());
  await page.waitForSelector("#saving:empty", { state: "attached" });
  assert.deepEqual(JSON.parse(await site.request("/export")).games.map((game) => game.moves), [spotsUpTo(3)]);
});

staticTest("when storage is full, the page says so, play goes on, and the game is saved once there is room", async ({ page, site }) => {
  const devtools = await page.context().newCDPSession(page);
  const limitTo = (quotaSize) => devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.url).origin, quotaSize });
  await limitTo(1000);
  await startGame(page, "/solitaire?deal=1");
  await fillBoard(page);
  assert.match(await page.textContent("#saving"), /not being saved: .* it is full\. Reloading or closing this page loses the unsaved moves of 1 game/);
  await limitTo(undefined);
  await page.waitForSelector("#saving:empty", { state: "attached" });
  assert.deepEqual((await site.latestRecord()).moves, spotsUpTo(16));
}, { serviceWorkers: "block" });

staticTest("when storage is refused, a game can still be played, reviewed and exported", async ({ page, site }) => {
  const refuse = "navigator.storage.getDirectory = () => Promise.reject(new DOMException('', 'SecurityError'));";
  site.alterFile = (name, contents) => (name.endsWith("games-file.js") ? refuse + contents : contents);
  await startGame(page, "/solitaire?deal=1");
  assert.match(await page.textContent("#saving"), /not being saved: cannot use this browser's storage: it was refused/);
  await takeHint(page);
  await fillBoard(page);
  await click(page, "a:text-is('Review')");
  await page.waitForSelector(".costliest");
  await click(page, "nav >> text=History");
  site.program.run(["import", "-"], await downloadExport(page));
  assert.deepEqual(site.program.json("export").moves, spotsUpTo(16));
}, { serviceWorkers: "block" });

staticTest("a game in play is saved again after the site's data is cleared", async ({ page, site }) => {
  await startGame(page, "/solitaire?deal=1");
  await enterNumber(page, 5);
  await page.evaluate(async (name) => (await navigator.storage.getDirectory()).removeEntry(name), FILE);
  await enterNumber(page, 6);
  assert.deepEqual((await site.latestRecord()).moves, [5, 6]);
});

staticTest("a file over the limit is refused unread", async ({ page }) => {
  await page.goto("/history");
  await page.evaluate(() => Object.defineProperty(Blob.prototype, "size", { value: 128 * 2 ** 20 + 1 }));
  await page.setInputFiles("#import", "tests/fixtures/archive-1.json");
  await page.waitForSelector("text=Nothing was imported: the file is larger than the limit of 128 MiB.");
  assert.equal(await page.locator(".games li").count(), 0);
});

staticTest("a file in UTF-16 is imported", async ({ page }) => {
  await page.goto("/history");
  const buffer = Buffer.from(`\ufeff${readFileSync("tests/fixtures/archive-1.json", "utf8")}`, "utf16le");
  await changePage(page, () => page.setInputFiles("#import", { name: "games.json", mimeType: "application/json", buffer }));
  assert.equal(await page.textContent("#notice"), "Imported 5 new games.");
});
