// Every page passes axe-core, and keeps its outlines and colours in unusual browsers.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import axe from "axe-core";

import { otherPages, solitaireStages, tableStages } from "./support/stages.js";
import { begin, browserTest, forgive, phone, siteInTurn } from "./support/index.js";

async function violations(page) {
  await page.evaluate(axe.source);
  const rules = { "label-content-name-mismatch": { enabled: true }, "target-size": { enabled: true } };
  const { violations } = await page.evaluate((rules) => window.axe.run({ rules, preload: false }), rules);
  return violations.map(({ id, nodes }) => `${id} (${nodes.length}) ${nodes[0].target} ${nodes[0].failureSummary}`);
}

for (const [colorScheme, options] of [["light", { ...phone(), only: siteInTurn(1) }], ["dark", { only: siteInTurn(0) }]]) {
  browserTest(
    `axe finds nothing in ${colorScheme}`,
    async (test) => {
      const [{ page, errors }, found] = [test, []];
      const look = async (stage) => found.push(...(await violations(page)).map((violation) => `${stage}: ${violation}`));
      for (const stages of [solitaireStages, tableStages, otherPages]) await stages(test, look);
      for (const [game, keys] of [["/solitaire?deal=77", "r?"], ["/table?deal=77", "rfd"]]) {
        await begin(page, game);
        for (const key of keys) {
          await page.keyboard.press(key);
          await page.waitForSelector("dialog[open]");
          await look(`the dialog for ${key}`);
          await page.keyboard.press("Escape");
        }
      }
      await page.goto("/games/abc");
      forgive(errors, /400/);
      await look("an error");
      assert.deepEqual(found, []);
    },
    { ...options, colorScheme, reducedMotion: "reduce" },
  );
}

browserTest(
  "free spots have an outline in forced colours",
  async ({ page }) => {
    await begin(page, "/solitaire?deal=1");
    const style = await page.$eval("[data-spot='1']", (spot) => {
      const { borderTopWidth, borderTopColor, backgroundColor } = getComputedStyle(spot);
      return { borderTopWidth, borderTopColor, backgroundColor };
    });
    assert.ok(parseFloat(style.borderTopWidth) >= 1 && style.borderTopColor !== style.backgroundColor, JSON.stringify(style));
  },
  { forcedColors: "active" },
);

test("nothing needs what Safari gained after version 16", () => {
  for (const file of readdirSync("assets/web")) {
    assert.doesNotMatch(readFileSync(`assets/web/${file}`, "utf8"), /light-dark\(|color-mix\(|checkVisibility|\(width [<>]/, file);
  }
});
