// Makes the Play button of a start page, and its warnings, follow the deal number and the bots that are chosen.

import { closest } from "./dom.js";
import { formFields, parseHtml, send } from "./navigation.js";
import { patch } from "./patch.js";

/** @param {HTMLFormElement} form */
async function updateOffer(form) {
  const offer = document.getElementById("offer");
  const fields = formFields(form, null);
  const query = String(fields);
  // A field that holds no deal number gets the plain offer. Play then says what is wrong.
  if (!form.querySelector("input[name=deal]:valid")) fields.delete("deal");
  const address = new URL(offer?.dataset.address ?? "", location.href);
  for (const [name, value] of fields) address.searchParams.set(name, value);
  const next = parseHtml(await send(address.href)).getElementById("offer");
  const isStillWanted = offer?.isConnected && query === String(formFields(form, null));
  if (next && isStillWanted) patch(offer, next);
}

export function installOffer() {
  document.addEventListener("input", (event) => {
    const form = closest(event, "form.start");
    if (form instanceof HTMLFormElement) void updateOffer(form);
  });
}
