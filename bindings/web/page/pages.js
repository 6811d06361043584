// Links, forms and the back button. A file host has only one page, and loading it again would lose any
// unsaved games, so every other page is swapped in.

import { saveFile } from "./backup.js";
import { closest } from "./dom.js";
import { canRetry, followedLink, formFields, isBusy, isSuccess, parseHtml, requestPage, showError, showPage } from "./navigation.js";
import { notify } from "./notice.js";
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
  try {
    history.replaceState({ scroll: scrollY }, "");
    if (next.search !== location.search) history.pushState(null, "", next);
  } catch {
    // Safari limits how often the address may change. The page then opens without an entry for the back button.
  }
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

/** @param {HTMLFormElement} form A form with a friend's link, or with a whole message that ends in one. */
function openPastedLink(form) {
  const query = formFields(form, null).get("link")?.match(/\?(deal|game)=\S+/);
  if (query) void openPage(query[0]);
  else notify("That is not a link to a deal. Copy your friend’s whole message, and paste it here.");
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
    if (link.hasAttribute("download")) void saveFile(address);
    else void openPage(address, undefined, link);
  });

  document.addEventListener("submit", (event) => {
    const form = closest(event, "form[method=post], #pasted-link");
    if (event.defaultPrevented || !(form instanceof HTMLFormElement)) return;
    event.preventDefault();
    if (form.id === "pasted-link") openPastedLink(form);
    else if (!isBusy()) void openPage(form.action, formFields(form, event.submitter), event.submitter);
  });
}
