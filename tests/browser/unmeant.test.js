// No move happens by accident, and no key that was meant is lost.

import assert from "node:assert/strict";

import {
  act, begin, browserTest, centre, click, countPosts, enter, hint, holdMoves, phone, press, stopClock,
} from "./support.js";

const TABLE = "/table?deal=2&bots=low-risk";

/** Presses Enter and Space, which must send nothing. */
async function strayKeys(page) {
  const posts = await countPosts(page);
  for (const key of ["Enter", "Space", "Enter"]) await page.keyboard.press(key);
  assert.equal(await posts(), 0);
  assert.notEqual(await page.evaluate(() => document.activeElement.tagName), "BODY", "the focus is somewhere");
}

browserTest("Enter and Space play nothing, whatever came before", async ({ page, site }) => {
  await begin(page, "/solitaire?deal=1");
  for (const before of [() => {}, () => hint(page), () => press(page, "d"), () => click(page, "[data-spot='7']"), () => enter(page, 9)]) {
    await before();
    await strayKeys(page);
  }
  await page.focus("[data-spot='2']");
  await press(page, "Enter");
  await strayKeys(page);
  await page.keyboard.press("Tab");
  await press(page, "Space");
  assert.deepEqual(site.record().moves, [17, 7, 9, 2, 3]);

  await begin(page, TABLE);
  const steps = [() => {}, () => hint(page), () => click(page, "#deal"), () => click(page, "#hit"), () => press(page, "s"), () => press(page, "n")];
  for (const before of steps) {
    await before();
    await strayKeys(page);
  }
});

browserTest("keys typed while a move is in flight are kept in order", async ({ page, site }) => {
  await begin(page, "/solitaire?deal=1");
  const letGo = await holdMoves(page);
  await page.keyboard.type("5\n12\nd3");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("9\n1");
  letGo();
  await page.waitForSelector("[data-spot='9']", { state: "detached" });
  await enter(page, 6);
  assert.deepEqual(site.record().moves, [5, 12, 17, 9, 16]);
});

browserTest("keys that wait behind one that fails are dropped", async ({ page, site }) => {
  await begin(page, "/solitaire?deal=1");
  const letGo = await holdMoves(page);
  await page.keyboard.type("5\n5\n6\nd");
  letGo();
  await page.waitForSelector("text=is not a free spot");
  await enter(page, 7);
  assert.deepEqual(site.record().moves, [5, 7]);
});

browserTest("keys typed ahead at the table stop at the round's result", async ({ page, site }) => {
  await begin(page, TABLE);
  const letGo = await holdMoves(page);
  await page.keyboard.type("30\nsnn5\n\n");
  letGo();
  await page.waitForSelector(".results");
  await strayKeys(page);
  assert.deepEqual(site.record().moves, [30, "hold", 46, "hold", 14, "hold"]);
});

browserTest("a key that is held down plays once", async ({ page, site }) => {
  await begin(page, "/solitaire?deal=1");
  await act(page, () => page.keyboard.down("d"));
  const posts = await countPosts(page);
  await page.keyboard.down("d");
  assert.deepEqual([await posts(), site.record().moves], [0, [17]]);
});

browserTest("keys and chips make the bet that they seem to", async ({ page, site }) => {
  const chip = (chips) => page.click(`[data-chips='${chips}']`);
  const ways = {
    5: async () => (await page.click("#entry"), await hint(page), await page.keyboard.type("5")),
    7: async () => (await page.click("#entry"), await page.keyboard.type("7")),
    25: () => chip(25),
    35: async () => (await page.keyboard.type("30"), await chip(5)),
    100: async () => (await chip(50), await chip(50), await chip(1)),
  };
  for (const [bet, way] of Object.entries(ways)) {
    await begin(page, `/table?deal=${bet}`);
    await way();
    await press(page, "Enter");
    assert.equal(site.record().moves[0], Number(bet));
  }
});

