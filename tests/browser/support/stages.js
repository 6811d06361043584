// Visits every kind of screen, with games that fill it as much as possible.

import { enterNumber, press, spotsUpTo, takeHint } from "./index.js";

/** Ten cards for the person, and four for each bot. */
const LONG_HANDS = "AH AS 2H 2S 2D AD 3H 2C 5C 10H   AC 3S 3D 4H 2H 4S KH   4D 4C 3C 5H QH   5S 5D";

/** A late position of solitaire, in the form used in addresses. */
const LATE_POSITION = "yN-K-----u-eiQ-lz---f";

/** A friend's game on deal 1, which fills the grid from spot 16 down. */
const SOLITAIRE_CHALLENGE = "beat=8&moves=2c4f795d861460dcc111eb4f9fca14ef";

/** Shows each stage of a game of solitaire, and calls `check` with the stage's name. */
export async function visitSolitaireStages({ page, site }, check) {
  await page.goto(await site.playInTerminal(["solitaire", "--deck", "KH AS 9D 2C 4D 5S 3H"]));
  await check("the first card");
  for (const spot of [11, 2, 12, 7]) {
    await enterNumber(page, spot);
    await check(`a tip after spot ${spot}`);
  }
  await takeHint(page);
  await check("a hint");
  await page.goto(`${await site.playInTerminal(["solitaire", "--deal", "5", "--coach"], "11 2 d 1")}?beat=47`);
  await check("the coach's comment");
  // These have some of the longest reasons.
  const exercise = `/practice/${LATE_POSITION}?trap=no-room&from=game-12345-12`;
  for (const [stage, query] of [["an exercise", ""], ["a wrong answer", "&answer=8"], ["another move", "&show=8"], ["a lesson", "&lesson=3&show=8"]]) {
    await page.goto(exercise + query);
    await check(stage);
  }
  await page.goto(`/games/1/again/10/${LATE_POSITION}?shuffle=1&played=8`);
  await check("trying again");
}

/** Shows each stage of a table game, and calls `check` with the stage's name. */
export async function visitTableStages({ page, site }, check) {
  await page.goto(`${await site.playInTerminal(["table", "--bots", "expert", "--deal", "3"])}?beat=-130&rounds=12`);
  await check("the first bet");
  await takeHint(page);
  await check("a hint on the bet");
  const twoBlackjacks = `${"AH KH KD 9D KC 9C KS QS ".repeat(2)} 10H 10S`;
  await page.goto(await site.playInTerminal(["table", "--bots", "HR", "--deck", twoBlackjacks, "--coach"], "100 y 100 y 50"));
  await check("a comment on the bet");
  await page.goto(await site.playInTerminal(["table", "--bots", "HR", "--deck", twoBlackjacks], "100 y 100 y 1"));
  await takeHint(page);
  await check("a hint to lose on purpose");
  await page.goto(await site.playInTerminal(["table", "--bots", "high-risk", "--deck", LONG_HANDS, "--shuffle", "1", "--coach"]));
  await enterNumber(page, 100);
  for (let hits = 0; hits < 7; hits++) await press(page, "h");
  await takeHint(page);
  await check("a hint on a long hand");
  await press(page, "h");
  await check("the bots' turn");
  await page.keyboard.press("Enter");
  await check("the result");
  await page.goto(await site.playInTerminal(["table", "--bots", "LR", "--deal", "2"], "100 hit hit hit hit hit hit yes ".repeat(12)));
  await check("a long game");
  const bet = "R_1.-1.1_4.4.4.4.4.4.4.4.4.16?trap=high-bid";
  const hand = "R_2.0.0_2.1.4.4.4.4.4.4.4.16_1.AH.AS.2H.2S.2D?trap=costly-win";
  for (const query of [bet, `${bet}&answer=100`, `${bet}&show=5`, `${bet}&lesson=5&answer=33`, hand, `${hand}&answer=hold`, `${hand}&show=hit`]) {
    await page.goto(`/practice/table/${query}&game=table&from=game-12345-123`);
    await check(`an exercise, ${query}`);
  }
}

/** Calls `check` on every page that is not a game in play. */
export async function visitOtherPages({ page, site }, check) {
  const solitaire = await site.playInTerminal(["solitaire", "--deal", "1"], spotsUpTo(16).join(" "));
  await site.playInTerminal(["solitaire", "--deal", "2"], spotsUpTo(16).join(" "));
  const table = await site.playInTerminal(["table", "--bots", "HR", "--deal", "9"], `${"100 hit hit hit hit hit hit yes ".repeat(11)} 1 hold no`);
  const unfinished = await site.playInTerminal(["solitaire", "--deal", "9007199254740991"], "1");
  const offers = ["/solitaire?deal=1", "/table?deal=9", "/table?deal=9&beat=30&rounds=5", "/solitaire?deal=3&beat=1&moves=00"];
  const comparisons = [`${solitaire}?${SOLITAIRE_CHALLENGE}`, `${solitaire}/review?move=1&${SOLITAIRE_CHALLENGE}`, `${table}?beat=30&rounds=5`];
  for (const address of ["/", ...offers, ...comparisons, "/history", "/delete", `${table}/delete`, "/learn", "/learn/1", "/learn/7", `${solitaire}?beat=47`, table, `${solitaire}/review`, `${table}/review`, `${unfinished}/review`]) {
    await page.goto(address);
    await page.waitForSelector("[data-poll], [id$=-skill] .aside", { state: "detached" });
    await page.evaluate(() => document.querySelectorAll("main > details").forEach((part) => (part.open = true)));
    await check(address);
  }
}
