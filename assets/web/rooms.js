// Tells the style sheets how much room the board and each hand have.
//
// They can work it out alone, with container units. But a browser tries a container at several sizes in each
// layout, and restyles every card for each of them, which makes a move four times slower.

const ROOMS = ".board, .hand";

function pinSizes() {
  const rooms = [...document.querySelectorAll(ROOMS)].filter((room) => room instanceof HTMLElement);
  // All are measured before any is changed, so that the page is laid out once.
  const boxes = rooms.map((room) => room.getBoundingClientRect());
  rooms.forEach(({ style }, index) => {
    style.setProperty("--room-width", `${boxes[index].width}px`);
    style.setProperty("--room-height", `${boxes[index].height}px`);
  });
  return rooms;
}

const observer = new ResizeObserver(pinSizes);

/** Call this when the page has changed. */
export function measureRooms() {
  observer.disconnect();
  for (const room of pinSizes()) observer.observe(room);
}
