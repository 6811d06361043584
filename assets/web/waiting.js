// The parts of a page that are asked for again and again: until they are ready, or all is well.

import { pause, say } from "./dom.js";
import { ask, isBusy, isSetback, parse, show, showRefusal, wentWell } from "./navigation.js";

const POLL_MILLISECONDS = 200;
const RETRY_MILLISECONDS = 2000;

/** @type {WeakMap<Element, Promise<void>>} */
const underWay = new WeakMap();

/**
 * Asking keeps the coach at work, so nothing is asked for a page that is being left.
 * @param {Element} part
 * @param {string} address
 * @returns {Promise<import("./navigation.js").Answer | null>} Null once the part has gone.
 */
async function askFor(part, address) {
  while (isBusy()) await pause(POLL_MILLISECONDS);
  const answer = part.isConnected ? await ask(address) : null;
  return part.isConnected ? answer : null;
}

/**
 * Fills a part with an answer. One of markup may be filled many times, as the work goes on.
 * @param {Element} part
 * @param {import("./navigation.js").Answer} answer
 */
function fill(part, answer) {
  if (!part.hasAttribute("data-markup")) {
    if (answer.status !== 202) part.textContent = wentWell(answer) ? answer.text : part.getAttribute("data-failing");
  } else if (wentWell(answer)) {
    const { body } = parse(answer);
    if (body.textContent !== part.textContent) part.replaceChildren(...body.childNodes);
  }
}

/** @param {Element} part One whose content takes the site a moment. */
async function load(part) {
  for (let answer; (answer = await askFor(part, part.getAttribute("data-load") ?? "")); ) {
    const isWorking = answer.status === 202;
    fill(part, answer);
    if (!isWorking && !isSetback(answer)) return;
    await pause(isWorking ? POLL_MILLISECONDS : RETRY_MILLISECONDS);
  }
}

/** @param {Element} panel One that shows progress until the page is ready. No failure stops the asking. */
async function poll(panel) {
  const address = location.href;
  for (let answer; (answer = await askFor(panel, address)); ) {
    const progress = parse(answer).querySelector("[data-poll] progress");
    if (progress) {
      panel.querySelector("progress")?.replaceWith(progress);
      say("notice", "");
    } else if (!wentWell(answer)) {
      showRefusal(answer);
    } else if (!isBusy()) {
      return show(answer, "shown");
    }
    await pause(progress ? POLL_MILLISECONDS : RETRY_MILLISECONDS);
  }
}

/** Starts on those that are new. */
export function loadSlowParts() {
  for (const part of document.querySelectorAll("[data-load], [data-poll]")) {
    if (!underWay.has(part)) underWay.set(part, part.hasAttribute("data-load") ? load(part) : poll(part));
  }
}

/**
 * @param {Element} part
 * @param {number} patience How many milliseconds to wait for it at most.
 */
export async function loaded(part, patience) {
  await Promise.race([underWay.get(part), pause(patience)]);
}

/** Takes the notice about saving down, or brings it up to date, while the page stays open. */
async function checkSaving() {
  const notice = document.getElementById("saving");
  if (!notice?.textContent || document.hidden) return;
  const answer = await ask(notice.dataset.address ?? "");
  if (wentWell(answer)) say("saving", answer.text);
}

export function installWaiting() {
  loadSlowParts();
  setInterval(checkSaving, RETRY_MILLISECONDS);
}
