// The file of games, in the browser's private file system. That is the one store that a worker can use
// without waiting, so a write has succeeded or failed before the site goes on. A browser lets only one
// tab have the file open, which keeps tabs out of each other's way.

const NAME = "blackjack-games.jsonl";
const RETRY_MILLISECONDS = 10;
const PATIENCE_MILLISECONDS = 3000;
/** What browsers call it when another tab has the file. */
const IN_USE = ["NoModificationAllowedError", "InvalidStateError"];

/** @type {FileSystemSyncAccessHandle | Error} The open file, or why there is none. */
let file = new Error("it is not open");
/** After one wait in vain, play is not held up again until the file has been had. */
let waitedInVain = false;

/**
 * @param {unknown} error
 * @returns {Error} One whose message can follow "cannot use this browser's storage:".
 */
function explained(error) {
  const name = error instanceof Error ? error.name : "";
  if (!isSecureContext) return new Error("it is only for sites whose address starts with https");
  if (name === "QuotaExceededError") return new Error("it is full");
  if (IN_USE.includes(name)) return new Error("another tab is holding on to it");
  return new Error("it was refused, as it may be in a private window or when site data is blocked");
}

async function open() {
  const deadline = performance.now() + (waitedInVain ? 0 : PATIENCE_MILLISECONDS);
  for (;;) {
    try {
      // It is looked up each time, because a handle to a file that has been removed can go on taking writes.
      const entry = await (await navigator.storage.getDirectory()).getFileHandle(NAME, { create: true });
      return await entry.createSyncAccessHandle();
    } catch (error) {
      const isInUse = error instanceof Error && IN_USE.includes(error.name);
      if (!isInUse || performance.now() >= deadline) return explained(error);
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}

/**
 * Runs `task` with the file to itself. If the file cannot be had, the task's reads and writes say why.
 * @template T
 * @param {() => T} task
 * @returns {Promise<T>}
 */
export async function withGamesFile(task) {
  file = await open();
  waitedInVain = file instanceof Error;
  try {
    return task();
  } finally {
    if (!(file instanceof Error)) file.close();
  }
}

/**
 * @template T
 * @param {(file: FileSystemSyncAccessHandle) => T} operation
 * @returns {T}
 */
function attempt(operation) {
  if (file instanceof Error) throw file;
  try {
    return operation(file);
  } catch (error) {
    throw explained(error);
  }
}

/** @param {number} start */
export function readFrom(start) {
  return attempt((file) => {
    const bytes = new Uint8Array(Math.max(0, file.getSize() - start));
    if (file.read(bytes, { at: start }) !== bytes.length) throw new Error("a short read");
    return bytes;
  });
}

/**
 * @param {number} start
 * @param {Uint8Array} bytes
 */
export function writeFrom(start, bytes) {
  attempt((file) => {
    if (file.getSize() > start) file.truncate(start);
    // Some browsers tell of a lack of room only by the count.
    if (file.write(bytes, { at: start }) !== bytes.length) throw new DOMException("", "QuotaExceededError");
    file.flush();
  });
}
