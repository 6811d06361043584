// No move happens by accident, and no key that was meant is lost.

import assert from "node:assert/strict";

import {
  browserTest, centreOf, changePage, click, countPosts, enterNumber, holdRequests, phone, press, programTest, startGame, stopClock, takeHint,
} from "./support/index.js";

const TABLE = "/table?deal=2&bots=low-risk";
/** Hands on which two low-risk bots and the dealer all hold. */
const HOLDING_HANDS = "KS 9S KH 9H KD QD";

/** Presses Enter and Space, which must send nothing. */
async function assertStrayKeysPlayNothing(page) {
  const posts = await countPosts(page);
  for (const key of ["Enter", "Space", "Enter"]) await page.keyboard.press(key);
  assert.equal(await posts(), 0);
  assert.notEqual(await page.evaluate(() => document.activeElement.tagName), "BODY", "the focus is somewhere");
}

browserTest("Enter and Space play nothing, whatever came before", async ({ page, site }) => {
  await startGame(page, "/solitaire?deal=1");
  for (const before of [() => {}, () => takeHint(page), () => press(page, "d"), () => click(page, "[data-spot='7']"), () => enterNumber(page, 9)]) {
    await before();
    await assertStrayKeysPlayNothing(page);
  }
  await page.focus("[data-spot='2']");
  await press(page, "Enter");
  await assertStrayKeysPlayNothing(page);
  await page.keyboard.press("Tab");
  await press(page, "Space");
  assert.deepEqual((await site.latestRecord()).moves, [17, 7, 9, 2, 3]);

  await startGame(page, TABLE);
  const steps = [() => {}, () => takeHint(page), () => click(page, "#deal"), () => click(page, "#hit"), () => press(page, "s"), () => press(page, "n")];
  for (const before of steps) {
    await before();
    await assertStrayKeysPlayNothing(page);
  }
});

browserTest("keys typed while a move is in flight are kept in order", async ({ page, site }) => {
  await startGame(page, "/solitaire?deal=1");
  const release = await holdRequests(page);
  await page.keyboard.type("5\n12\nd3");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("9\n1");
  await release();
  await page.waitForSelector("[data-spot='9']", { state: "detached" });
  await enterNumber(page, 6);
  assert.deepEqual((await site.latestRecord()).moves, [5, 12, 17, 9, 16]);
});

browserTest("keys that wait behind one that fails are dropped", async ({ page, site }) => {
  await startGame(page, "/solitaire?deal=1");
  const release = await holdRequests(page);
  await page.keyboard.type("5\n5\n6\nd");
  await release();
  await page.waitForSelector("text=is not a free spot");
  await enterNumber(page, 7);
  assert.deepEqual((await site.latestRecord()).moves, [5, 7]);
});

browserTest("half a number is never played", async ({ page, site }) => {
  await startGame(page, "/solitaire?deal=1");
  const release = await holdRequests(page);
  await page.keyboard.type("5\n 4\n5\n1");
  await release();
  await page.waitForSelector("text=is not a free spot");
  await page.keyboard.type("2\n");
  assert.match(await page.textContent("#notice"), /Type it again/);
  assert.deepEqual((await site.latestRecord()).moves, [5, 4]);
});

programTest("a number is not left over from a failure", async ({ page, site, errors }) => {
  await startGame(page, "/solitaire?deal=1");
  await page.route("**/move", (route) => route.abort(), { times: 1 });
  await page.keyboard.type("1\n");
  await page.waitForSelector("text=not answering");
  assert.match(errors.splice(0).join(), /ERR_FAILED/);
  await enterNumber(page, 1);
  assert.deepEqual((await site.latestRecord()).moves, [1]);
});

browserTest("what was typed or focused before doing something else is not played afterwards", async ({ page }) => {
  await startGame(page, "/solitaire?deal=1");
  for (const turnAway of [
    async () => {
      await page.keyboard.type("5");
      await page.click(".counts");
    },
    () => page.keyboard.type("5?"),
    async () => {
      await page.focus("[data-spot='1']");
      await page.click("#rules");
    },
  ]) {
    await turnAway();
    await assertStrayKeysPlayNothing(page);
  }
  await startGame(page, TABLE);
  await page.keyboard.type("30f");
  await assertStrayKeysPlayNothing(page);
  await page.click("#entry");
  await assertStrayKeysPlayNothing(page);
});

browserTest("a notice moves nothing", async ({ page }) => {
  await startGame(page, "/solitaire?deal=1");
  const before = await centreOf(page, "[data-spot='1']");
  await page.keyboard.type("99\n");
  await page.waitForSelector("text=is not a free spot");
  assert.deepEqual(await centreOf(page, "[data-spot='1']"), before);
});

