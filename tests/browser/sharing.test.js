// A result is shared, and a friend plays against it.

import assert from "node:assert/strict";

import { browserTest, click, enterNumber, expectErrors, fillBoard, press, spotsUpTo, staticTest } from "./support/index.js";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

async function openFinishedGame({ page, site }) {
  await page.goto(await site.playInTerminal(["solitaire", "--deal", "1"], spotsUpTo(16).join(" ")));
}

/** Presses Share, and returns the text that it copies to the clipboard. */
async function shareToClipboard(page) {
  await page.click("#share");
  await page.waitForSelector("#share.copied");
  return page.evaluate(() => navigator.clipboard.readText());
}

browserTest(
  "a result has the score, the expert's, the accuracy and the hands, and a way to the same cards",
  async (test) => {
    await openFinishedGame(test);
    const { score, expert_score, accuracy } = test.site.program.json("review", "--json");
    const points = await test.page.locator(".hands strong").allTextContents();
    const lines = (await shareToClipboard(test.page)).split("\n");
    assert.deepEqual(lines.map((line) => line.replace(/[🟥⬜🟨🟩🟦]/gu, "#").replace(/&moves=[\da-f]{32}/, "")), [
      `Blackjack Solitaire, deal 1: ${score} points`,
      `Accuracy ${Math.round(accuracy)}%. The expert scores ${expert_score}.`,
      `#### Rows: ${points.slice(0, 4).join(" ")}`,
      `##### Columns: ${points.slice(4).join(" ")}`,
      test.isStatic ? `Beat it on the same cards: ${test.site.url}?deal=1&beat=${score}` : "Play the same cards with: blackjack solitaire --deal 1",
    ]);
  },
  CLIPBOARD,
);

browserTest("the share sheet is used where there is one, and without it or a clipboard the text is shown", async (test) => {
  const { page } = test;
  await openFinishedGame(test);
  // Shares with a sheet that fails with the error `name`, and returns the text of any dialog that opens.
  const shareWithError = async (name) => {
    await page.evaluate((name) => {
      navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"));
      navigator.share = ({ text }) => {
        window.shared = text;
        return Promise.reject(new DOMException("", name));
      };
    }, name);
    await page.click("#share");
    await page.waitForSelector("#share:not(.waiting)");
    return page.locator("dialog[open] p").allInnerTexts();
  };
  assert.deepEqual(await shareWithError("AbortError"), [], "closing the sheet is an answer");
  const shared = await page.evaluate(() => window.shared);
  assert.match(shared, /The expert scores/);
  assert.deepEqual(await shareWithError("NotAllowedError"), [shared]);
});

browserTest("sharing asks for a second tap when the first is too long ago", async (test) => {
  const { page } = test;
  await openFinishedGame(test);
  await page.evaluate(() => {
    Object.defineProperty(navigator, "userActivation", { value: { isActive: false } });
    navigator.share = async ({ text }) => (window.shared = text);
  });
  await page.click("#share");
  await page.click("#share-now");
  assert.match(await page.evaluate(() => window.shared), /^Blackjack Solitaire, deal 1/);
});

staticTest("a solitaire link offers its deal, and keeps the score to beat until the end", async ({ page, site }) => {
  await page.goto(`${site.url}?deal=1&beat=47&utm_source=chat`);
  assert.match(await page.innerText(".start"), /The score to beat: 47 points/);
  await click(page, "text=Play deal 1");
  await enterNumber(page, 1);
  await page.goto("/");
  await click(page, "text=Resume");
  assert.match(await page.innerText(".heading"), /Deal 1 · to beat: 47 points/);
  await fillBoard(page);
  assert.equal(await page.innerText(".challenge"), `The score to beat was 47 points. You fell ${47 - (await site.latestRecord()).score} points short.`);
  await click(page, "text=New game");
  assert.doesNotMatch(await page.innerText(".heading"), /beat/);
});

staticTest(
  "a table link brings the same bots and cards",
  async ({ page, site }) => {
    await page.goto(await site.playInTerminal(["table", "--bots", "HR", "--deal", "2"], "30 hold no"));
    const link = (await shareToClipboard(page)).split(" ").pop();
    assert.equal(link.replace(/&moves=\w+/, ""), `${site.url}?game=table&deal=2&bots=high-risk&rounds=1&beat=-30`);
    await site.request("/delete", "yes");
    await page.goto(link);
    await click(page, "text=Play deal 2");
    await enterNumber(page, 5);
    await press(page, "s");
    await page.keyboard.press("Enter");
    await page.click("#compare");
    await press(page, "y");
    await page.waitForSelector("#difference:has-text('you chose bet 5, and your friend bet 30')");
    await page.waitForSelector("#expert:text-matches('\\\\d')");
    assert.match(await page.innerText(".challenge"), /was -30 in 1 round\. You had -5 by then, so you beat it by 25 chips/);
  },
  CLIPBOARD,
);

browserTest("whatever comes from a link stays text", async ({ page, site, errors }) => {
  const markup = "<img src=x onerror=f()>";
  for (const field of ["deal", "game", "game=table&bots"]) {
    await page.goto(`${site.url}?${field}=${encodeURIComponent(markup)}`);
    assert.ok((await page.innerText("#cause")).includes(markup), field);
  }
  for (const field of ["beat", "beat=5&moves"]) {
    await page.goto(`${site.url}?deal=1&${field}=${encodeURIComponent(markup)}`);
    assert.match(await page.innerText("body"), /cut short or changed[^]*Play deal 1/);
  }
  expectErrors(errors, /400/);
});
