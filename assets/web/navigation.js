// Sends requests, and swaps in the page that comes back.

import { closest, notify, say } from "./dom.js";
import { patch } from "./patch.js";

const SLOW_MILLISECONDS = 150;
/** The static site's answer to a request that needs data which it is still downloading. Nothing has been changed. */
export const NEEDS_COACH = 424;

/**
 * `address` is where any redirects led. Status 0 means that no answer came, and `text` then says why.
 * `file` is the name of a download.
 * @typedef {{status: number, address: string, text: string, file?: string}} Answer
 */

/**
 * Takes a request to the site, wherever that runs. One with a body is a POST. `unwanted` is aborted once
 * nobody waits for the answer.
 * @typedef {(address: string, body?: URLSearchParams | Blob, unwanted?: AbortSignal) => Promise<Answer>} Ask
 */

/**
 * How a request ended: with the page after a move or a hint, with another view of the same thing,
 * with a page elsewhere, or with a notice that says why it was not carried out.
 * @typedef {"played" | "shown" | "opened" | "refused"} Ending
 */

/** @type {Ask} */
export let ask;
/** @type {(ending: Ending) => void} */
let onEnding;
/** @type {AbortController | null} The request that the page waits for. */
let awaited = null;
let leaving = new AbortController();

/** A signal that is aborted when what is showing now gives way to the next page. */
export function untilNextPage() {
  return leaving.signal;
}

/** Whether a request is under way, so that the page is about to change. */
export function isBusy() {
  return awaited !== null;
}

/** @param {Answer} answer */
export function wentWell({ status }) {
  return status >= 200 && status < 300;
}

/** @param {Answer} answer Whether the same request may well succeed later. */
export function isSetback({ status }) {
  return status === 0 || status === NEEDS_COACH;
}

/** @param {Answer} answer */
export function parse({ text }) {
  return new DOMParser().parseFromString(text, "text/html");
}

/** @param {Answer} answer One that did not go well. The page stays, and says why. */
export function showRefusal(answer) {
  const next = parse(answer);
  if (next.getElementById("page")) say("saving", next.getElementById("saving")?.textContent ?? "");
  notify(next.getElementById("cause")?.textContent ?? answer.text);
  onEnding("refused");
}

/**
 * Puts an address in the bar, less any mark that the page before was out of date, which a reload must not repeat.
 * @param {string} address
 * @returns {boolean} Whether it had that mark.
 */
function setAddress(address) {
  const url = new URL(address, location.href);
  const fields = url.search.slice(1).split("&");
  url.search = fields.filter((field) => field !== "stale").join("&");
  try {
    if (url.href !== location.href) history.replaceState(history.state, "", url);
  } catch {
    // Safari allows only so many in a row, which a held arrow key can pass.
  }
  return fields.includes("stale");
}

/**
 * Puts an answer's page in place of this one, if it has one.
 * @param {Answer} answer
 * @param {Ending} ending
 */
export function show(answer, ending) {
  const next = parse(answer);
  const [old, page] = [document, next].map((each) => each.getElementById("page"));
  if (!old || !page) return showRefusal(answer);
  const isStale = setAddress(answer.address);
  leaving.abort();
  leaving = new AbortController();
  for (const id of /** @type {const} */ (["saving", "notice"])) say(id, next.getElementById(id)?.textContent ?? "");
  if (ending === "opened") old.replaceWith(page);
  else patch(old, page);
  if (document.title !== next.title) document.title = next.title;
  onEnding(isStale ? "refused" : ending);
}

/**
 * Asks for the next page.
 * @param {Parameters<Ask>[0]} address
 * @param {Parameters<Ask>[1]} [body]
 * @param {Element | null} [control] What was pressed, which shows that it waits if the answer is slow.
 * @returns {Promise<Answer | null>} Null if another page has been asked for since.
 */
export async function askForPage(address, body, control) {
  awaited?.abort();
  const { signal } = (awaited = new AbortController());
  const timer = setTimeout(() => control?.classList.add("waiting"), SLOW_MILLISECONDS);
  const answer = await ask(address, body, signal);
  clearTimeout(timer);
  control?.classList.remove("waiting");
  if (signal.aborted) return null;
  awaited = null;
  return answer;
}

/**
 * A second request while one is under way is dropped: it was meant for the page that is leaving.
 * @param {Parameters<typeof askForPage>} request
 */
export async function visit(...[address, body, control]) {
  const answer = isBusy() ? null : await askForPage(address, body, control);
  if (!answer) return;
  if (wentWell(answer)) show(answer, body ? "played" : "shown");
  else showRefusal(answer);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button The one that sent it.
 */
export function fieldsOf(form, button) {
  const fields = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  if (button instanceof HTMLButtonElement && button.name) fields.set(button.name, button.value);
  return fields;
}

/**
 * @param {MouseEvent} event
 * @param {string} selector
 * @returns {HTMLAnchorElement | SVGAElement | null} The link that a click follows in this tab, if it matches.
 */
export function followedLink(event, selector) {
  const link = closest(event, selector);
  const isPlain = !(event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey);
  return isPlain && (link instanceof HTMLAnchorElement || link instanceof SVGAElement) ? link : null;
}

/**
 * @param {Ask} site
 * @param {(ending: Ending) => void} listener Is told of the end of each request.
 */
export function installNavigation(site, listener) {
  [ask, onEnding] = [site, listener];

  document.addEventListener("submit", (event) => {
    const form = closest(event, "form[data-swap]");
    if (event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
    event.preventDefault();
    void visit(form.action, fieldsOf(form, event.submitter), event.submitter ?? form.querySelector("#entry"));
  });

  document.addEventListener("click", (event) => {
    const address = followedLink(event, "a[data-swap]")?.getAttribute("href");
    if (!address) return;
    event.preventDefault();
    void visit(address);
  });

  // A page that the back button brings out of memory may show a game that has moved on.
  addEventListener("pageshow", (event) => {
    if (event.persisted) void visit(location.href);
  });
}
