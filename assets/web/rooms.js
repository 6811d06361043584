// Tells the style sheets how much room the board and each hand have.
//
// CSS can work this out with container units. But a browser tries a container at several sizes in each
// layout, and restyles every card for each of them, which makes a move four times slower.

const CARD_AREAS = ".board, .hand";

/** Writes each card area's size to its CSS variables, and returns the areas. */
function writeSizes() {
  const areas = [...document.querySelectorAll(CARD_AREAS)].filter((area) => area instanceof HTMLElement);
  // All are measured before any is changed, so that the page is laid out once.
  const boxes = areas.map((area) => area.getBoundingClientRect());
  for (const [index, { style }] of areas.entries()) {
    style.setProperty("--room-width", `${boxes[index].width}px`);
    style.setProperty("--room-height", `${boxes[index].height}px`);
  }
  return areas;
}

const observer = new ResizeObserver(writeSizes);

/** Measures the board and the hands, now and at each resize. Call this when the page has changed. */
export function measureCardAreas() {
  observer.disconnect();
  for (const area of writeSizes()) observer.observe(area);
}
