// Sends requests, and swaps in the page that comes back.

import { closest, notify, say } from "./dom.js";

const POLL_MILLISECONDS = 200;
const RETRY_MILLISECONDS = 2000;

/**
 * How a request ended: with the page after a move or a hint, with another page, or with a notice
 * that says why it was not carried out.
 * @typedef {"played" | "shown" | "refused"} Ending
 */

/** @type {(ending: Ending) => void} */
let onEnding = () => {};
let busy = false;

/** Whether a request is under way, so that the page is about to change. */
export function isBusy() {
  return busy;
}

/** What to say when the server does not answer. Only a server that was saving has the game safe. */
function stopped() {
  const fate = document.getElementById("saving")?.textContent
    ? "It was not saving games, so the latest moves may be gone."
    : "Every move that you see here is saved.";
  return `The server is not answering. Start it again with “blackjack web”, then try once more. ${fate}`;
}

/**
 * @param {string} address
 * @param {RequestInit} [request]
 * @returns {Promise<{response: Response, text: string} | null>} Null if no answer came.
 */
async function ask(address, request) {
  try {
    const response = await fetch(address, request);
    return { response, text: await response.text() };
  } catch {
    return null;
  }
}

/**
 * Shows an answer: its page, or else why there is none.
 * @param {Awaited<ReturnType<typeof ask>>} answer
 * @returns {boolean} Whether all went as asked.
 */
function show(answer) {
  if (!answer) {
    notify(stopped());
    return false;
  }
  const next = new DOMParser().parseFromString(answer.text, "text/html");
  const page = next.getElementById("page");
  if (page) say("saving", next.getElementById("saving")?.textContent ?? "");
  if (!answer.response.ok || !page) {
    notify(next.getElementById("cause")?.textContent ?? answer.text);
    return false;
  }
  say("notice", next.getElementById("notice")?.textContent ?? "");
  document.getElementById("page")?.replaceWith(page);
  document.title = next.title;
  const url = new URL(answer.response.url);
  const stale = url.searchParams.has("stale");
  url.searchParams.delete("stale");
  history.replaceState(null, "", url);
  loadSlowParts();
  return !stale;
}

/**
 * A second request while one is under way is dropped: it was meant for the page that is leaving.
 * @param {string} address
 * @param {BodyInit} [body] What to post.
 * @param {Element | null} [control] What was pressed, which shows that it waits if the answer is slow.
 */
export async function visit(address, body, control) {
  if (busy) return;
  busy = true;
  control?.classList.add("waiting");
  const answer = await ask(address, body ? { method: "POST", body } : {});
  control?.classList.remove("waiting");
  busy = false;
  const wentWell = show(answer);
  onEnding(!wentWell ? "refused" : body ? "played" : "shown");
}

/** @param {Element} part One whose text takes the server a moment. */
async function load(part) {
  if (!part.isConnected) return;
  const answer = await ask(part.getAttribute("data-load") ?? "");
  if (!answer) setTimeout(load, RETRY_MILLISECONDS, part);
  else if (answer.response.status === 202) setTimeout(load, POLL_MILLISECONDS, part);
  else part.textContent = answer.response.ok ? answer.text : "?";
}

/** @param {Element} waiting A panel that shows progress until the page is ready. No failure stops the asking. */
async function poll(waiting) {
  const answer = await ask(location.href);
  if (!waiting.isConnected) return;
  const progress = new DOMParser().parseFromString(answer?.text ?? "", "text/html").querySelector("[data-poll] progress");
  if (progress) {
    waiting.querySelector("progress")?.replaceWith(progress);
    say("notice", "");
    setTimeout(poll, POLL_MILLISECONDS, waiting);
  } else if (show(answer)) {
    onEnding("shown");
  } else {
    setTimeout(poll, RETRY_MILLISECONDS, waiting);
  }
}

function loadSlowParts() {
  document.querySelectorAll("[data-load]").forEach(load);
  document.querySelectorAll("[data-poll]").forEach(poll);
}

/** Takes the notice about saving down, or brings it up to date, while the page stays open. */
async function checkSaving() {
  const notice = document.getElementById("saving");
  if (!notice?.textContent || document.hidden) return;
  const answer = await ask(notice.dataset.address ?? "");
  if (answer?.response.ok) say("saving", answer.text);
}

/** @param {(ending: Ending) => void} listener Is told of the end of each request. */
export function installNavigation(listener) {
  onEnding = listener;

  document.addEventListener("submit", (event) => {
    const form = closest(event, "form[data-swap]");
    if (event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
    event.preventDefault();
    const fields = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    const button = event.submitter;
    if (button instanceof HTMLButtonElement && button.name) fields.set(button.name, button.value);
    void visit(form.action, fields, button ?? form.querySelector("#entry"));
  });

  document.addEventListener("click", (event) => {
    const address = closest(event, "a[data-swap]")?.getAttribute("href");
    if (!address || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    void visit(address);
  });

  // A page that the back button brings out of memory may show a game that has moved on.
  addEventListener("pageshow", (event) => {
    if (event.persisted) void visit(location.href);
  });

  loadSlowParts();
  setInterval(checkSaving, RETRY_MILLISECONDS);
}
