// Steps through a round that the site has already played, at a pace that a person can follow.

import { pageChangeSignal } from "./navigation.js";

const SCENE_MILLISECONDS = 750;

let timer = 0;

/**
 * Shows each part of the page from its `data-from` scene until its `data-until` scene.
 * @param {() => void} onEnd Called once the last scene is showing, unless that is the only one.
 */
export function playBack(onEnd) {
  const signal = pageChangeSignal();
  const parts = [...document.querySelectorAll("[data-from]")];
  const last = Math.max(0, ...parts.map((part) => Number(part.getAttribute("data-from"))));

  /** @param {number} scene */
  function showScene(scene) {
    if (signal.aborted) return;
    for (const part of parts) {
      const from = Number(part.getAttribute("data-from"));
      const until = Number(part.getAttribute("data-until") ?? Infinity);
      part.toggleAttribute("hidden", scene < from || scene >= until);
    }
    clearTimeout(timer);
    if (scene < last) timer = setTimeout(showScene, SCENE_MILLISECONDS, scene + 1);
    else onEnd();
  }

  document.getElementById("skip")?.addEventListener("click", () => showScene(last), { signal });
  if (last > 0) showScene(0);
}
