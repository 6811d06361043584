// Keeps the saved games from being lost: lasting storage, the invitation to back up, and saving an export.

import { pageChangeSignal, send, showError } from "./navigation.js";
import { notify } from "./notice.js";
import { setPreference } from "./preferences.js";

/** Whether this is an app on the home screen of an iPhone or iPad. Only Safari there has this property. */
const IS_IOS_APP = Reflect.get(navigator, "standalone") === true && navigator.maxTouchPoints > 0;
const IS_INSTALLED = IS_IOS_APP || matchMedia("(display-mode: standalone)").matches;

/** @type {{address: string, signal: AbortSignal, file: File} | null} An export that a second tap can share at once. */
let readyFile = null;

/** Tells the style sheet whether this is an iPhone's app, and whether the browser may delete the games by itself. */
export async function showStorageState() {
  const { classList } = document.documentElement;
  classList.toggle("ios-app", IS_IOS_APP);
  const isLasting = await navigator.storage?.persisted?.().catch(() => false);
  classList.toggle("games-at-risk", !IS_INSTALLED && !isLasting);
}

/** Asks the browser never to delete the saved games by itself. It may refuse. */
export async function requestLastingStorage() {
  await navigator.storage?.persist?.().catch(() => {});
  await showStorageState();
}

/**
 * Offers a file through the share sheet, from where it can be saved to Files.
 * @param {File} file
 * @returns {Promise<boolean>} Whether the person saved or sent it.
 */
async function shareFile(file) {
  try {
    await navigator.share({ files: [file] });
    return true;
  } catch (error) {
    const name = error instanceof Error ? error.name : "";
    // Safari opens the sheet only just after a tap, and a large export takes longer than that.
    if (name === "NotAllowedError") notify("The file is ready. Tap the button again to save it.");
    else if (name !== "AbortError") notify("The file could not be shared, so nothing was saved.");
    return false;
  }
}

/** @param {File} file */
function download(file) {
  const link = document.createElement("a");
  link.download = file.name;
  link.href = URL.createObjectURL(file);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  notify(`Your browser is downloading ${file.name}.`);
}

/** @param {string} address An export, which is downloaded. An iPhone's app cannot download, so it shares the file. */
export async function saveFile(address) {
  const signal = pageChangeSignal();
  let file = readyFile?.address === address && readyFile.signal === signal ? readyFile.file : null;
  if (!file) {
    const reply = await send(address);
    if (!reply.file) return showError(reply);
    file = new File([reply.text], reply.file, { type: "application/json" });
  }
  const isBackup = address.endsWith("page=export");
  if (!IS_IOS_APP) download(file);
  readyFile = IS_IOS_APP && !(await shareFile(file)) ? { address, signal, file } : null;
  if (isBackup && !readyFile) setPreference("backup-invitation", false);
}
