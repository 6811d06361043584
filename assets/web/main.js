// Starts the page under `blackjack web`, where each request goes to the program.

import { start } from "./app.js";

/** The message for when the server does not answer. The game is safe only if the server was saving. */
function noServerMessage() {
  const saveStatus = document.getElementById("saving")?.textContent
    ? "It was not saving games, so the latest moves may be gone."
    : "Every move that you see here is saved.";
  return `The server is not answering. Start it again with “blackjack web”, then try once more. ${saveStatus}`;
}

start(async (address, body) => {
  try {
    const response = await fetch(address, body ? { method: "POST", body } : {});
    return { status: response.status, address: response.url, text: await response.text() };
  } catch {
    return { status: 0, address, text: noServerMessage() };
  }
});
