// Leading the person to keep their games, and the ways in and out of an app on an iPhone.

import assert from "node:assert/strict";

import { axeViolations, changePage, click, phone, spotsUpTo, staticTest } from "../support/index.js";

const finishDeal = (site, deal) => site.playInTerminal(["solitaire", "--deal", String(deal)], spotsUpTo(16).join(" "));

/** Runs in the page: makes it look like an iPhone's app, whose share sheet at first refuses to open. */
function pretendToBeAnApp() {
  navigator.standalone = true;
  navigator.share = async ({ files }) => {
    window.tries = (window.tries ?? 0) + 1;
    if (window.tries === 1) throw new DOMException("", "NotAllowedError");
    window.sharedFile = await files[0].text();
  };
}

for (const answer of ["No thanks", "Back up now"]) {
  staticTest(`the invitation to keep the games comes after the second game, and ends with "${answer}"`, async ({ page, site }) => {
    await page.goto(await finishDeal(site, 1));
    assert.equal(await page.isVisible("#keep-games"), false);
    await page.goto(await finishDeal(site, 2));
    assert.match(await page.innerText("#keep-games"), /as Safari does after a week/);
    await page.click(`text=${answer}`);
    await page.waitForSelector("#keep-games", { state: "hidden" });
    await page.goto("/");
    assert.equal(await page.isVisible("#keep-games"), false);
  });
}

staticTest("a browser that grants lasting storage gets no invitation", async ({ page, site }) => {
  await page.addInitScript(() => (navigator.storage.persisted = async () => true));
  await finishDeal(site, 1);
  await page.goto(await finishDeal(site, 2));
  assert.equal(await page.isVisible("#keep-games"), false);
});

staticTest(
  "an iPhone's app says how to bring games from Safari, opens a pasted link, and exports through the share sheet",
  async ({ page, site }) => {
    await page.addInitScript(pretendToBeAnApp);
    await finishDeal(site, 1);
    await page.goto("/");
    assert.match(await page.innerText("#from-safari"), /export them from History in Safari/);
    assert.deepEqual(await axeViolations(page), []);
    await page.fill("[name=link]", `Can you beat this? ${site.url}?deal=7&beat=47`);
    await changePage(page, () => page.keyboard.press("Enter"));
    assert.match(await page.innerText(".start"), /The score to beat: 47 points[^]*Play deal 7/);

    await click(page, "nav >> text=History");
    await page.click("text=Export all games");
    await page.waitForSelector("#notice:has-text('Tap the button again')");
    await page.click("text=Export all games");
    const file = await (await page.waitForFunction(() => window.sharedFile)).jsonValue();
    assert.equal(JSON.parse(file).games.length, 1);
  },
  phone(),
);

staticTest("a link still opens when Safari refuses another change of address", async ({ page }) => {
  await page.goto("/");
  await page.evaluate(() => {
    history.replaceState = history.pushState = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await click(page, "nav >> text=History");
  await page.evaluate(() => delete history.replaceState);
  await page.waitForURL(/page=history/);
});
