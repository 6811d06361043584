// Turns the page into the next one by changing only what differs. Laying all of it out afresh would take a
// slow phone several times as long.

/** What holds more than its markup says, such as typing, an animation or a timer, and so is never reused. */
const STATEFUL = "input:not([type=hidden], dialog *), dialog[open], .fresh, [aria-disabled], [data-load], [data-poll]";
const SPENT = "data-spent";
/** A style is the script's own, and losing `tabindex` would drop the focus and lay out a half-changed page. */
const KEPT = ["style", "tabindex"];

/**
 * @param {Element} old
 * @param {Element} next
 */
function patchAttributes(old, next) {
  for (const name of old.getAttributeNames()) {
    if (!next.hasAttribute(name) && !KEPT.includes(name)) old.removeAttribute(name);
  }
  for (const name of next.getAttributeNames()) {
    const value = next.getAttribute(name) ?? "";
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/**
 * @param {ChildNode} old
 * @param {ChildNode} next
 */
function patchNode(old, next) {
  if (old.isEqualNode(next)) return;
  const areAlike = old instanceof Element && next instanceof Element && old.tagName === next.tagName && old.id === next.id;
  if (!areAlike || old.hasAttribute(SPENT)) return old.replaceWith(next);
  patchAttributes(old, next);
  const [olds, nexts] = [[...old.childNodes], [...next.childNodes]];
  olds.forEach((child, index) => (index < nexts.length ? patchNode(child, nexts[index]) : child.remove()));
  if (nexts.length > olds.length) old.append(...nexts.slice(olds.length));
}

/**
 * @param {Element} old
 * @param {Element} next It is used up.
 */
export function patch(old, next) {
  // The mark also makes each part around it differ, so that none of them is passed over.
  for (const part of old.querySelectorAll(STATEFUL)) part.setAttribute(SPENT, "");
  patchNode(old, next);
}
