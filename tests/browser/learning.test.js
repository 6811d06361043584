// Hints with forecasts, lessons, practice, trying again and progress.

import assert from "node:assert/strict";

import { browserTest, changePage, click, enterNumber, fillBoard, phone, press, spotsUpTo, startGame, takeHint } from "./support/index.js";

const advice = (page) => page.textContent(".advice");

browserTest("a hint shows what each hand can expect, and that adds up to its value", async ({ page }) => {
  await startGame(page, "/solitaire?deal=5");
  await takeHint(page);
  const hands = (await page.locator(".forecast").allTextContents()).map((text) => Number(text.slice(1)));
  const value = Number(await page.locator("[data-heat=best] strong").first().textContent());
  assert.equal(hands.length, 9);
  assert.ok(Math.abs(hands.reduce((sum, points) => sum + points) - value) <= 0.5, `${hands} and ${value}`);
  assert.match(await advice(page), /^Best: spot \d+\. It /);
});

browserTest(
  "progress fills in by itself and leads to practice, where a wrong answer gets a reason and another try",
  async ({ page, site }) => {
    for (const deal of "1234") await site.playInTerminal(["solitaire", "--deal", deal], spotsUpTo(16).join(" "));
    await page.goto("/history");
    await page.waitForSelector("#solitaire-skill >> text=in your last 4 games");
    await page.waitForSelector("#solitaire-skill >> text=still to go through", { state: "detached" });
    assert.equal(await page.locator("#solitaire-skill li").count(), 3);
    await page.reload();
    assert.equal(await page.locator("#solitaire-skill:not([data-load]) .chart").count(), 1, "the reviews are saved");

    await page.click("#solitaire-skill a:text('Practise')");
    await page.waitForSelector("text=You went wrong here in game 4");
    const [, move] = /at move (\d+)/.exec(await advice(page));
    await enterNumber(page, move);
    assert.match(await advice(page), new RegExp(`^Spot ${move} costs [\\d.]+ Try again\\. .* points`));
    assert.equal(await page.locator("[data-heat]").count(), 0, "the answer is not given away");
    await page.reload();
    await press(page, "?");
    assert.match(await advice(page), / is (best|one of the best moves)\./);
    await press(page, "n");
    assert.doesNotMatch(await advice(page), new RegExp(`game 4, at move ${move}\\.`));
    await page.goto("/history");
    assert.equal(await page.locator(".games a:text-is('Solitaire')").count(), 4);
  },
  phone(),
);

browserTest("on the first day, a lesson leads to positions that end with the summary's sum", async ({ page }) => {
  await page.goto("/");
  await page.click("a:text('Lessons')");
  await page.click("a:text('Start lesson 1')");
  await page.click("a:text('Try some positions')");
  for (const nth of [1, 2, 3]) {
    await page.waitForSelector(`text=Position ${nth} of 3`);
    for (const spot of await page.$$eval("[data-spot]", (all) => all.map((spot) => spot.dataset.spot))) {
      if (!(await page.isVisible("#onward"))) await enterNumber(page, spot);
    }
    assert.match(await advice(page), /^Right\. By the card, /);
    await press(page, "n");
  }
  await page.waitForSelector("h1:has-text('Lesson 2: ')");
});

browserTest("a move of a review can be tried again, and the game stays as it was", async ({ page, site }) => {
  const game = await site.playInTerminal(["solitaire", "--deal", "1"], spotsUpTo(16).join(" "));
  await page.goto(`${game}/review?move=13`);
  await page.waitForSelector("#again");
  const review = await page.textContent(".review");
  await page.click("#again");
  await page.waitForSelector("text=shuffled afresh");
  await press(page, "d");
  assert.match(await advice(page), /^Coach: discard /);
  await click(page, "#hint");
  assert.match(await advice(page), /^Best: /);
  await fillBoard(page);
  await page.waitForSelector("text=your score this time");
  await changePage(page, () => page.click("a:text('Back to the review')"));
  await page.waitForSelector("#again");
  assert.equal(await page.textContent(".review"), review);
});

browserTest(
  "a table mistake shows in progress, and comes back as a question",
  async ({ page, site }) => {
    await site.playInTerminal(["table", "--bots", "HR", "--deck", "KH 9C"], "100 hold no");
    await page.goto("/history");
    await page.waitForSelector("#table-skill >> text=chips a round in your last game");
    await page.click("#table-skill a:text('Practise')");
    await page.waitForSelector("text=You went wrong here in game 1");
    await enterNumber(page, 100);
    assert.match(await advice(page), /^Bet 100 costs [\d.]+ chips\. That is bidding too high/);
    await enterNumber(page, 55);
    assert.match(await advice(page), /^Right: bet 55/);
    await press(page, "n");
    assert.match(await advice(page), /A new position/);
    await press(page, "?");
    assert.match(await advice(page), /^Best: bet /);
  },
  phone(),
);
