// Sends the page's requests to the worker, which stands in for a server.

import { waitForCoach } from "./coach.js";
import { callWorker } from "./connection.js";
import { NEEDS_COACH } from "./navigation.js";

/** Room for 300,000 games of solitaire. */
const MAX_UPLOAD_MEBIBYTES = 128;

/** @param {URLSearchParams | Blob} body */
async function bodyBytes(body) {
  if (body instanceof URLSearchParams) return new TextEncoder().encode(String(body)).buffer;
  if (body.size > MAX_UPLOAD_MEBIBYTES * 2 ** 20) {
    throw new Error(`Nothing was imported: the file is larger than the limit of ${MAX_UPLOAD_MEBIBYTES} MiB.`);
  }
  return body.arrayBuffer();
}

/**
 * @param {string} address
 * @param {ArrayBuffer} [body]
 */
function requestOnce(address, body) {
  return callWorker("respond", new URL(address, location.href).search || "?", body).catch((crash) => {
    throw new Error(`The game has stopped (${crash.message}). Reload the page to continue.`);
  });
}

/**
 * Sends a request to the worker. One that needs the coach is sent again once the coach has loaded.
 * @type {import("./navigation.js").Send}
 */
export async function sendToWorker(address, body, signal) {
  try {
    const bytes = body && (await bodyBytes(body));
    const reply = await requestOnce(address, bytes);
    if (reply.status === NEEDS_COACH && (await waitForCoach(signal))) return await requestOnce(address, bytes);
    return reply;
  } catch (error) {
    return { status: 0, address, text: error instanceof Error ? error.message : String(error) };
  }
}
