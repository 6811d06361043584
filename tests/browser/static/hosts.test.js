// The site starts, and works offline, on hosts that do not serve its files quite as they are.

import assert from "node:assert/strict";

import { enterNumber, expectErrors, startGame, staticTest, takeHint } from "../support/index.js";

/** Opens the site at `address`, and checks that a game can be played with a hint once the host has gone. */
async function playOffline({ page, site }, address) {
  await startGame(page, `${address}?deal=1`);
  await enterNumber(page, 5);
  const isInstalled = async (url) => (await navigator.serviceWorker.getRegistration(url))?.active?.state === "activated";
  while (!(await page.evaluate(isInstalled, site.url))) await page.waitForTimeout(50);
  await site.stop();
  await page.reload();
  await takeHint(page);
  assert.equal(await page.locator("[data-heat]").count(), 19);
}

staticTest("a host that changes line ends", async (test) => {
  test.site.alterFile = (name, contents) => (/\.(html|js|css|svg|json)$/.test(name) ? String(contents).replaceAll("\n", "\r\n") : contents);
  await playOffline(test, test.site.url);
});

staticTest("a host that serves only the file types that it knows", async (test) => {
  test.site.alterFile = (name, contents) => (/\.(html|js|css|svg|json|png|bin|wasm)$/.test(name) ? contents : Promise.reject());
  await playOffline(test, test.site.url);
});

staticTest("a host that serves the folder without its last slash", async (test) => {
  await playOffline(test, test.site.url.slice(0, -1));
  // The browser looks ahead for the page's files, before the script has added the slash.
  expectErrors(test.errors, /404|MIME/);
});
