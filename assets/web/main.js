// Sends moves and swaps in the page that comes back. The server draws everything and knows every rule.

import { installControls } from "./controls.js";
import { playBack } from "./playback.js";

/** What to say when the server does not answer. Only a server that was saving has the game safe. */
function stopped() {
  const fate = document.getElementById("saving")?.textContent
    ? "It was not saving games, so the latest moves may be gone."
    : "Every move that you see here is saved.";
  return `The server is not answering. Start it again with “blackjack web”, then try once more. ${fate}`;
}

/** Whether a request is under way. A second one meanwhile is dropped. */
let busy = false;

/**
 * @param {"notice" | "saving" | "announcer"} id
 * @param {string} text
 */
function say(id, text) {
  document.getElementById(id)?.replaceChildren(...(text ? [text] : []));
}

/**
 * Puts the focus back after a swap, so that the keyboard never has to start from the top.
 * @param {string} id The element that had it.
 */
function restoreFocus(id) {
  const candidates = [document.getElementById(id), ...document.querySelectorAll("[data-focus]")];
  const target = candidates.find((element) => element?.checkVisibility());
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

/** @param {Element} part One whose text takes the server a moment. */
async function load(part) {
  try {
    const response = await fetch(part.getAttribute("data-load") ?? "");
    if (response.status !== 202) part.replaceChildren(response.ok ? await response.text() : "?");
    else if (part.isConnected) setTimeout(load, 200, part);
  } catch {
    say("notice", stopped());
  }
}

/** Takes the notice about saving down, or brings it up to date, while the page stays open. */
async function checkSaving() {
  const notice = document.getElementById("saving");
  if (!notice?.textContent || document.hidden) return;
  const response = await fetch(notice.dataset.address ?? "").catch(() => null);
  const text = response?.ok ? await response.text() : notice.textContent;
  if (text !== notice.textContent) say("saving", text);
}

function loadSlowParts() {
  for (const part of document.querySelectorAll("[data-load]")) void load(part);
  if (document.querySelector("[data-poll]")) setTimeout(() => visit(location.href), 200);
}

/**
 * @param {Document} page
 * @param {string} address
 */
async function show(page, address) {
  // Enter on a hint button should go on to the game, not ask again.
  const focused = document.activeElement?.id === "hint" ? "" : (document.activeElement?.id ?? "");
  document.querySelector("main")?.replaceWith(page.querySelector("main") ?? "");
  document.title = page.title;
  say("notice", page.getElementById("notice")?.textContent ?? "");
  say("saving", page.getElementById("saving")?.textContent ?? "");
  const url = new URL(address);
  url.searchParams.delete("stale");
  history.replaceState(null, "", url);
  loadSlowParts();

  const finished = playBack();
  restoreFocus(focused);
  if (await finished) restoreFocus("");
  say("announcer", document.querySelector("[data-announce]")?.textContent ?? "");
}

/**
 * @param {string} address
 * @param {RequestInit} [request]
 */
async function visit(address, request) {
  if (busy) return;
  busy = true;
  try {
    const response = await fetch(address, request);
    const text = await response.text();
    const page = new DOMParser().parseFromString(text, "text/html");
    if (response.ok) void show(page, response.url);
    else say("notice", page.getElementById("cause")?.textContent ?? text);
  } catch {
    say("notice", stopped());
  } finally {
    busy = false;
  }
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement) || !form.hasAttribute("data-swap")) return;
  event.preventDefault();
  const fields = [...new FormData(form, event.submitter)].map(([name, value]) => [name, String(value)]);
  void visit(form.action, { method: "POST", body: new URLSearchParams(fields) });
});

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[data-swap]");
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  void visit(link.href);
});

document.addEventListener("change", (event) => {
  const input = event.target;
  if (!(input instanceof HTMLInputElement && input.dataset.upload && input.files?.length)) return;
  say("notice", "Importing…");
  void visit(input.dataset.upload, { method: "POST", body: input.files[0] }).then(() => (input.value = ""));
});

// A page that the back button brings out of memory may show a game that has moved on.
addEventListener("pageshow", (event) => {
  if (event.persisted) void visit(location.href);
});

installControls((text) => say("notice", text));
loadSlowParts();
setInterval(checkSaving, 2000);