for (const [width, height] of [[360, 640], [640, 360]]) {
  browserTest(
    `a double tap anywhere on a dialog's button plays nothing beneath it at ${width} by ${height}`,
    async ({ page, site }) => {
      await stopClock(page);
      await startGame(page, "/solitaire?deal=1");
      const tapTwice = async (opener, button, fraction) => {
        await page.clock.runFor(600);
        await page.tap(opener);
        await page.clock.runFor(600);
        const box = await page.locator(`dialog[open] >> text=${button}`).boundingBox();
        const point = [box.x + box.width * fraction, box.y + box.height * fraction];
        await page.touchscreen.tap(...point);
        await page.waitForSelector("dialog[open]", { state: "detached" });
        await page.touchscreen.tap(...point);
        await page.keyboard.press("Escape");
      };
      const posts = await countPosts(page);
      for (const fraction of [0.15, 0.3, 0.5, 0.7, 0.85]) {
        await tapTwice("#rules", "Close", fraction);
        await tapTwice("#hint", "Not now", fraction);
      }
      await tapTwice("#hint", "Show the hint", 0.5);
      assert.equal(await posts(), 1);
      assert.deepEqual((await site.latestRecord()).moves, []);
    },
    phone(width, height),
  );
}

browserTest("keys typed ahead at the table stop at the round's result", async ({ page, site }) => {
  await startGame(page, TABLE);
  const release = await holdRequests(page);
  await page.keyboard.type("30\ns\nn5\n\n");
  await release();
  await page.waitForSelector(".results");
  await assertStrayKeysPlayNothing(page);
  assert.deepEqual((await site.latestRecord()).moves, [30, "hold", 46, "hold", 14, "hold"]);
});

browserTest("a key that is held down plays once", async ({ page, site }) => {
  await startGame(page, "/solitaire?deal=1");
  await changePage(page, () => page.keyboard.down("d"));
  const posts = await countPosts(page);
  await page.keyboard.down("d");
  assert.equal(await posts(), 0);
  assert.deepEqual((await site.latestRecord()).moves, [17]);
});

browserTest("keys and chips make the bet that the field shows", async ({ page, site }) => {
  const chip = (chips) => page.click(`[data-chips='${chips}']`);
  const waysToBet = {
    5: async () => {
      await page.click("#entry");
      await takeHint(page);
      await page.keyboard.type("5");
    },
    7: async () => {
      await page.click("#entry");
      await page.keyboard.type("7");
    },
    8: async () => {
      await chip(25);
      await page.keyboard.type("8");
    },
    20: () => page.keyboard.type("500\n20"),
    25: () => chip(25),
    35: async () => {
      await page.keyboard.type("30");
      await chip(5);
    },
    100: async () => {
      await chip(50);
      await chip(50);
      await chip(1);
    },
  };
  for (const [bet, enterBet] of Object.entries(waysToBet)) {
    await startGame(page, `/table?deal=${bet}`);
    await enterBet();
    await press(page, "Enter");
    assert.equal((await site.latestRecord()).moves[0], Number(bet));
  }
});

browserTest(
  "a second tap makes no move, however late the reply to the first",
  async ({ page, site }) => {
    await stopClock(page);
    await page.goto(await site.playInTerminal(["table", "--bots", "LR", "--deck", `2H 3H 4H ${HOLDING_HANDS} 2D 3D ${HOLDING_HANDS} 2C 3C 4C`]));
    const posts = await countPosts(page);
    const tapTwice = async (selector, { swaps = true, between = 0 } = {}) => {
      await page.clock.runFor(600);
      const point = await centreOf(page, selector);
      const tap = () => page.touchscreen.tap(...point);
      await (swaps ? changePage(page, tap) : tap());
      await page.clock.runFor(between);
      await tap();
    };
    await tapTwice("#deal", { between: 600 });
    await tapTwice("#hit");
    await tapTwice("#hold", { between: 600 });
    await tapTwice("#skip", { swaps: false, between: 600 });
    await page.waitForSelector(".results");
    await tapTwice("#next");
    assert.equal(await posts(), 4);
    assert.equal(await page.inputValue("#entry"), "10");

    // A tap that was aimed at Skip, and lands just after the bots have finished.
    await tapTwice("#deal");
    await tapTwice("#hold");
    const skip = await centreOf(page, "#skip");
    await page.clock.runFor(60_000);
    await page.touchscreen.tap(...skip);
    assert.equal(await posts(), 6);
    assert.equal(await page.isVisible(".results"), true);
    assert.equal((await site.latestRecord()).finished, false);

    // Taps while a slow answer is on its way, and just as it comes.
    await tapTwice("#next");
    await tapTwice("#deal");
    const release = await holdRequests(page);
    const hit = await centreOf(page, "#hit");
    await page.touchscreen.tap(...hit);
    await page.touchscreen.tap(...hit);
    await page.clock.runFor(5000);
    assert.equal(await page.locator("#hit.waiting").count(), 1);
    await changePage(page, release);
    await page.touchscreen.tap(...hit);
    assert.equal(await posts(), 9);
    assert.equal(await page.isVisible("#hit"), true);
  },
  phone(),
);

