// Takes the page's requests to the worker, as the program's page takes them to its server.

import { waitForCoach } from "./coach.js";
import { call } from "./connection.js";
import { NEEDS_COACH } from "./navigation.js";

/** Room for 300,000 games of solitaire. */
const MAX_UPLOAD_MEBIBYTES = 128;

/** @param {URLSearchParams | Blob} body */
async function bytesOf(body) {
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
function respond(address, body) {
  return call("respond", new URL(address, location.href).search || "?", body).catch((crash) => {
    throw new Error(`The game has stopped (${crash.message}). Reload the page to carry on.`);
  });
}

/** @type {import("./navigation.js").Ask} */
export async function askSite(address, body, unwanted) {
  try {
    const bytes = body && (await bytesOf(body));
    const answer = await respond(address, bytes);
    return answer.status === NEEDS_COACH && (await waitForCoach(unwanted)) ? await respond(address, bytes) : answer;
  } catch (error) {
    return { status: 0, address, text: error instanceof Error ? error.message : String(error) };
  }
}
