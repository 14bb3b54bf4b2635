/** Keeps a page up with the campaign without losing the reader's place, and sends each form once. */

import { dropDraftOnceTaken } from "./drafts.js";

const POLL_MS = 2500;
/** An opponent who is sitting at his screen should not be kept waiting. */
const AT_TABLE_MS = 600;

/** The second half of a double tap comes within this. */
const DOUBLE_TAP_MS = 700;
/** Which form was last sent, and when. */
const PRESSED = "pressed";

/** A finger that has been down for longer than this is not tapping. */
const TAP_MS = 3000;

/** When a finger came down, if its tap has yet to land. */
let touched = 0;
/** Counts the forms sent, so that a slow poll cannot draw over a newer page. */
let sent = 0;

/**
 * Puts `fresh` in the place of `old`, with the same folds open.
 * @param {Element} old
 * @param {Element | null} fresh
 */
export function redraw(old, fresh) {
  if (!fresh) return;
  const keys = [...old.querySelectorAll("details[data-fold][open]")].map((fold) => fold.getAttribute("data-fold"));
  for (const fold of fresh.querySelectorAll("details[data-fold]")) {
    if (keys.includes(fold.getAttribute("data-fold"))) fold.setAttribute("open", "");
  }
  old.replaceWith(fresh);
}

/** A quick answer puts the next turn's button under the finger, so that one is dead for as long as a double tap lasts. */
export function outwaitDoubleTap() {
  /** @type {[string, number]} */
  const [id, when] = JSON.parse(sessionStorage.getItem(PRESSED) ?? '["", 0]');
  const left = when + DOUBLE_TAP_MS - Date.now();
  if (left <= 0) return;
  for (const button of document.querySelectorAll(`form[data-form="${CSS.escape(id)}"] button:enabled`)) {
    button.setAttribute("disabled", "");
    setTimeout(() => button.removeAttribute("disabled"), left);
  }
}

/** A form that is on its way is stopped here, before any other script hears of it again. */
export function sendOnce() {
  addEventListener("pageshow", () => document.querySelector("form[aria-busy]")?.removeAttribute("aria-busy"));
  /** @param {SubmitEvent} event */
  const guard = (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.hasAttribute("aria-busy")) {
      event.preventDefault();
      return event.stopPropagation();
    }
    form.setAttribute("aria-busy", "true");
    sent += 1;
    // A preview's form has no name, and leads to the desk's.
    sessionStorage.setItem(PRESSED, JSON.stringify([form.dataset.form ?? "run", Date.now()]));
    if (!form.closest(".commander")) dropDraftOnceTaken(form);
  };
  document.addEventListener("submit", guard, { capture: true });
}

/** @returns {boolean} whether redrawing now would pull something from under the reader's fingers */
function isBusy() {
  const typing = document.activeElement?.matches("textarea, select, input:not([type=checkbox], [type=radio], [type=range])");
  return Boolean(typing || Date.now() - touched < TAP_MS || document.querySelector("form[aria-busy], .held"));
}

/**
 * Asks now and then whether the page is out of date.
 * @param {(isStillWanted: () => boolean) => Promise<void>} refresh
 */
export function follow(refresh) {
  addEventListener("pointerdown", () => (touched = Date.now()), { capture: true });
  for (const end of ["click", "pointercancel"]) addEventListener(end, () => (touched = 0), { capture: true });
  const poll = async () => {
    const { live, stamp } = document.querySelector("main")?.dataset ?? {};
    if (!live || document.hidden || isBusy()) return;
    const before = sent;
    const answer = await fetch(live);
    if (answer.ok && (await answer.text()) !== stamp) await refresh(() => before === sent && !isBusy());
  };
  // With no connection there is nothing to do but ask again later.
  const again = () => setTimeout(() => poll().then(again, again), document.querySelector(".at-table") ? AT_TABLE_MS : POLL_MS);
  again();
}
