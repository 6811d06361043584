import assert from "node:assert/strict";

import { act, begin, browserTest, click, press } from "./support.js";

const spots = (last) => Array.from({ length: last }, (_, index) => index + 1);

async function typeSpot(page, spot) {
  await page.keyboard.type(String(spot));
  await press(page, "Enter");
}

browserTest("solitaire by keyboard, with a hint, a reload and a review", async ({ page, site }) => {
  await begin(page, "/solitaire?deal=1");
  await press(page, "d");
  for (const spot of spots(5)) await typeSpot(page, spot);
  await page.keyboard.type("3\n");
  assert.match(await page.textContent("#notice"), /not a free spot/);

  await press(page, "?");
  assert.equal(await page.locator("[data-heat]").count(), 14);
  assert.match(await page.textContent("#announcer"), /^Expected final score/);
  await page.reload();
  assert.match(await page.getAttribute("[data-spot='6']", "aria-label"), /^Spot 6, free; row 2: 0; column 1: 3\./);
  for (const spot of spots(16).slice(5)) await typeSpot(page, spot);

  const { score, moves, helped } = site.record();
  assert.deepEqual([moves, helped], [[17, ...spots(16)], true]);
  assert.match(await page.textContent("#announcer"), new RegExp(`^Final score: ${score}\\.`));
  const review = JSON.parse(site.run(["review", "--json"]));
  await page.waitForSelector(`#expert:text-is("${review.expert_score}")`);
  assert.equal(await page.getAttribute("text=Link to this deal", "href"), "/solitaire?deal=1");

  await page.keyboard.press("Enter");
  await page.waitForSelector("text=Move 1 of 17");
  await page.waitForLoadState();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) await press(page, key);
  assert.match(await page.getAttribute("[data-played] .spot", "aria-label"), /^Spot 1,/);
  assert.match(await page.getAttribute("[data-best] .spot", "aria-label"), new RegExp(`^Spot ${review.moves[1].best},`));
});

browserTest("pointing at a spot previews its row and column", async ({ page }) => {
  await begin(page, "/solitaire?deal=1");
  await page.hover("[data-spot='7']");
  assert.deepEqual(await page.locator("[data-preview]:visible").allTextContents(), ["3", "3"]);
});

browserTest(
  "the table on a phone, with a hint, a reload and a review",
  async ({ page, site }) => {
    const fits = async () => assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await begin(page, "/table?deal=2&bots=low-risk");
    for (const chips of [25, 5]) await page.click(`[data-chips='${chips}']`);
    await click(page, "#deal");
    await click(page, "#hint");
    assert.match(await page.textContent(".advice"), /Best: hit\. Chance of winning: [\d.]+% by hitting/);
    await page.reload();
    await press(page, "s");
    await page.waitForSelector("#next");
    assert.match(await page.innerText(".seat:has(.target)"), /Target: highest bidder\s+Bot1/);
    assert.match(await page.textContent("#announcer"), /You (won|lost) 30 chips/);
    await fits();

    await press(page, "n");
    await page.keyboard.type("20");
    for (const key of ["Enter", "h", "s"]) await press(page, key);
    await page.keyboard.press("Enter");
    await page.waitForSelector("#end");
    await press(page, "f");
    assert.deepEqual(site.record().moves.slice(0, 10), [30, "hold", 46, "hold", 14, "hold", "next", 20, "hit", "hold"]);
    assert.equal(await page.locator(".chart .series").count(), 3);
    await fits();

    await page.click("text=Review");
    await page.waitForSelector("text=Move 1 of 5");
    await fits();
    await page.click("text=History");
    await page.waitForSelector("text=Table, low-risk");
    await fits();
  },
  { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
);

browserTest("a double click, a second tab and the back button play no move twice", async ({ page, site }) => {
  await begin(page, "/table?deal=2");
  await click(page, "#deal");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await act(page, () => page.dblclick("#hit", { delay: 100 }));
  await click(other, "#hit");
  assert.match(await other.textContent("#notice"), /moved on/);
  assert.equal(await other.locator(".you .card").count(), 3);

  await page.click("text=History");
  await page.waitForSelector("text=High scores");
  await page.goBack();
  assert.equal(await page.locator(".you .card").count(), 3);
  assert.deepEqual(site.record().moves, [10, "hit"]);
});

browserTest("a game outlives the server, and moves between terminal and browser", async ({ page, site, errors }) => {
  site.run(["solitaire", "--deal", "1"], "1 2 quit");
  await page.goto("/");
  await page.click("text=Resume");
  await page.waitForSelector("#hint");
  await page.waitForLoadState();
  await click(page, "[data-spot='3']");

  await site.stop();
  await page.click("[data-spot='4']");
  await page.waitForSelector("text=The server is not answering");
  assert.match(errors.splice(0).join(), /ERR_CONNECTION/);
  await site.start();
  await click(page, "[data-spot='4']");

  site.run(["resume"], spots(16).slice(4).join(" "));
  await page.reload();
  assert.equal(await page.textContent(".result .figure strong"), String(site.record().score));
  assert.deepEqual(site.record().moves, spots(16));
});