browserTest(
  "a second tap finds nothing that plays, however late the answer to the first",
  async ({ page, site }) => {
    await stopClock(page);
    await begin(page, TABLE);
    const posts = await countPosts(page);
    const tapTwice = async (selector, { swaps = true, between = 0 } = {}) => {
      await page.clock.runFor(600);
      const place = await centre(page, selector);
      const tap = () => page.touchscreen.tap(...place);
      await (swaps ? act(page, tap) : tap());
      await page.clock.runFor(between);
      await tap();
    };
    await tapTwice("#deal", { between: 600 });
    await tapTwice("#hit");
    await tapTwice("#hold", { between: 600 });
    await tapTwice("#skip", { swaps: false, between: 600 });
    assert.ok(await page.isVisible(".results"));
    await tapTwice("#next");
    assert.deepEqual([await posts(), await page.inputValue("#entry")], [4, "10"]);

    // A tap that was aimed at Skip, and lands just after the bots have finished.
    await tapTwice("#deal");
    await tapTwice("#hold");
    const skip = await centre(page, "#skip");
    await page.clock.runFor(60_000);
    await page.touchscreen.tap(...skip);
    assert.deepEqual([await posts(), await page.isVisible(".results"), site.record().finished], [6, true, false]);

    const letGo = await holdMoves(page);
    const next = await centre(page, "#next");
    await page.touchscreen.tap(...next);
    await page.touchscreen.tap(...next);
    await act(page, letGo);
    assert.equal(await posts(), 7);
  },
  phone(),
);

browserTest("a double click on Play does not go on to play a card", async ({ page, site }) => {
  await stopClock(page);
  await page.goto("/solitaire?deal=1");
  const place = await centre(page, "button:has-text('Play deal')");
  await page.mouse.click(...place);
  await page.waitForSelector("#hint");
  await page.waitForLoadState();
  assert.ok(await page.evaluate((place) => document.elementFromPoint(...place).closest("[data-spot]") !== null, place));
  const posts = await countPosts(page);
  await page.mouse.click(...place);
  assert.deepEqual([await posts(), site.record().moves], [0, []]);
});

browserTest(
  "a finger that slides off a spot plays nothing and leaves the totals true",
  async ({ page, site }) => {
    await begin(page, "/solitaire?deal=1");
    const [[x, y], screen] = [await centre(page, "[data-spot='7']"), await page.context().newCDPSession(page)];
    for (const [type, touchPoints] of [["touchStart", [{ x, y }]], ["touchMove", [{ x, y: y + 5 }]], ["touchMove", [{ x, y: y + 90 }]], ["touchEnd", []]]) {
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
      assert.equal(await page.locator("[data-preview]:visible").count(), 0);
    }
    assert.deepEqual(site.record().moves, []);
  },
  phone(),
);

browserTest("the first hint and finishing ask first, and Enter says no", async ({ page, site }) => {
  await begin(page, TABLE);
  for (const [key, question] of [["?", /A helped game is not ranked/], ["f", /cannot be carried on/]]) {
    await page.keyboard.press(key);
    assert.match(await page.innerText("dialog[open]"), question);
    await page.keyboard.type("5b");
    await strayKeys(page);
  }
  const { helped, finished, moves } = site.record();
  assert.deepEqual([helped, finished, moves], [false, false, []]);
  await hint(page);
  await enter(page, 30);
  await click(page, "#hint");
  assert.match(await page.innerText(".advice"), /Chance of winning/);
});

browserTest("a second tab and the back button play no move twice", async ({ page, site }) => {
  await begin(page, TABLE);
  await click(page, "#deal");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await click(page, "#hit");
  await click(other, "#hit");
  assert.match(await other.textContent("#notice"), /moved on/);
  assert.equal(await other.locator(".you .card").count(), 3);

  await page.click("text=History");
  await page.waitForSelector("text=High scores");
  await page.goBack();
  assert.equal(await page.locator(".you .card").count(), 3);
  assert.deepEqual(site.record().moves, [10, "hit"]);
});

browserTest("letter keys work on any layout, but not on a link, and can be turned off", async ({ page, site }) => {
  await begin(page, "/solitaire?deal=1");
  const keyboard = await page.context().newCDPSession(page);
  await act(page, () => keyboard.send("Input.dispatchKeyEvent", { type: "keyDown", key: "в", code: "KeyD" }));
  const posts = await countPosts(page);
  await page.focus("a:has-text('History')");
  await page.keyboard.type("d5?");
  await page.click("#rules");
  await page.uncheck("text=Single keys");
  await page.click("text=Close");
  await page.focus("main");
  await page.keyboard.type("d5\n?");
  assert.deepEqual([await posts(), await page.locator("dialog[open]").count()], [0, 0]);

  await page.focus("#entry");
  for (const spot of [5, 12]) await enter(page, spot);
  assert.deepEqual(site.record().moves, [17, 5, 12]);
});
