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
  assert.match(await advice(page), /^Best: spot \d+\. .* \(rule \d+\)\. .* A free spot shows your expected final score/);
});

browserTest(
  "progress fills in by itself and leads to practice, where a wrong answer gets a reason and another try",
  async ({ page, site }) => {
    for (const deal of "1234") await site.playInTerminal(["solitaire", "--deal", deal], spotsUpTo(16).join(" "));
    await page.goto("/history");
    await page.click("text=Am I improving?");
    await page.waitForSelector("#solitaire-skill >> text=in your last 4 games");
    await page.waitForSelector("#solitaire-skill >> text=Work next on rule");
    await page.waitForSelector("#solitaire-skill >> text=still to go through", { state: "detached" });
    assert.equal(await page.locator("#solitaire-skill li").count(), 3);
    await page.reload();
    assert.equal(await page.locator("#solitaire-skill:not([data-load]) .chart").count(), 1, "the reviews are saved");

    await page.click("text=Am I improving?");
    await page.click("#solitaire-skill a:text('Practise')");
    await page.waitForSelector("text=You went wrong here in game 4");
    const [, move] = /at move (\d+)/.exec(await advice(page));
    await enterNumber(page, move);
    assert.match(await advice(page), new RegExp(`^Spot ${move} costs [\\d.]+ points\\. Try again\\. .* \\(rule \\d+\\)`));
    assert.equal(await page.locator("[data-heat]").count(), 0, "the answer is not given away");
    await page.reload();
    await press(page, "?");
    assert.match(await advice(page), /^Best: /);
    await press(page, "n");
    assert.doesNotMatch(await advice(page), new RegExp(`game 4, at move ${move}\\.`));
    await page.goto("/history");
    assert.equal(await page.locator(".games a:text-is('Solitaire')").count(), 4);
  },
  phone(),
);

browserTest("on the first day, a lesson shows a board, asks, and remembers where the learner is", async ({ page }) => {
  await page.goto("/");
  await page.click("a:text('Lessons')");
  await page.click("a:text('Start lesson 1')");
  assert.deepEqual(await page.locator(".example .marked em").allTextContents(), ["right", "tempting"]);
  await page.click("a:text('Try 3 positions')");
  for (const nth of [1, 2, 3]) {
    await page.waitForSelector(`text=Position ${nth} of 3`);
    for (const spot of await page.$$eval("[data-spot]", (all) => all.map((spot) => spot.dataset.spot))) {
      if (!(await page.isVisible("#onward"))) await enterNumber(page, spot);
    }
    assert.match(await advice(page), /^Right: .* \(rule 1\)\. /);
    await press(page, "n");
  }
  await page.waitForSelector("h2:has-text('Rule 2: ')");
  await page.goto("/learn");
  await page.waitForSelector("text=Finish high (begun)");
  await page.click("a:text('Go on with lesson 1')");
  await page.waitForSelector("h2:has-text('Rule 2: ')");
});

browserTest(
  "the link to the table's lessons goes there, and stays there",
  async ({ page }) => {
    await page.goto("/learn");
    await page.click("text=Skip to the table's lessons");
    // The static site draws the page again a moment later.
    await page.waitForTimeout(500);
    const { y } = await page.locator("#table").boundingBox();
    assert.ok(Math.abs(y) < 50, `the lessons are ${y} pixels down`);
  },
  phone(),
);

browserTest("in the last round of a challenge, the hint and the review play to win", async ({ page, site }) => {
  const win = "AH KH KD 9D KC 9C KS QS ";
  const game = await site.playInTerminal(["table", "--bots", "HR", "--deck", `${win}${win} 10H 10S`], "100 y 100 y 1 quit");
  await page.goto(`${game}?beat=100&rounds=3`);
  await takeHint(page);
  assert.match(await advice(page), /^Best: hold\. Play to win at the end of a game/);
  await press(page, "s");
  await page.goto(`${game}/review?move=4`);
  await page.waitForSelector(".comment >> text=Hold was as good as any move");
  assert.deepEqual((await page.locator(".moves a").allTextContents()).map((text) => text.split(":")[0]).slice(0, 3), ["Round 1", "Round 2", "Round 3"]);
});

browserTest("a move of a review can be tried again, and the game stays as it was", async ({ page, site }) => {
  const game = await site.playInTerminal(["solitaire", "--deal", "1"], spotsUpTo(16).join(" "));
  await page.goto(`${game}/review?move=13`);
  await page.waitForSelector("#again");
  const review = await page.textContent(".review");
  await page.click("#again");
  await page.waitForSelector("text=shuffled again");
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
    await page.click("text=Am I improving?");
    await page.waitForSelector("#table-skill >> text=chips a round in your last game");
    await page.click("#table-skill a:text('Practise')");
    await page.waitForSelector("text=You went wrong here in game 1");
    await enterNumber(page, 100);
    assert.match(await advice(page), /^Bet 100 costs [\d.]+ chips\. Try again\. While nobody is top winner, bet 55/);
    await enterNumber(page, 55);
    assert.match(await advice(page), /^Right: bet 55/);
    await press(page, "n");
    assert.match(await advice(page), /A new position/);
    await press(page, "?");
    assert.match(await advice(page), /^The answer: bet /);
  },
  phone(),
);
