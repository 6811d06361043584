// Keys, chips and previews. Each only works something that the server put on the page.

/**
 * @param {Event} event
 * @param {string} selector
 * @returns {Element | null} The nearest match around the event's target.
 */
function closest(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/** @param {string | null | undefined} spot Whose totals to show, if any. */
function preview(spot) {
  for (const total of document.querySelectorAll("[data-preview]")) {
    total.toggleAttribute("hidden", total.getAttribute("data-preview") !== spot);
  }
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // A key that is held down must not go on to make the next move too.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const field = document.querySelector("[data-digits]");
  if (/^\d$/.test(event.key) && field instanceof HTMLInputElement && document.activeElement !== field) {
    field.value = "";
    field.focus();
  }
  const pressed = [...document.querySelectorAll("[data-key]")].find(
    (control) => control.getAttribute("data-key")?.toLowerCase() === event.key.toLowerCase() && control.checkVisibility(),
  );
  if (pressed instanceof HTMLElement) {
    event.preventDefault();
    if (!event.repeat || pressed instanceof HTMLAnchorElement) pressed.click();
  }
}

/**
 * The first chip replaces the bet on offer, and later ones add to it. A chip of 0 clears it.
 * @param {number} chips
 */
function addChips(chips) {
  const bet = document.getElementById("bet");
  if (!(bet instanceof HTMLInputElement)) return;
  const before = bet.hasAttribute("data-touched") ? Number(bet.value) : 0;
  bet.value = chips === 0 ? "" : String(Math.min(before + chips, Number(bet.max)));
  bet.setAttribute("data-touched", "");
}

/** @param {(text: string) => void} notify Shows a message. */
export function installControls(notify) {
  document.addEventListener("keydown", pressKey);

  document.addEventListener("click", (event) => {
    // The answer to a first click can arrive before the second, which would then make another move.
    if (event.detail > 1 && closest(event, "form button")) event.preventDefault();
    const chip = closest(event, "[data-chips]");
    if (chip) addChips(Number(chip.getAttribute("data-chips")));
    const copy = closest(event, "[data-copy]");
    if (copy) {
      const text = `${copy.getAttribute("data-copy")} ${new URL(copy.getAttribute("data-link") ?? "", location.href)}`;
      navigator.clipboard.writeText(text).then(
        () => notify(`Copied: ${text}`),
        () => notify(`Copy this: ${text}`),
      );
    }
  });

  /** @param {Event} event */
  const pointAt = (event) => preview(closest(event, "[data-spot]")?.getAttribute("data-spot"));
  document.addEventListener("pointerover", pointAt);
  document.addEventListener("focusin", (event) => {
    if (closest(event, ":focus-visible")) pointAt(event);
  });
  document.addEventListener("input", (event) => {
    const field = closest(event, "[data-names-button]");
    if (field instanceof HTMLInputElement) preview(field.value);
  });

  document.addEventListener(
    "submit",
    (event) => {
      const field = closest(event, "form")?.querySelector("[data-names-button]");
      if (field instanceof HTMLInputElement && !document.querySelector(`[data-spot="${Number(field.value)}"]`)) {
        event.preventDefault();
        notify(`“${field.value}” is not a free spot.`);
        field.select();
      }
    },
    { capture: true },
  );
}
