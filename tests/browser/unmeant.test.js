// No move happens by accident, and no key that was meant is lost.

import assert from "node:assert/strict";

import {
  act, begin, browserTest, centre, click, countPosts, enter, hint, holdMoves, phone, press, programTest, stopClock,
} from "./support/index.js";

const TABLE = "/table?deal=2&bots=low-risk";
/** Hands on which two low-risk bots and the dealer all hold. */
const OTHERS = "KS 9S KH 9H KD QD";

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
  assert.deepEqual((await site.record()).moves, [17, 7, 9, 2, 3]);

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
  await letGo();
  await page.waitForSelector("[data-spot='9']", { state: "detached" });
  await enter(page, 6);
  assert.deepEqual((await site.record()).moves, [5, 12, 17, 9, 16]);
});

browserTest("keys that wait behind one that fails are dropped", async ({ page, site }) => {
  await begin(page, "/solitaire?deal=1");
  const letGo = await holdMoves(page);
  await page.keyboard.type("5\n5\n6\nd");
  await letGo();
  await page.waitForSelector("text=is not a free spot");
  await enter(page, 7);
  assert.deepEqual((await site.record()).moves, [5, 7]);
});

browserTest("half a number is never played", async ({ page, site }) => {
  await begin(page, "/solitaire?deal=1");
  const letGo = await holdMoves(page);
  await page.keyboard.type("5\n 4\n5\n1");
  await letGo();
  await page.waitForSelector("text=is not a free spot");
  await page.keyboard.type("2\n");
  assert.match(await page.textContent("#notice"), /Type it again/);
  assert.deepEqual((await site.record()).moves, [5, 4]);
});

programTest("a number is not left over from a failure", async ({ page, site, errors }) => {
  await begin(page, "/solitaire?deal=1");
  await page.route("**/move", (route) => route.abort(), { times: 1 });
  await page.keyboard.type("1\n");
  await page.waitForSelector("text=not answering");
  assert.match(errors.splice(0).join(), /ERR_FAILED/);
  await enter(page, 1);
  assert.deepEqual((await site.record()).moves, [1]);
});

browserTest("what was typed or focused before turning elsewhere is not played afterwards", async ({ page }) => {
  await begin(page, "/solitaire?deal=1");
  for (const turnAway of [
    async () => (await page.keyboard.type("5"), await page.click(".counts")),
    () => page.keyboard.type("5?"),
    async () => (await page.focus("[data-spot='1']"), await page.click("#rules")),
  ]) {
    await turnAway();
    await strayKeys(page);
  }
  await begin(page, TABLE);
  await page.keyboard.type("30f");
  await strayKeys(page);
  await page.click("#entry");
  await strayKeys(page);
});

browserTest("a notice moves nothing", async ({ page }) => {
  await begin(page, "/solitaire?deal=1");
  const before = await centre(page, "[data-spot='1']");
  await page.keyboard.type("99\n");
  await page.waitForSelector("text=is not a free spot");
  assert.deepEqual(await centre(page, "[data-spot='1']"), before);
});

for (const [width, height] of [[360, 640], [640, 360]]) {
  browserTest(
    `a double tap anywhere on a dialog's button plays nothing beneath it at ${width} by ${height}`,
    async ({ page, site }) => {
      await stopClock(page);
      await begin(page, "/solitaire?deal=1");
      const tapTwice = async (opener, button, share) => {
        await page.clock.runFor(600);
        await page.tap(opener);
        await page.clock.runFor(600);
        const box = await page.locator(`dialog[open] >> text=${button}`).boundingBox();
        const place = [box.x + box.width * share, box.y + box.height * share];
        await page.touchscreen.tap(...place);
        await page.waitForSelector("dialog[open]", { state: "detached" });
        await page.touchscreen.tap(...place);
        await page.keyboard.press("Escape");
      };
      const posts = await countPosts(page);
      for (const share of [0.15, 0.3, 0.5, 0.7, 0.85]) {
        await tapTwice("#rules", "Close", share);
        await tapTwice("#hint", "Not now", share);
      }
      await tapTwice("#hint", "Show the hint", 0.5);
      assert.deepEqual([await posts(), (await site.record()).moves], [1, []]);
    },
    phone(width, height),
  );
}

browserTest("keys typed ahead at the table stop at the round's result", async ({ page, site }) => {
  await begin(page, TABLE);
  const letGo = await holdMoves(page);
  await page.keyboard.type("30\ns\nn5\n\n");
  await letGo();
  await page.waitForSelector(".results");
  await strayKeys(page);
  assert.deepEqual((await site.record()).moves, [30, "hold", 46, "hold", 14, "hold"]);
});

browserTest("a key that is held down plays once", async ({ page, site }) => {
  await begin(page, "/solitaire?deal=1");
  await act(page, () => page.keyboard.down("d"));
  const posts = await countPosts(page);
  await page.keyboard.down("d");
  assert.deepEqual([await posts(), (await site.record()).moves], [0, [17]]);
});

