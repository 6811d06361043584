// The daily game, as two friends in two time zones play it.

import assert from "node:assert/strict";

import { axeViolations, changePage, click, enterNumber, phone, spotsUpTo, staticTest } from "../support/index.js";

const device = (timezoneId, colorScheme) => ({ ...phone(), timezoneId, colorScheme, serviceWorkers: "block", reducedMotion: "reduce" });

/** Sets the time for every page that loads from now on, and for its worker, where Playwright's clock does not reach. */
async function setTime(site, pages, moment) {
  const clock = `\nDate.now = () => ${Date.parse(moment)} + performance.now();`;
  site.alterFile = (name, contents) => (name.endsWith("/worker.js") ? contents + clock : contents);
  for (const page of pages) await page.clock.setSystemTime(moment);
}

async function playSpots(page, spots) {
  for (const spot of spots) await enterNumber(page, spot);
}

/** Presses Share or Reply once, and returns the link in the text that reaches the share sheet. */
async function share(page) {
  await page.evaluate(() => (navigator.share = async ({ text }) => (window.shared = text)));
  await page.waitForSelector("#shared:has-text('The expert scores')", { state: "attached" });
  await page.click("#share");
  return (await (await page.waitForFunction(() => window.shared)).jsonValue()).split(" ").pop();
}

/** The day's streak, the longest streak and the number of daily games, from the front page. */
async function dailyFigures(page) {
  await page.goto("/");
  return (await page.locator(".record strong").allInnerTexts()).map(Number);
}

staticTest(
  "friends in Auckland and Los Angeles trade challenges for three days, and both keep their streaks",
  async ({ page: auckland, site, newDevice }) => {
    const losAngeles = await newDevice(device("America/Los_Angeles", "dark"));
    const both = [auckland, losAngeles];
    for (const day of [1, 2, 3]) {
      // It is the morning of the next day in Auckland, and noon in Los Angeles.
      await setTime(site, both, `2027-03-1${day - 1}T20:00Z`);
      await auckland.goto("/");
      await click(auckland, "text=Play today’s deal");
      assert.equal(await auckland.innerText(".heading p"), `Daily of 1${day} March 2027`);
      await playSpots(auckland, spotsUpTo(16));
      const link = await share(auckland);

      await losAngeles.goto(link);
      assert.match(await losAngeles.innerText(".start"), /Your friend’s moves prove this score/);
      await click(losAngeles, `text=Play the daily of 1${day} March 2027`);
      await playSpots(losAngeles, [1, 2, 16]);
      await losAngeles.goto("/");
      await click(losAngeles, "text=Resume");
      assert.doesNotMatch(await losAngeles.content(), /Your friend/);
      await playSpots(losAngeles, spotsUpTo(15).slice(2));
      const scores = await losAngeles.locator(".pair .score").allInnerTexts();
      await losAngeles.waitForSelector("#difference:has-text('at move 3: you chose spot 16, and your friend spot 3')");
      const reply = await share(losAngeles);

      await auckland.goto(reply);
      assert.deepEqual(await auckland.locator(".pair .score").allInnerTexts(), scores.toReversed());
      await auckland.waitForSelector("#expert:text-matches('^\\\\d+$')");
      for (const page of day === 3 ? both : []) assert.deepEqual(await axeViolations(page), []);
      await click(auckland, "a:text-is('Review')");
      await auckland.waitForSelector("#difference:has-text('at move 3: you chose spot 3, and your friend spot 16')");
      assert.deepEqual(await dailyFigures(auckland), [day, day, day]);
    }
    assert.deepEqual(await dailyFigures(losAngeles), [2, 2, 3], "the last game counts on its own day");
    assert.equal(await losAngeles.innerText("#countdown").then((text) => text.replace("11 h 59", "12 h 0")), "in 12 h 0 min");
    for (const page of both) assert.deepEqual(await axeViolations(page), []);
    await setTime(site, both, "2027-03-13T20:00Z");
    assert.deepEqual(await dailyFigures(losAngeles), [3, 3, 3]);
    assert.match(await share(losAngeles), /\?deal=20270313&moves=\w+&beat=\d+/);
  },
  device("Pacific/Auckland", "light"),
);

staticTest(
  "a front page that is left open over midnight shows the new day",
  async ({ page, site }) => {
    await setTime(site, [page], "2027-03-10T22:50Z");
    await page.goto("/");
    assert.equal(await page.textContent(".date"), "Wednesday, 10 March");
    await page.workers()[0].evaluate(() => (Date.now = () => Date.parse("2027-03-10T23:01Z")));
    await page.clock.setSystemTime("2027-03-10T23:01Z");
    await changePage(page, () => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange"))));
    assert.equal(await page.textContent(".date"), "Thursday, 11 March");
  },
  device("Europe/Berlin"),
);
