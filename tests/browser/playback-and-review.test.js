// The table tells what happened and why, and a review starts with what matters.

import assert from "node:assert/strict";

import { browserTest, centreOf, changePage, click, enterNumber, expectErrors, press, programTest, spotsUpTo, startGame, stopClock } from "./support/index.js";

browserTest("each turn is marked and described, and the target's mark stays once it appears", async ({ page }) => {
  await stopClock(page);
  await startGame(page, "/table?deal=2&bots=low-risk");
  await enterNumber(page, 30);
  await press(page, "s");
  const scenes = [];
  while (await page.isVisible("#skip")) {
    const seatWith = async (mark) => (await page.locator(`.seat:has(${mark}:visible)`).evaluateAll((seats) => seats.map((seat) => seat.ariaLabel))).join();
    scenes.push([await seatWith(".turn"), await seatWith(".target"), (await page.innerText(".caption:visible")).split("\n").pop()]);
    await page.clock.runFor(750);
  }
  assert.deepEqual(scenes, [
    ["You", "", "You hold on soft 13."],
    ["Bot1", "", "Bot1 bets 46, and has 20."],
    ["Bot1", "", "Bot1 holds on 20."],
    ["Bot2", "", "Bot2 bets 14, and has 20."],
    ["Bot2", "", "Bot2 holds on 20."],
    ["Dealer", "Bot1", "The dealer hunts Bot1."],
    ["Dealer", "Bot1", "The dealer has 13."],
    ["Dealer", "Bot1", "The dealer hits, and has 20."],
    ["Dealer", "Bot1", "The dealer holds on 20."],
  ]);
  assert.equal(await page.innerText(".plan"), "Hunted Bot1, the highest bidder, with a bet of 46. A tie was enough, so it needed 20.");
  assert.match(await page.textContent("#announcer"), /^You lost 30: the dealer's 20 beats 13\. Bot1 lost 46: a tie on 20 goes to the dealer\./);
  assert.doesNotMatch(await page.innerText("main"), /Player1|stake|stand/i);
});

browserTest("a review opens on the costliest move, and its chart can be clicked", async ({ page, site }) => {
  const game = await site.playInTerminal(["solitaire", "--deal", "1"], spotsUpTo(16).join(" "));
  const { moves } = site.program.json("review", "--json");
  const costliest = moves.toSorted((a, b) => b.cost - a.cost).map((move) => move.number);
  const shownMove = async () => Number((await page.innerText(".stepper")).match(/\d+/)[0]);
  await page.goto(`${game}/review`);
  await page.waitForSelector(".review");
  assert.equal(await shownMove(), costliest[0]);
  await click(page, "#costly-2");
  assert.equal(await shownMove(), costliest[2]);
  await changePage(page, async () => page.mouse.click(...(await centreOf(page, ".stop >> nth=4"))));
  for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) await press(page, key);
  assert.equal(await shownMove(), 6);
  assert.match(await page.getAttribute("[data-played] .spot", "aria-label"), /^Spot 6,/);
  assert.match(await page.innerText(".overview"), /\?! inaccuracy\s+\? mistake\s+\?\? blunder/);
});

programTest("an unfinished game leads to its review, whose progress outlasts a failed request", async ({ page, site, errors }) => {
  await page.goto(await site.playInTerminal(["table", "--bots", "LR", "--deal", "2"], "1 hold yes ".repeat(3)));
  await page.click("a:text-is('Review')");
  await page.waitForSelector("text=rounds already settled stay in your scores");
  await page.waitForLoadState();
  // Each answer says that the review is under way, however fast this computer is.
  let answers = 0;
  let failing = false;
  await page.route("**/review", (route) => {
    const waiting = `<div id="page"><main><p data-poll><progress value="${++answers}" max="999"></progress></p></main></div>`;
    return failing ? route.abort() : route.fulfill({ contentType: "text/html", body: waiting });
  });
  await click(page, "text=Review anyway");
  failing = true;
  await page.waitForSelector("text=The server is not answering");
  failing = false;
  await page.waitForSelector(`progress:not([value="${await page.getAttribute("progress", "value")}"])`);
  assert.equal(await page.textContent("#notice"), "");
  await page.close();
  expectErrors(errors, /ERR_FAILED/);
});