browserTest("keys and chips make the bet that they seem to", async ({ page, site }) => {
  const chip = (chips) => page.click(`[data-chips='${chips}']`);
  const ways = {
    5: async () => (await page.click("#entry"), await hint(page), await page.keyboard.type("5")),
    7: async () => (await page.click("#entry"), await page.keyboard.type("7")),
    8: async () => (await chip(25), await page.keyboard.type("8")),
    20: () => page.keyboard.type("500\n20"),
    25: () => chip(25),
    35: async () => (await page.keyboard.type("30"), await chip(5)),
    100: async () => (await chip(50), await chip(50), await chip(1)),
  };
  for (const [bet, way] of Object.entries(ways)) {
    await begin(page, `/table?deal=${bet}`);
    await way();
    await press(page, "Enter");
    assert.equal((await site.record()).moves[0], Number(bet));
  }
});

browserTest(
  "a second tap finds nothing that plays, however late the answer to the first",
  async ({ page, site }) => {
    await stopClock(page);
    await page.goto(await site.played(["table", "--bots", "LR", "--deck", `2H 3H 4H ${OTHERS} 2D 3D ${OTHERS} 2C 3C 4C`]));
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
    await page.waitForSelector(".results");
    await tapTwice("#next");
    assert.deepEqual([await posts(), await page.inputValue("#entry")], [4, "10"]);

    // A tap that was aimed at Skip, and lands just after the bots have finished.
    await tapTwice("#deal");
    await tapTwice("#hold");
    const skip = await centre(page, "#skip");
    await page.clock.runFor(60_000);
    await page.touchscreen.tap(...skip);
    assert.deepEqual([await posts(), await page.isVisible(".results"), (await site.record()).finished], [6, true, false]);

    // Taps while a slow answer is on its way, and just as it comes.
    await tapTwice("#next");
    await tapTwice("#deal");
    const [letGo, hit] = [await holdMoves(page), await centre(page, "#hit")];
    await page.touchscreen.tap(...hit);
    await page.touchscreen.tap(...hit);
    await page.clock.runFor(5000);
    assert.equal(await page.locator("#hit.waiting").count(), 1);
    await act(page, letGo);
    await page.touchscreen.tap(...hit);
    assert.deepEqual([await posts(), await page.isVisible("#hit")], [9, true]);
  },
  phone(),
);

browserTest("a double click on Play plays no card", async ({ page, site }) => {
  await stopClock(page);
  await page.goto("/solitaire?deal=1");
  const place = await centre(page, "button:has-text('Play deal')");
  await page.mouse.click(...place);
  await page.waitForSelector(".guarded #hint");
  assert.ok(await page.evaluate((place) => document.elementFromPoint(...place).closest("[data-spot]") !== null, place));
  const posts = await countPosts(page);
  await page.mouse.click(...place);
  assert.deepEqual([await posts(), (await site.record()).moves], [0, []]);
});

programTest("nor does it before the script has loaded", async ({ page, site }) => {
  await stopClock(page);
  await page.goto("/solitaire?deal=1");
  const place = await centre(page, "button:has-text('Play deal')");
  let load;
  const loaded = new Promise((resolve) => (load = resolve));
  await page.route("**/main.js", (route) => loaded.then(() => route.continue()));
  await page.mouse.click(...place);
  await page.waitForSelector("#hint");
  const paused = () => document.getAnimations().filter((animation) => animation.animationName === "no-presses").map((animation) => animation.pause());
  await page.waitForFunction(`(${paused})().length > 0`);
  await page.mouse.click(...place);
  load();
  await page.waitForSelector(".guarded");
  assert.deepEqual((await site.record()).moves, []);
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
    assert.deepEqual((await site.record()).moves, []);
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
  const { helped, finished, moves } = await site.record();
  assert.deepEqual([helped, finished, moves], [false, false, []]);
  await hint(page);
  await enter(page, 30);
  await click(page, "#hint");
  assert.match(await page.innerText(".advice"), /Chance of winning/);
});

browserTest("a second tab and the back button play no move twice", async ({ page, site, newTab }) => {
  await begin(page, TABLE);
  await click(page, "#deal");
  const other = await newTab();
  await other.goto(page.url());
  await click(page, "#hit");
  await click(other, "#hit");
  assert.match(await other.textContent("#notice"), /moved on/);
  assert.equal(await other.locator(".you .card").count(), 3);

  await page.click("text=History");
  await page.waitForSelector("text=High scores");
  await page.goBack();
  await page.waitForSelector(".you");
  assert.equal(await page.locator(".you .card").count(), 3);
  assert.deepEqual((await site.record()).moves, [10, "hit"]);
});

browserTest("letter keys work on any layout, but not on a link, and can be turned off", async ({ page, site }) => {
  await begin(page, "/solitaire?deal=1");
  const keyboard = await page.context().newCDPSession(page);
  // Russian, and a Hindi vowel sign.
  for (const key of ["в", "्"]) await act(page, () => keyboard.send("Input.dispatchKeyEvent", { type: "keyDown", key, code: "KeyD" }));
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
  assert.deepEqual((await site.record()).moves, [17, 18, 5, 12]);
});
