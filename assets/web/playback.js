// Steps through a round that the server has already played, at a pace that a person can follow.

const BEAT_MILLISECONDS = 650;

/**
 * Shows each part of the page from its `data-from` beat until its `data-until` beat.
 * @returns {Promise<boolean>} Once the last beat is showing, whether there was anything to play.
 */
export function playBack() {
  const parts = [...document.querySelectorAll("[data-from], [data-until]")];
  const last = Math.max(0, ...parts.map((part) => Number(part.getAttribute("data-from"))));
  return new Promise((resolve) => {
    let timer = 0;

    /** @param {number} beat */
    function showBeat(beat) {
      for (const part of parts) {
        const [from, until] = [part.getAttribute("data-from") ?? 0, part.getAttribute("data-until") ?? Infinity];
        part.toggleAttribute("hidden", beat < Number(from) || beat >= Number(until));
      }
      clearTimeout(timer);
      if (beat < last) timer = setTimeout(showBeat, BEAT_MILLISECONDS, beat + 1);
      else resolve(last > 0);
    }

    document.querySelector("[data-skip]")?.addEventListener("click", () => showBeat(last));
    showBeat(0);
  });
}
