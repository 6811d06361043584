// Sends requests, and swaps in the page that comes back.

import { closest, notify, say } from "./dom.js";
import { patch } from "./patch.js";

const SLOW_MILLISECONDS = 150;

/**
 * `address` is where any redirects led. Status 0 means that no answer came, and `text` then says why.
 * @typedef {{status: number, address: string, text: string}} Answer
 */

/**
 * Takes a request to the site, wherever that runs. One with a body is a POST.
 * @typedef {(address: string, body?: URLSearchParams | Blob) => Promise<Answer>} Ask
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
/** @type {Promise<Answer> | null} The request that the page waits for. */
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
 * Puts an answer's page in place of this one, if it has one.
 * @param {Answer} answer
 * @param {Ending} ending
 */
export function show(answer, ending) {
  const next = parse(answer);
  const [old, page] = [document, next].map((each) => each.getElementById("page"));
  if (!old || !page) return showRefusal(answer);
  // A reload must not say again that the page was out of date.
  const url = new URL(answer.address, location.href);
  const fields = url.search.slice(1).split("&");
  url.search = fields.filter((field) => field !== "stale").join("&");
  if (url.href !== location.href) history.replaceState(history.state, "", url);

  leaving.abort();
  leaving = new AbortController();
  for (const id of /** @type {const} */ (["saving", "notice"])) say(id, next.getElementById(id)?.textContent ?? "");
  if (ending === "opened") old.replaceWith(page);
  else patch(old, page);
  if (document.title !== next.title) document.title = next.title;
  onEnding(fields.includes("stale") ? "refused" : ending);
}

/**
 * Asks for the next page.
 * @param {Parameters<Ask>[0]} address
 * @param {Parameters<Ask>[1]} [body]
 * @param {Element | null} [control] What was pressed, which shows that it waits if the answer is slow.
 * @returns {Promise<Answer | null>} Null if another page has been asked for since.
 */
export async function askForPage(address, body, control) {
  const request = (awaited = ask(address, body));
  const timer = setTimeout(() => control?.classList.add("waiting"), SLOW_MILLISECONDS);
  const answer = await request;
  clearTimeout(timer);
  control?.classList.remove("waiting");
  if (awaited !== request) return null;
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
