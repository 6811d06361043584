// Every page passes axe-core, and keeps its outlines and colours in unusual browsers.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { visitOtherPages, visitSolitaireStages, visitTableStages } from "./support/stages.js";
import { alternateSite, axeViolations, browserTest, expectErrors, phone, startGame } from "./support/index.js";

for (const [colorScheme, options] of [["light", { ...phone(), only: alternateSite(1) }], ["dark", { only: alternateSite(0) }]]) {
  browserTest(
    `axe finds nothing in ${colorScheme}`,
    async (test) => {
      const { page, errors } = test;
      const found = [];
      const check = async (stage) => found.push(...(await axeViolations(page)).map((violation) => `${stage}: ${violation}`));
      for (const visit of [visitSolitaireStages, visitTableStages, visitOtherPages]) await visit(test, check);
      for (const [game, keys] of [["/solitaire?deal=77", "r?"], ["/table?deal=77", "rfd"]]) {
        await startGame(page, game);
        for (const key of keys) {
          await page.keyboard.press(key);
          await page.waitForSelector("dialog[open]");
          await check(`the dialog for ${key}`);
          await page.keyboard.press("Escape");
        }
      }
      await page.goto("/games/abc");
      expectErrors(errors, /400/);
      await check("an error");
      assert.deepEqual(found, []);
    },
    { ...options, colorScheme, reducedMotion: "reduce" },
  );
}

browserTest(
  "free spots have an outline in forced colours",
  async ({ page }) => {
    await startGame(page, "/solitaire?deal=1");
    const style = await page.$eval("[data-spot='1']", (spot) => {
      const { borderTopWidth, borderTopColor, backgroundColor } = getComputedStyle(spot);
      return { borderTopWidth, borderTopColor, backgroundColor };
    });
    assert.ok(parseFloat(style.borderTopWidth) >= 1, style.borderTopWidth);
    assert.notEqual(style.borderTopColor, style.backgroundColor);
  },
  { forcedColors: "active" },
);

test("nothing needs what Safari gained after version 16", () => {
  for (const file of readdirSync("assets/web")) {
    assert.doesNotMatch(readFileSync(`assets/web/${file}`, "utf8"), /light-dark\(|color-mix\(|checkVisibility|\(width [<>]/, file);
  }
});
