// On a small phone, nothing moves or covers a button, and the pages keep their place.

import assert from "node:assert/strict";

import { browserTest, changePage, click, enterNumber, holdRequests, phone, startGame, staticTest } from "./support/index.js";

/** Runs in the page: the place of each control, and whether something covers it. */
function controlPlaces() {
  const controls = [...document.querySelectorAll("#page :is(a, button):not(#not-saved)")].filter((control) => control.checkVisibility());
  const notice = document.getElementById("notice").getBoundingClientRect();
  return controls.map((control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const isCovered = Math.min(right, notice.right) > Math.max(left, notice.left) && Math.min(bottom, notice.bottom) > Math.max(top, notice.top);
    return `${control.textContent} at ${left}, ${top}${isCovered ? ", covered" : ""}`;
  });
}

for (const [width, height] of [[360, 640], [640, 360]]) {
  staticTest(
    `at ${width} by ${height} the warning about saving moves and covers no button`,
    async ({ page, site }) => {
      const games = ["/solitaire?deal=1", "/table?deal=1"];
      const usualPlaces = [];
      await page.addInitScript(() => localStorage.setItem("tips", "off"));
      for (const game of games) {
        await startGame(page, game);
        usualPlaces.push(await page.evaluate(controlPlaces));
      }
      const refuse = "navigator.storage.getDirectory = () => Promise.reject(new DOMException('', 'SecurityError'));";
      site.alterFile = (name, contents) => (name.endsWith("games-file.js") ? refuse + contents : contents);
      for (const [index, game] of games.entries()) {
        await startGame(page, game);
        assert.deepEqual(await page.evaluate(controlPlaces), usualPlaces[index]);
        await page.click("#not-saved");
        assert.match(await page.innerText("#notice"), /not being saved/);
        assert.deepEqual(await page.evaluate(controlPlaces), usualPlaces[index]);
      }
    },
    { ...phone(width, height), serviceWorkers: "block", reducedMotion: "reduce" },
  );
}

browserTest("typing 123 plays nothing", async ({ page, site }) => {
  await startGame(page, "/solitaire?deal=1");
  await page.keyboard.type("123\n");
  await page.waitForSelector("#notice:has-text('“123” is not a free spot')");
  await enterNumber(page, 5);
  assert.deepEqual((await site.latestRecord()).moves, [5]);
});

browserTest("a tap shows at once, before any reply", async ({ page }) => {
  await startGame(page, "/solitaire?deal=1");
  await holdRequests(page);
  const classes = await page.$eval("[data-spot='5']", (spot) => {
    spot.click();
    return spot.className;
  });
  assert.match(classes, /pressed/);
});

browserTest("the button and the warning of an offer follow its deal number", async ({ page, site }) => {
  await site.playInTerminal(["solitaire", "--deal", "1"], "1");
  await site.playInTerminal(["table", "--deal", "1", "--bots", "LR"], "1");
  for (const game of ["solitaire", "table"]) {
    await page.goto(`/${game}?deal=1`);
    for (const [deal, text] of [["12", "Play deal 12"], ["x", "Play"], ["1", "Play deal 1You have a game under way on deal 1, and this continues it."]]) {
      await page.fill("[name=deal]", deal);
      await page.waitForFunction((text) => document.getElementById("offer").textContent === text, text);
    }
  }
  await page.check("[value=random]");
  await page.waitForSelector("text=You have played deal 1 before");
});

browserTest(
  "History is short, keeps its place, and shows the result of an import",
  async ({ page, site }) => {
    for (let deal = 1; deal <= 20; deal++) site.program.play(["table", "--deal", String(deal), "--bots", "LR"], "10 hold no");
    await site.playInTerminal(["solitaire", "--deal", "1"], "1");
    await page.goto("/history");
    assert.ok((await page.evaluate(() => document.documentElement.scrollHeight)) < 2.5 * 640);
    await page.evaluate(() => scrollTo(0, 100));
    await click(page, "#older");
    assert.match(await page.innerText(".games"), /deal 13\b/);
    assert.equal(await page.evaluate(() => scrollY), 100);

    await page.click("text=High scores and trend");
    assert.match(await page.innerText("#scores table"), /Best game[^]*\+10$/);
    await page.locator("text=Import a file").scrollIntoViewIfNeeded();
    await changePage(page, () => page.setInputFiles("#import", "tests/fixtures/archive-1.json"));
    const { y, height } = await page.locator("#notice:has-text('Imported')").boundingBox();
    assert.ok(y >= 0 && y + height <= 640, `${y}`);
  },
  phone(),
);
