// WebAssembly has 32-bit sizes and no fused multiply-add, and must deal and play as the program does.

import assert from "node:assert/strict";

import { changePage, enterNumber, press, spotsUpTo, startGame, staticTest, takeHint } from "../support/index.js";

const LARGEST_DEAL = "9007199254740991";
/** The first cards of some deals, which the library's tests expect too. */
const PINNED = {
  0: "6C 4H QS 3C JS KD AS 5D 5C 9C 5S 8S JC 3D 10H 8D",
  1: "3H 3S QH KC 10C 8D 9D 2S 6D 5H QS 8H 7H 9H 5S QC",
  20261225: "5D 2C JS 10S 8C AC QD JD 7S 5S 8H 4H 10H JH 9H 3D",
  [LARGEST_DEAL]: "10H KC 7C 6S 8C QC 7H 7S 4S 3C 5S AD AH QD 2H AS",
};

staticTest("numbered deals have the same cards as in the program", async ({ page, site }) => {
  for (const [deal, pinned] of Object.entries(PINNED)) {
    await startGame(page, `/solitaire?deal=${deal}`);
    await page.keyboard.type(`${spotsUpTo(16).join("\n")}\n`);
    await page.waitForSelector(".result");
    assert.equal((await site.latestRecord()).cards.join(" "), pinned);
  }
});

for (const bots of ["random", "low-risk", "high-risk", "expert"]) {
  staticTest(`${bots} bots play as in the program, through several reshuffles`, async ({ page, site }) => {
    await startGame(page, `/table?deal=${LARGEST_DEAL}&bots=${bots}`);
    const answers = [];
    for (let round = 0; round < 16; round++) {
      await enterNumber(page, 7);
      const mayHold = await page.isVisible("#hold");
      if (mayHold) await press(page, "s");
      await changePage(page, () => page.keyboard.type("\nn"));
      answers.push(`7 ${mayHold ? "hold" : ""} yes`);
    }
    const inBrowser = await site.latestRecord();
    site.program.run(["table", "--deal", LARGEST_DEAL, "--bots", bots], `${answers.join(" ")} quit`);
    const inTerminal = site.program.json("export");
    assert.deepEqual(inBrowser.moves, inTerminal.moves);
    assert.deepEqual(inBrowser.cards, inTerminal.cards);
    assert.ok(inBrowser.cards.length > 2 * 52);
  });
}

staticTest("a hint shows the values that the program computes", async ({ page, site }) => {
  await startGame(page, "/solitaire?deal=1");
  await takeHint(page);
  const position = { game: "solitaire", grid: Array(16).fill(null), discards: [], card: (await site.latestRecord()).cards[0] };
  const { moves } = JSON.parse(site.program.run(["analyze", "--json"], JSON.stringify(position)));
  assert.equal(moves.length, 17);
  for (const { move, value } of moves) assert.equal(await page.textContent(`[data-spot='${move}'] strong`), value.toFixed(1));
});
