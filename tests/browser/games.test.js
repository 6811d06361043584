// Whole games, and what survives a reload or a restart.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";

import { browserTest, changePage, click, enterNumber, expectErrors, phone, press, programTest, spotsUpTo, startGame, takeHint } from "./support/index.js";

browserTest(
  "solitaire by keyboard, with a hint and a reload",
  async ({ page, site }) => {
    await startGame(page, "/solitaire?deal=1");
    await press(page, "d");
    for (const spot of spotsUpTo(5)) await enterNumber(page, spot);
    await page.keyboard.type("3\n");
    assert.match(await page.textContent("#notice"), /not a free spot/);

    await takeHint(page);
    assert.equal(await page.locator("[data-heat]").count(), 14);
    assert.match(await page.textContent("#announcer"), /^Best: /);
    await page.reload();
    assert.match(await page.getAttribute("[data-spot='6']", "aria-label"), /^Spot 6, [\d.]+ \w+, free; row 2: 0; column 1: 3\./);
    for (const spot of spotsUpTo(16).slice(5)) await enterNumber(page, spot);

    const { score, moves, helped } = await site.latestRecord();
    assert.deepEqual(moves, [17, ...spotsUpTo(16)]);
    assert.equal(helped, true);
    assert.match(await page.textContent("#announcer"), new RegExp(`^Final score: ${score}\\.`));
    await page.waitForSelector(`#expert:text-is("${site.program.json("review", "--json").expert_score}")`);
  },
);

browserTest(
  "the table by touch, finished at the bet",
  async ({ page, site }) => {
    const tap = (selector) => changePage(page, () => page.tap(selector));
    await startGame(page, "/table?deal=2&bots=low-risk");
    for (const chips of [25, 5]) await page.tap(`[data-chips='${chips}']`);
    await tap("#deal");
    await tap("#hold");
    await page.tap("#skip");
    await tap("#next");
    await page.tap("#finish");
    await tap("text=Finish game");
    const { moves, finished } = await site.latestRecord();
    assert.deepEqual(moves, [30, "hold", 46, "hold", 14, "hold", "next", "end"]);
    assert.equal(finished, true);
    assert.match(await page.textContent("#announcer"), /Your balance is -30 after 1 round\./);
  },
  phone(),
);

browserTest("pointing at a spot previews its row and column, until the pointer leaves", async ({ page }) => {
  await startGame(page, "/solitaire?deal=1");
  await page.hover("[data-spot='7']");
  assert.deepEqual(await page.locator("[data-preview]:visible").allTextContents(), ["3", "3"]);
  await page.hover("h1");
  assert.equal(await page.locator("[data-preview]:visible").count(), 0);
});

browserTest("a first game gives tips until they are turned off", async ({ page }) => {
  await startGame(page, "/solitaire?deal=1");
  await enterNumber(page, 7);
  assert.match(await page.innerText(".message"), /Each row is a hand/);
  assert.equal(await page.locator(".pointed").count(), 5);
  await page.click("text=No more tips");
  await page.reload();
  await enterNumber(page, 8);
  assert.match(await page.innerText(".message"), /^Placed on spot 8\. Row 2: 6; column 3: 3\./);
  await page.click("#rules");
  assert.match(await page.innerText("dialog[open]"), /only the two outer columns/);
  await page.check("text=Tips until");
  assert.ok(await page.isVisible(".tip"));
});

programTest("a game outlives the server, and moves between terminal and browser", async ({ page, site, errors }) => {
  site.program.run(["solitaire", "--deal", "1"], "1 2 quit");
  await page.goto("/");
  await page.click("text=Resume");
  await page.waitForSelector("#hint");
  await page.waitForLoadState();
  await click(page, "[data-spot='3']");

  await site.stop();
  await page.click("[data-spot='4']");
  await page.waitForSelector("text=Every move that you see here is saved");
  assert.match(errors.splice(0).join(), /ERR_CONNECTION/);
  await site.start();
  await click(page, "[data-spot='4']");

  site.program.run(["resume"], spotsUpTo(16).slice(4).join(" "));
  await page.reload();
  assert.equal(await page.textContent(".result .figure strong"), String((await site.latestRecord()).score));
  assert.deepEqual((await site.latestRecord()).moves, spotsUpTo(16));
});

programTest("an open page promises nothing while games are unsaved, and learns when they are", async ({ page, site, errors }) => {
  const database = join(site.program.folder, "games.db");
  const restartWithBlockedDatabase = async () => {
    await site.stop();
    rmSync(database, { force: true });
    mkdirSync(database);
    await site.start();
    await startGame(page, "/solitaire?deal=1");
    await enterNumber(page, 5);
    assert.match(await page.textContent("#saving"), /not being saved.*games\.db/);
  };
  await restartWithBlockedDatabase();
  rmSync(database, { recursive: true });
  await page.waitForSelector("#saving:empty", { state: "attached" });
  assert.deepEqual((await site.latestRecord()).moves, [5]);

  await restartWithBlockedDatabase();
  await site.stop();
  await page.keyboard.press("d");
  await page.waitForSelector("text=the latest moves may be gone");
  await page.close();
  expectErrors(errors, /ERR_CONNECTION/);
});

browserTest("the history filters, imports and exports", async ({ page, errors }) => {
  const archive = "tests/fixtures/archive-1.json";
  const countListedGames = () => page.locator(".games li").count();
  await page.goto("/history");
  await page.setInputFiles("#import", "package.json");
  await page.waitForSelector("text=Nothing was imported: this is not a game record");
  expectErrors(errors, /422/);
  await changePage(page, () => page.setInputFiles("#import", archive));
  assert.equal(await page.textContent("#notice"), "Imported 5 new games.");
  assert.equal(await countListedGames(), 5);

  await click(page, "#show-solitaire");
  assert.equal(await countListedGames(), 3);
  await click(page, "#show-unfinished");
  await page.reload();
  assert.equal(await countListedGames(), 1);

  const [download] = await Promise.all([page.waitForEvent("download"), page.click("text=Export all games")]);
  assert.equal(readFileSync(await download.path(), "utf8"), readFileSync(archive, "utf8"));
});

programTest("the printed link opens the front page, and its key does not stay in the address", async ({ page, site }) => {
  await page.goto(site.ownersLink);
  assert.equal(page.url(), site.url);
  assert.equal(await page.innerText("h1"), "Today’s deal");
});

browserTest("one game, and then everything, is deleted after a question", async ({ page, site }) => {
  const countListedGames = () => page.locator(".games li").count();
  for (const deal of "123") await site.playInTerminal(["solitaire", "--deal", deal], "1");
  await page.goto("/history");
  await click(page, ".games li >> text=Delete");
  assert.match(await page.innerText("main"), /Delete this game\?[^]*deal 3/);
  await click(page, "text=Cancel");
  assert.equal(await countListedGames(), 3);

  await click(page, ".games li >> text=Delete");
  await click(page, "button:text-is('Delete this game')");
  await page.reload();
  assert.equal(await countListedGames(), 2);

  await click(page, "text=Delete everything");
  await click(page, "button:text-is('Delete everything')");
  await page.reload();
  assert.equal(await countListedGames(), 0);
});

browserTest("the cards left at the table are shown on request", async ({ page, site }) => {
  await page.goto(await site.playInTerminal(["table", "--bots", "LR", "--deck", "KH 5S"], "10"));
  await page.keyboard.press("d");
  assert.deepEqual(await page.locator("dialog[open] dd").allTextContents(), "4 4 4 4 3 4 4 4 4 15".split(" "));
});
