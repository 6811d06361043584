// The parts of a page that are requested repeatedly: slow content, progress bars and the notice about saving.

import { setText, sleep } from "./dom.js";
import { canRetry, isBusy, isSuccess, parseHtml, send, showError, showPage } from "./navigation.js";

const POLL_MILLISECONDS = 200;
const RETRY_MILLISECONDS = 2000;
const STILL_WORKING = 202;

/** @type {WeakMap<Element, Promise<void>>} */
const loading = new WeakMap();

/**
 * Requests a part's content. It waits while the page is changing, because a request keeps the coach busy.
 * @param {Element} part
 * @param {string} address
 * @returns {Promise<import("./navigation.js").Reply | null>} Null once the part has left the page.
 */
async function requestForPart(part, address) {
  while (isBusy()) await sleep(POLL_MILLISECONDS);
  const reply = part.isConnected ? await send(address) : null;
  return part.isConnected ? reply : null;
}

/**
 * Fills a part with a reply's text or markup. Markup is shown even while the site is still working.
 * @param {Element} part
 * @param {import("./navigation.js").Reply} reply
 */
function fillPart(part, reply) {
  if (!part.hasAttribute("data-markup")) {
    if (reply.status !== STILL_WORKING) part.textContent = isSuccess(reply) ? reply.text : part.getAttribute("data-failing");
  } else if (isSuccess(reply)) {
    const { body } = parseHtml(reply);
    if (body.textContent !== part.textContent) part.replaceChildren(...body.childNodes);
  }
}

/** @param {Element} part A part to request and fill until its content is complete. */
async function loadPart(part) {
  while (true) {
    const reply = await requestForPart(part, part.getAttribute("data-load") ?? "");
    if (!reply) return;
    const isWorking = reply.status === STILL_WORKING;
    fillPart(part, reply);
    if (!isWorking && !canRetry(reply)) return;
    await sleep(isWorking ? POLL_MILLISECONDS : RETRY_MILLISECONDS);
  }
}

/** @param {Element} panel A progress bar to update, even after errors, until the finished page replaces it. */
async function pollProgress(panel) {
  const address = location.href;
  while (true) {
    const reply = await requestForPart(panel, address);
    if (!reply) return;
    const progress = parseHtml(reply).querySelector("[data-poll] progress");
    if (progress) {
      panel.querySelector("progress")?.replaceWith(progress);
      setText("notice", "");
    } else if (!isSuccess(reply)) {
      showError(reply);
    } else if (!isBusy()) {
      return showPage(reply, "shown");
    }
    await sleep(progress ? POLL_MILLISECONDS : RETRY_MILLISECONDS);
  }
}

/** Starts to load each slow part of the page that is not loading yet. */
export function loadSlowParts() {
  for (const part of document.querySelectorAll("[data-load], [data-poll]")) {
    if (!loading.has(part)) loading.set(part, part.hasAttribute("data-load") ? loadPart(part) : pollProgress(part));
  }
}

/**
 * @param {Element} part
 * @param {number} timeout In milliseconds.
 */
export async function waitForLoad(part, timeout) {
  await Promise.race([loading.get(part), sleep(timeout)]);
}

/** Updates or removes the notice that games are not being saved. */
async function refreshSavingNotice() {
  const notice = document.getElementById("saving");
  if (!notice?.textContent || document.hidden) return;
  const reply = await send(notice.dataset.address ?? "");
  if (!isSuccess(reply)) return;
  // The "Not saved" button shows the warning as a notice, which must not outlast it.
  if (!reply.text && document.getElementById("notice")?.textContent === notice.textContent) setText("notice", "");
  setText("saving", reply.text);
}

/** Starts to load the slow parts, and to refresh the notice about saving. */
export function installWaiting() {
  loadSlowParts();
  setInterval(refreshSavingNotice, RETRY_MILLISECONDS);
}
