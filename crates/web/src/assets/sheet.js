/** The sheet that slides over the map on a phone. Its heading is dragged up to see more, and down to see less. */

/** A drag shorter than this, in pixels, changes nothing. */
const PULL = 30;

/** @returns {number} how much of the map it or the headlines hide, in pixels, if it leaves enough to be of use */
export function covered() {
  const [sheet, frame] = [".headlines, #sheet.low", ".commander .frame"].map((part) => document.querySelector(part)?.getBoundingClientRect());
  return sheet && frame && sheet.left < frame.right - 1 && sheet.width > frame.width * 0.7 ? Math.min(frame.bottom - sheet.top, frame.height * 0.6) : 0;
}

/**
 * @param {HTMLElement} sheet
 * @param {() => void} close
 */
export function makeSlidable(sheet, close) {
  const grip = /** @type {HTMLElement} */ (sheet.querySelector("header"));
  grip.addEventListener("pointerdown", (down) => {
    if (/** @type {Element} */ (down.target).closest("a") || getComputedStyle(grip).touchAction !== "none") return;
    grip.setPointerCapture(down.pointerId);
    grip.onpointermove = (move) => (sheet.style.translate = `0 ${Math.max(move.clientY - down.clientY, 0)}px`);
    grip.onpointerup = grip.onpointercancel = (up) => {
      grip.onpointermove = grip.onpointerup = grip.onpointercancel = null;
      sheet.style.translate = "";
      const pulled = up.clientY - down.clientY;
      if (pulled > PULL && !sheet.matches(".raised")) close();
      else sheet.classList.toggle("raised", Math.abs(pulled) > PULL ? pulled < 0 : !sheet.matches(".raised"));
    };
  });
}
