// A game is one screen, with nothing covered or cut off.

import assert from "node:assert/strict";

import { visitOtherPages, visitSolitaireStages, visitTableStages } from "./support/stages.js";
import { alternateSite, browserTest, phone } from "./support/index.js";

const SIZES = {
  "a small phone": phone(360, 640),
  "a large phone": phone(390, 844),
  "a small phone on its side": phone(640, 360),
  "a large phone on its side": phone(844, 390),
  "a small laptop": { viewport: { width: 1366, height: 625 } },
  "a large screen": { viewport: { width: 1920, height: 1080 } },
};

/** Runs in the page: lists whatever is out of view, covered, overlapping, or too small to read or to hit. */
function layoutProblems() {
  const found = [];
  const describe = (part) => `${part.tagName}.${part.getAttribute("class")} "${part.textContent.slice(0, 20)}"`;
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || scrollHeight > innerHeight) found.push(`the page scrolls: ${scrollWidth} by ${scrollHeight}`);

  const needed = "#rules, .spot, .badge, .in-hand .card, .counts, .setting, .advice, .caption, .results, .hand, .pill, .chip, .plan, .account dl, .seat h2, .felt .button, .bet input";
  const parts = [...document.querySelectorAll(needed)].filter((part) => part.checkVisibility());
  if (parts.length < (document.querySelector(".felt.question") ? 7 : 15)) found.push("the game is not there");
  for (const part of parts) {
    const box = part.getBoundingClientRect();
    const container = (part.closest(".seat, .felt") ?? document.body).getBoundingClientRect();
    if (box.left < container.left - 1 || box.right > container.right + 1 || box.top < container.top - 1 || box.bottom > container.bottom + 1) found.push(`${describe(part)} sticks out`);
    if (!part.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2))) found.push(`${describe(part)} is covered`);
    if (part.matches("button, .card") && Math.min(box.width, box.height) < 34) found.push(`${describe(part)} is small`);
    for (const other of parts.filter((other) => part.compareDocumentPosition(other) === Node.DOCUMENT_POSITION_FOLLOWING)) {
      const { left, right, top, bottom } = other.getBoundingClientRect();
      if (Math.min(right, box.right) - Math.max(left, box.left) > 1 && Math.min(bottom, box.bottom) - Math.max(top, box.top) > 1) found.push(`${describe(part)} overlaps ${describe(other)}`);
    }
  }
  for (const card of [...document.querySelectorAll(".hand .card")].filter((card) => card.checkVisibility())) {
    const { x, y, width, height } = card.getBoundingClientRect();
    if (!card.contains(document.elementFromPoint(x + width * 0.25, y + height * 0.2))) found.push(`the rank of ${card.ariaLabel} is covered`);
  }
  const { scrollHeight: content, clientHeight: room } = document.querySelector(".felt");
  if (content > room + 1) found.push(`the felt scrolls: ${content} in ${room}`);
  const felt = document.querySelector(".felt").getBoundingClientRect();
  if (felt.width * felt.height < 0.8 * innerWidth * innerHeight) found.push("the game does not fill the window");
  return found;
}

for (const [turn, [size, options]] of Object.entries(SIZES).entries()) {
  browserTest(
    `both games fit ${size}`,
    async (test) => {
      const found = [];
      const check = async (stage) => {
        // Cards take their size from an observer, which runs just before a frame is painted.
        await test.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
        found.push(...(await test.page.evaluate(layoutProblems)).map((problem) => `${stage}: ${problem}`));
      };
      await visitSolitaireStages(test, check);
      await visitTableStages(test, check);
      assert.deepEqual(found, []);
    },
    { ...options, only: alternateSite(turn + 1), reducedMotion: "reduce" },
  );
}

for (const [turn, [width, text]] of [[320, "100%"], [360, "200%"], [1280, "200%"]].entries()) {
  browserTest(
    `no page scrolls sideways or cuts off a chart's label at ${width} px with text at ${text}`,
    async (test) => {
      const found = [];
      const check = async (stage) => {
        const problems = await test.page.evaluate((text) => {
          document.documentElement.style.fontSize = text;
          const labels = [...document.querySelectorAll(".chart text")];
          const cut = labels.filter((label) => label.getBBox().x < 0 || label.getBBox().x + label.getBBox().width > 484);
          return [...cut.map((label) => label.textContent), ...(document.documentElement.scrollWidth > innerWidth ? ["scrolls"] : [])];
        }, text);
        found.push(...problems.map((problem) => `${stage}: ${problem}`));
      };
      for (const visit of [visitSolitaireStages, visitTableStages, visitOtherPages]) await visit(test, check);
      assert.deepEqual(found, []);
    },
    { viewport: { width, height: 640 }, only: alternateSite(turn), reducedMotion: "reduce" },
  );
}

/** Runs in the page: lists each text that is under 11 px high or leaves its frame, and each target that is too small for a finger. */
function smallParts() {
  const found = [];
  const isShown = (part) => part.checkVisibility({ visibilityProperty: true }) && !part.closest(".visually-hidden, .typed");
  for (const part of [...document.querySelectorAll("#page *")].filter(isShown)) {
    const text = [...part.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data).join("").trim();
    // In a drawing, the font's size is in the drawing's own units.
    const scale = part.getScreenCTM ? Math.hypot(part.getScreenCTM().a, part.getScreenCTM().b) : 1;
    const size = parseFloat(getComputedStyle(part).fontSize) * scale;
    if (text && size < 10.95) found.push(`"${text.slice(0, 20)}" in ${part.tagName}.${part.getAttribute("class")} is ${size.toFixed(1)} px`);
    if (part.matches(".in-hand") && part.scrollWidth > part.clientWidth) found.push("the card to play is wider than its frame");
    const isInSentence = getComputedStyle(part).display === "inline" && part.parentElement.textContent.trim() !== part.textContent.trim();
    if (part.matches("a, button, summary") && !isInSentence && !part.closest("svg")) {
      const { width, height } = part.getBoundingClientRect();
      if (Math.min(width, height) < (part.matches(".spot") ? 43.9 : 23.9)) found.push(`the target "${part.textContent.slice(0, 20)}" is ${width} by ${height}`);
    }
  }
  return [...new Set(found)];
}

browserTest(
  "on a small phone every label can be read, and every target can be hit",
  async (test) => {
    const found = [];
    const check = async (stage) => {
      await test.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
      found.push(...(await test.page.evaluate(smallParts)).map((problem) => `${stage}: ${problem}`));
    };
    for (const visit of [visitSolitaireStages, visitTableStages, visitOtherPages]) await visit(test, check);
    assert.deepEqual(found, []);
  },
  { ...phone(), only: alternateSite(0), reducedMotion: "reduce" },
);
