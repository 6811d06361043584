// Turns the page into the next one by changing only what differs. Laying all of it out again would take a
// slow phone several times as long.

/** Elements with state beyond their markup, such as typing, an animation or a timer. They are never reused. */
const STATEFUL = "input:not([type=hidden], dialog *), dialog[open], .fresh, [aria-disabled], [data-load], [data-poll]";
const MUST_REPLACE = "data-spent";
/** The script sets `style`, and the person `open`. Losing `tabindex` would drop the focus and lay out a half-changed page. */
const NEVER_REMOVED = ["style", "open", "tabindex"];

/**
 * Gives `old` the attributes of `next`.
 * @param {Element} old
 * @param {Element} next
 */
function patchAttributes(old, next) {
  for (const name of old.getAttributeNames()) {
    if (!next.hasAttribute(name) && !NEVER_REMOVED.includes(name)) old.removeAttribute(name);
  }
  for (const name of next.getAttributeNames()) {
    const value = next.getAttribute(name) ?? "";
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/**
 * Changes `old` to match `next`, or replaces it if it cannot be reused.
 * @param {ChildNode} old
 * @param {ChildNode} next
 */
function patchNode(old, next) {
  if (old.isEqualNode(next)) return;
  const areAlike = old instanceof Element && next instanceof Element && old.tagName === next.tagName && old.id === next.id;
  if (!areAlike || old.hasAttribute(MUST_REPLACE)) return old.replaceWith(next);
  patchAttributes(old, next);
  const oldChildren = [...old.childNodes];
  const nextChildren = [...next.childNodes];
  for (const [index, child] of oldChildren.entries()) {
    if (index < nextChildren.length) patchNode(child, nextChildren[index]);
    else child.remove();
  }
  if (nextChildren.length > oldChildren.length) old.append(...nextChildren.slice(oldChildren.length));
}

/**
 * Changes `old` to match `next`, and may move nodes out of `next`.
 * @param {Element} old
 * @param {Element} next
 */
export function patch(old, next) {
  // The mark also makes every ancestor differ, so that none is skipped.
  for (const part of old.querySelectorAll(STATEFUL)) part.setAttribute(MUST_REPLACE, "");
  patchNode(old, next);
}
