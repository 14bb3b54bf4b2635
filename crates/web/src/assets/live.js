/** Redraws a page in place, when a form is sent and when the campaign changes, without losing the reader's place. */

import { dropDraft, dropDraftOnceTaken } from "./drafts.js";

const POLL_MS = 2500;
/** An opponent who is sitting at his screen should not be kept waiting. */
const AT_TABLE_MS = 600;
const NO_CONNECTION = "There is no connection, so this may not have been sent. What you wrote is kept; try again.";

/** The second half of a double tap comes within this. */
const DOUBLE_TAP_MS = 700;
/** Which form was last sent, and when. */
const PRESSED = "pressed";

/** Counts the forms sent, so that a slow poll cannot draw over a newer page. */
let sent = 0;

/** @returns {HTMLElement} */
function main() {
  return /** @type {HTMLElement} */ (document.querySelector("main"));
}

/**
 * @param {string} html
 * @param {Element | null} closing a fold that has done its job
 */
function redraw(html, closing) {
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("main");
  if (!fresh) return;
  const open = [...document.querySelectorAll("details[data-fold][open]")].filter((fold) => fold !== closing);
  const keys = open.map((fold) => fold.getAttribute("data-fold"));
  for (const fold of fresh.querySelectorAll("details[data-fold]")) {
    if (keys.includes(fold.getAttribute("data-fold"))) fold.setAttribute("open", "");
  }
  main().replaceWith(fresh);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 * @returns {Promise<void>}
 */
async function send(form, button) {
  const body = new URLSearchParams([...new FormData(form, button)].map(([name, value]) => [name, String(value)]));
  const response = await fetch(form.action, { method: "POST", body });
  const html = await response.text();
  // A failing proxy answers with a page of its own, which must not replace the form.
  if (!response.ok && response.status !== 422) throw new Error(response.statusText);
  const isDone = response.ok && body.get("then") !== "preview";
  if (isDone) dropDraft(form);
  redraw(html, isDone ? form.closest("details") : null);
  main().querySelector(".note")?.classList.add("floating");
  main().querySelector(".refusal")?.scrollIntoView({ block: "center" });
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

/**
 * Sends the commander's forms without leaving the page. Others go the ordinary way, once each.
 * @param {() => void} wire
 */
export function sendInPlace(wire) {
  addEventListener("pageshow", () => document.querySelector("form[aria-busy]")?.removeAttribute("aria-busy"));
  document.addEventListener("submit", async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.hasAttribute("aria-busy")) return event.preventDefault();
    form.setAttribute("aria-busy", "true");
    sent += 1;
    // A preview's form has no name, and leads to the desk's.
    sessionStorage.setItem(PRESSED, JSON.stringify([form.dataset.form ?? "run", Date.now()]));
    if (!form.closest(".commander")) return dropDraftOnceTaken(form);
    event.preventDefault();
    try {
      await send(form, event.submitter);
      wire();
    } catch {
      form.removeAttribute("aria-busy");
      form.querySelector(".refusal")?.remove();
      form.prepend(Object.assign(document.createElement("p"), { className: "refusal", role: "alert", textContent: NO_CONNECTION }));
      form.scrollIntoView({ block: "center" });
    }
  });
}

/** @returns {boolean} whether redrawing now would pull something from under the reader's fingers */
function isBusy() {
  const typing = document.activeElement?.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  return Boolean(typing || document.querySelector("form[aria-busy], .picked, .held"));
}

/**
 * Asks now and then whether the page is out of date.
 * @param {() => void} wire
 */
export function follow(wire) {
  const poll = async () => {
    const { live, stamp, path } = main().dataset;
    if (!live || !path || document.hidden || isBusy()) return;
    const before = sent;
    const answer = await fetch(live);
    if (!answer.ok || (await answer.text()) === stamp) return;
    const page = await fetch(path + location.search);
    const html = await page.text();
    if (!page.ok || before !== sent || isBusy()) return;
    redraw(html, null);
    wire();
  };
  // With no connection there is nothing to do but ask again later.
  const again = () => setTimeout(() => poll().then(again, again), document.querySelector(".at-table") ? AT_TABLE_MS : POLL_MS);
  again();
}
