// The file of games, in the browser's private file system. That is the one store that a worker can use
// without waiting, so a write has succeeded or failed before the site goes on. A browser lets only one
// tab have the file open, which keeps tabs out of each other's way.

const FILE_NAME = "blackjack-games.jsonl";
const RETRY_MILLISECONDS = 10;
const TIMEOUT_MILLISECONDS = 3000;
/** The errors that mean that another tab may have the file. */
const IN_USE_ERRORS = ["NoModificationAllowedError", "InvalidStateError"];

/** @type {FileSystemSyncAccessHandle | Error} The open file, or why there is none. */
let file = new Error("it is not open");
/** After a failed open, the next one does not wait, so that play is not held up again. */
let lastOpenFailed = false;

/**
 * @param {unknown} error
 * @param {boolean} isOpen Whether this tab had the file open.
 * @returns {Error} An error whose message can follow "cannot use this browser's storage:".
 */
function readableError(error, isOpen) {
  const name = error instanceof Error ? error.name : "";
  if (!isSecureContext) return new Error("it is only for sites whose address starts with https");
  if (name === "QuotaExceededError") return new Error("it is full");
  if (name === "NoModificationAllowedError") return new Error("another tab is holding on to it");
  // Safari gives this error when another tab has the file, but also when it cannot open, read or write it.
  if (name === "InvalidStateError") {
    return new Error(isOpen ? "the browser could not read or write it" : "another tab may be holding on to it, or the browser cannot open it");
  }
  return new Error("it was refused, as it may be in a private window or when site data is blocked");
}

/** Returns the open file, or an error. Waits a while if another tab has the file. */
async function openFile() {
  const deadline = performance.now() + (lastOpenFailed ? 0 : TIMEOUT_MILLISECONDS);
  while (true) {
    try {
      // The file is looked up each time, because a handle to a file that has been removed can go on taking writes.
      const entry = await (await navigator.storage.getDirectory()).getFileHandle(FILE_NAME, { create: true });
      return await entry.createSyncAccessHandle();
    } catch (error) {
      const isInUse = error instanceof Error && IN_USE_ERRORS.includes(error.name);
      if (!isInUse || performance.now() >= deadline) return readableError(error, false);
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}

/**
 * Opens the file, runs `task`, and closes the file. If it cannot be opened, the task's reads and writes say why.
 * @template T
 * @param {() => T} task
 * @returns {Promise<T>}
 */
export async function withGamesFile(task) {
  file = await openFile();
  lastOpenFailed = file instanceof Error;
  try {
    return task();
  } finally {
    if (!(file instanceof Error)) file.close();
  }
}

/**
 * Runs `operation` on the open file, and throws a readable error if that fails.
 * @template T
 * @param {(file: FileSystemSyncAccessHandle) => T} operation
 * @returns {T}
 */
function useFile(operation) {
  if (file instanceof Error) throw file;
  try {
    return operation(file);
  } catch (error) {
    throw readableError(error, true);
  }
}

/** @param {number} start The offset from which to read to the end of the file. */
export function readFrom(start) {
  return useFile((file) => {
    const bytes = new Uint8Array(Math.max(0, file.getSize() - start));
    if (file.read(bytes, { at: start }) !== bytes.length) throw new Error("a short read");
    return bytes;
  });
}

/**
 * Replaces everything from offset `start` with `bytes`.
 * @param {number} start
 * @param {Uint8Array} bytes
 */
export function writeFrom(start, bytes) {
  useFile((file) => {
    if (file.getSize() > start) file.truncate(start);
    // Some browsers report a full disk only by the count.
    if (file.write(bytes, { at: start }) !== bytes.length) throw new DOMException("", "QuotaExceededError");
    file.flush();
  });
}
