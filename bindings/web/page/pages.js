// Links, forms and the back button. A file host has only one page, and loading it again would lose any
// unsaved games, so every other page is swapped in.

import { closest, notify } from "./dom.js";
import { canRetry, followedLink, formFields, isBusy, isSuccess, parseHtml, requestPage, send, showError, showPage } from "./navigation.js";
import { isOutdated } from "./offline.js";

/**
 * Goes to another page, and adds it to the browser's history.
 * @param {Parameters<typeof requestPage>} request
 */
async function openPage(...[address, body, control]) {
  const reply = await requestPage(address, body, control);
  if (!reply) return;
  if (!isSuccess(reply) && (body || canRetry(reply))) return showError(reply);
  const next = new URL(reply.address, location.href);
  // Load a new version between two pages, unless that would lose unsaved games.
  if (isOutdated() && !parseHtml(reply).getElementById("saving")?.textContent) return location.assign(next);
  history.replaceState({ scroll: scrollY }, "");
  if (next.search !== location.search) history.pushState(null, "", next);
  showPage(reply, "opened");
  scrollTo(0, 0);
}

/** Shows the page that the address bar names, or the front page if that is not a page. */
export async function openAddress() {
  // A link to a part of the page, such as "#table", also brings the browser here. That part is no page's address.
  const { hash, href } = location;
  let reply = await requestPage(href.split("#")[0]);
  if (reply && isSuccess(reply) && !parseHtml(reply).getElementById("page")) reply = await requestPage("?");
  if (!reply) return;
  showPage(reply, "opened");
  scrollTo(0, history.state?.scroll ?? 0);
  if (!history.state) document.getElementById(hash.slice(1))?.scrollIntoView();
}

/** @param {string} address */
async function downloadFile(address) {
  const reply = await send(address);
  if (!reply.file) return showError(reply);
  const link = document.createElement("a");
  link.download = reply.file;
  link.href = URL.createObjectURL(new Blob([reply.text], { type: "application/json" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  notify(`Your browser is downloading ${reply.file}.`);
}

/** Swaps in pages for links, forms and the back button. */
export function installPages() {
  history.scrollRestoration = "manual";
  addEventListener("popstate", openAddress);

  document.addEventListener("click", (event) => {
    const link = followedLink(event, "a[href^='?']");
    if (!link) return;
    event.preventDefault();
    const address = link.getAttribute("href") ?? "";
    if (link.hasAttribute("download")) void downloadFile(address);
    else void openPage(address, undefined, link);
  });

  document.addEventListener("submit", (event) => {
    const form = closest(event, "form[method=post]");
    if (event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
    event.preventDefault();
    if (!isBusy()) void openPage(form.action, formFields(form, event.submitter), event.submitter);
  });
}
