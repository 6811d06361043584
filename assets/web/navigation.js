// Sends requests, and swaps in the page that comes back.

import { closest, setText } from "./dom.js";
import { notify } from "./notice.js";
import { patch } from "./patch.js";

const SLOW_MILLISECONDS = 150;
const ADDRESS_RETRY_MILLISECONDS = 1000;
/** The status for a request that needs the coach's data, which is still downloading. Nothing was changed. */
export const NEEDS_COACH = 424;

/**
 * `address` is where any redirects led. Status 0 means that no reply came, and `text` then says why.
 * `file` is the name of a download.
 * @typedef {{status: number, address: string, text: string, file?: string}} Reply
 */

/**
 * Sends a request to the server or the worker. A request with a body is a POST. `signal` is aborted once
 * nobody waits for the reply.
 * @typedef {(address: string, body?: URLSearchParams | Blob, signal?: AbortSignal) => Promise<Reply>} Send
 */

/**
 * How a request ended: a move or a hint was "played", another view of the same thing was "shown",
 * another page was "opened", or the request was "refused" with a notice.
 * @typedef {"played" | "shown" | "opened" | "refused"} Outcome
 */

/** @type {Send} */
export let send;
/** @type {(outcome: Outcome) => void} */
let onOutcome;
/** @type {AbortController | null} The request that the page waits for. */
let pendingRequest = null;
let pageChange = new AbortController();
let addressTimer = 0;

/** A signal that is aborted when the next page replaces the current one. */
export function pageChangeSignal() {
  return pageChange.signal;
}

/** Whether a request is under way, so that the page is about to change. */
export function isBusy() {
  return pendingRequest !== null;
}

/** @param {Reply} reply */
export function isSuccess({ status }) {
  return status >= 200 && status < 300;
}

/**
 * Whether the request failed for a reason that may go away: no reply, or no coach yet.
 * @param {Reply} reply
 */
export function canRetry({ status }) {
  return status === 0 || status === NEEDS_COACH;
}

/** @param {Reply} reply */
export function parseHtml({ text }) {
  return new DOMParser().parseFromString(text, "text/html");
}

/** @param {Reply} reply A failed reply, whose cause is shown as a notice on the current page. */
export function showError(reply) {
  const next = parseHtml(reply);
  if (next.getElementById("page")) setText("saving", next.getElementById("saving")?.textContent ?? "");
  notify(next.getElementById("cause")?.textContent ?? reply.text);
  onOutcome("refused");
}

/**
 * Puts an address in the address bar, without its "stale" field, which a reload must not repeat.
 * @param {string} address
 * @returns {boolean} Whether it had that field, which means that the previous page was out of date.
 */
function setAddress(address) {
  const url = new URL(address, location.href);
  const fields = url.search.slice(1).split("&");
  url.search = fields.filter((field) => field !== "stale").join("&");
  clearTimeout(addressTimer);
  try {
    if (url.href !== location.href) history.replaceState(history.state, "", url);
  } catch {
    // Safari limits how often the address may change, and a held arrow key can pass that limit.
    addressTimer = setTimeout(() => setAddress(url.href), ADDRESS_RETRY_MILLISECONDS);
  }
  return fields.includes("stale");
}

/**
 * Replaces the current page with the reply's. A reply without a page is shown as an error.
 * @param {Reply} reply
 * @param {Outcome} outcome
 */
export function showPage(reply, outcome) {
  const next = parseHtml(reply);
  const old = document.getElementById("page");
  const page = next.getElementById("page");
  if (!old || !page) return showError(reply);
  const isStale = setAddress(reply.address);
  pageChange.abort();
  pageChange = new AbortController();
  for (const id of /** @type {const} */ (["saving", "notice"])) setText(id, next.getElementById(id)?.textContent ?? "");
  if (outcome === "opened") old.replaceWith(page);
  else patch(old, page);
  if (document.title !== next.title) document.title = next.title;
  onOutcome(isStale ? "refused" : outcome);
}

/**
 * Requests the next page, and abandons any earlier request.
 * @param {string} address
 * @param {URLSearchParams | Blob} [body]
 * @param {Element | null} [control] The pressed control, which is marked at once, and again if the reply is slow.
 * @returns {Promise<Reply | null>} Null if another page was requested meanwhile.
 */
export async function requestPage(address, body, control) {
  pendingRequest?.abort();
  pendingRequest = new AbortController();
  const { signal } = pendingRequest;
  control?.classList.add("pressed");
  const timer = setTimeout(() => control?.classList.add("waiting"), SLOW_MILLISECONDS);
  const reply = await send(address, body, signal);
  clearTimeout(timer);
  control?.classList.remove("pressed", "waiting");
  if (signal.aborted) return null;
  pendingRequest = null;
  return reply;
}

/**
 * Sends a request and shows its reply. Does nothing while another is under way, since the page is about to change.
 * @param {Parameters<typeof requestPage>} request
 */
export async function updatePage(...[address, body, control]) {
  if (isBusy()) return;
  const reply = await requestPage(address, body, control);
  if (!reply) return;
  if (isSuccess(reply)) showPage(reply, body ? "played" : "shown");
  else showError(reply);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button The button that submitted the form.
 */
export function formFields(form, button) {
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
 * Swaps in pages for the links and forms with `data-swap`.
 * @param {Send} sender
 * @param {(outcome: Outcome) => void} listener Called at the end of each request.
 */
export function installNavigation(sender, listener) {
  send = sender;
  onOutcome = listener;

  document.addEventListener("submit", (event) => {
    const form = closest(event, "form[data-swap]");
    if (event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
    event.preventDefault();
    void updatePage(form.action, formFields(form, event.submitter), event.submitter ?? form.querySelector("#entry"));
  });

  document.addEventListener("click", (event) => {
    const link = followedLink(event, "a[data-swap]");
    const address = link?.getAttribute("href");
    if (!address) return;
    event.preventDefault();
    void updatePage(address, undefined, link);
  });

  // A page that the back button restores from memory may be out of date.
  addEventListener("pageshow", (event) => {
    if (event.persisted) void updatePage(location.href);
  });
}