browserTest("a double click on Play plays no card", async ({ page, site }) => {
  await stopClock(page);
  await page.goto("/solitaire?deal=1");
  const point = await centreOf(page, "button:has-text('Play deal')");
  await page.mouse.click(...point);
  await page.waitForSelector(".guarded #hint");
  assert.ok(await page.evaluate((point) => document.elementFromPoint(...point).closest("[data-spot]") !== null, point));
  const posts = await countPosts(page);
  await page.mouse.click(...point);
  assert.equal(await posts(), 0);
  assert.deepEqual(await site.savedGames(), []);
});

programTest("a double click on Play plays no card before the script has loaded", async ({ page, site }) => {
  await stopClock(page);
  await page.goto("/solitaire?deal=1");
  const point = await centreOf(page, "button:has-text('Play deal')");
  let load;
  const loaded = new Promise((resolve) => (load = resolve));
  await page.route("**/main.js", (route) => loaded.then(() => route.continue()));
  await page.mouse.click(...point);
  await page.waitForSelector("#hint");
  const paused = () => document.getAnimations().filter((animation) => animation.animationName === "no-presses").map((animation) => animation.pause());
  await page.waitForFunction(`(${paused})().length > 0`);
  await page.mouse.click(...point);
  load();
  await page.waitForSelector(".guarded");
  assert.deepEqual(await site.savedGames(), []);
});

browserTest(
  "a finger that slides off a spot plays nothing and leaves the totals true",
  async ({ page, site }) => {
    await startGame(page, "/solitaire?deal=1");
    const [x, y] = await centreOf(page, "[data-spot='7']");
    const screen = await page.context().newCDPSession(page);
    for (const [type, touchPoints] of [["touchStart", [{ x, y }]], ["touchMove", [{ x, y: y + 5 }]], ["touchMove", [{ x, y: y + 90 }]], ["touchEnd", []]]) {
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
      assert.equal(await page.locator("[data-preview]:visible").count(), 0);
    }
    assert.deepEqual(await site.savedGames(), []);
  },
  phone(),
);

browserTest("the first hint and finishing ask first, and Enter says no", async ({ page, site }) => {
  await startGame(page, TABLE);
  for (const [key, question] of [["?", /A helped game is not ranked/], ["f", /cannot be continued/]]) {
    await page.keyboard.press(key);
    assert.match(await page.innerText("dialog[open]"), question);
    await page.keyboard.type("5b");
    await assertStrayKeysPlayNothing(page);
  }
  assert.deepEqual(await site.savedGames(), []);
  await takeHint(page);
  await enterNumber(page, 30);
  await click(page, "#hint");
  assert.match(await page.innerText(".advice"), /^Best: hit\./);
});

browserTest("a second tab and the back button play no move twice", async ({ page, site, newTab }) => {
  await startGame(page, TABLE);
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
  assert.deepEqual((await site.latestRecord()).moves, [10, "hit"]);
});

browserTest("letter keys work on any layout, but not on a link, and can be turned off", async ({ page, site }) => {
  await startGame(page, "/solitaire?deal=1");
  const keyboard = await page.context().newCDPSession(page);
  // Russian, and a Hindi vowel sign.
  for (const key of ["в", "्"]) await changePage(page, () => keyboard.send("Input.dispatchKeyEvent", { type: "keyDown", key, code: "KeyD" }));
  const posts = await countPosts(page);
  await page.focus("a:has-text('History')");
  await page.keyboard.type("d5?");
  await page.click("#rules");
  await page.uncheck("text=Single keys");
  await page.click("text=Close");
  await page.focus("main");
  await page.keyboard.type("d5\n?");
  assert.equal(await posts(), 0);
  assert.equal(await page.locator("dialog[open]").count(), 0);

  await page.focus("#entry");
  for (const spot of [5, 12]) await enterNumber(page, spot);
  assert.deepEqual((await site.latestRecord()).moves, [17, 18, 5, 12]);
});
