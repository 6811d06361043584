// Links, forms and the back button. A file host has only one page, and loading it again would lose any
// unsaved games, so every other page is swapped in.

import { closest, notify } from "./dom.js";
import { ask, askForPage, fieldsOf, followedLink, isBusy, isSetback, parse, show, showRefusal, wentWell } from "./navigation.js";
import { isOutdated } from "./offline.js";

/**
 * Goes to another page.
 * @param {Parameters<typeof askForPage>} request
 */
async function open(...[address, body, control]) {
  const answer = await askForPage(address, body, control);
  if (!answer) return;
  if (!wentWell(answer) && (body || isSetback(answer))) return showRefusal(answer);
  const next = new URL(answer.address, location.href);
  // Between two pages is the moment to take up a new version, unless games are held only in this one.
  if (isOutdated() && !parse(answer).getElementById("saving")?.textContent) return location.assign(next);
  history.replaceState({ scroll: scrollY }, "");
  if (next.search !== location.search) history.pushState(null, "", next);
  show(answer, "opened");
  scrollTo(0, 0);
}

/** Shows the page that the address bar names, or the front page if that is no page. */
export async function openAddress() {
  let answer = await askForPage(location.href);
  if (answer && wentWell(answer) && !parse(answer).getElementById("page")) answer = await askForPage("?");
  if (!answer) return;
  show(answer, "opened");
  scrollTo(0, history.state?.scroll ?? 0);
}

/** @param {string} address */
async function download(address) {
  const answer = await ask(address);
  if (!answer.file) return showRefusal(answer);
  const link = document.createElement("a");
  [link.download, link.href] = [answer.file, URL.createObjectURL(new Blob([answer.text], { type: "application/json" }))];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  notify(`Your browser is downloading ${answer.file}.`);
}

export function installPages() {
  history.scrollRestoration = "manual";
  addEventListener("popstate", openAddress);

  document.addEventListener("click", (event) => {
    const link = followedLink(event, "a[href^='?']");
    if (!link) return;
    event.preventDefault();
    const address = link.getAttribute("href") ?? "";
    void (link.hasAttribute("download") ? download(address) : open(address, undefined, link));
  });

  document.addEventListener("submit", (event) => {
    const form = closest(event, "form[method=post]");
    if (event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
    event.preventDefault();
    if (!isBusy()) void open(form.action, fieldsOf(form, event.submitter), event.submitter);
  });
}
