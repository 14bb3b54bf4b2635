/** Keeps what is half written in this browser, so that it outlives a redrawn page or a lost connection. */

import { unfold } from "./dom.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

/** @typedef {{ stamp: string, values: [string, string][] }} Draft */

/** Which draft was last sent the ordinary way. It is kept until the server has taken it. */
const SENT = "draft sent";

/**
 * A form's hidden fields say what it is about, such as which scenario.
 * @param {HTMLFormElement} form
 * @returns {string}
 */
function key(form) {
  const about = [...form.querySelectorAll("input[type=hidden]:not([name=stamp], [name=seen])")];
  return `draft ${location.pathname} ${about.map((field) => field.getAttribute("value")?.slice(0, 80)).join(" ")}`;
}

/**
 * @param {HTMLFormElement} form
 * @returns {string} the battle, or else the moment of the campaign, that it was drawn for
 */
function stamp(form) {
  return form.querySelector("input[name=battle], input[name=stamp]")?.getAttribute("value") ?? "";
}

/**
 * @param {HTMLFormElement} form
 * @returns {Control[]}
 */
function controls(form) {
  return /** @type {Control[]} */ ([...form.querySelectorAll("textarea, select, input:not([type=hidden], [type=password], [type=file])")]);
}

/**
 * @param {Control} control
 * @returns {control is HTMLInputElement}
 */
function isTicked(control) {
  return control.type === "checkbox" || control.type === "radio";
}

/** @param {HTMLFormElement} form */
export function dropDraft(form) {
  localStorage.removeItem(key(form));
}

/** @param {HTMLFormElement} form */
export function dropDraftOnceTaken(form) {
  if (form.dataset.form) sessionStorage.setItem(SENT, key(form));
}

export function keepDrafts() {
  // The server answers a form that it has taken by sending the browser on.
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (arrival?.redirectCount > 0) localStorage.removeItem(sessionStorage.getItem(SENT) ?? "");

  document.addEventListener("input", ({ target }) => {
    const form = target instanceof Element && target.closest("form[data-form]");
    if (!(form instanceof HTMLFormElement) || (form.closest(".at-table") && !form.querySelector("textarea"))) return;
    const filled = controls(form).filter((control) => !isTicked(control) || control.checked);
    localStorage.setItem(key(form), JSON.stringify({ stamp: stamp(form), values: filled.map(({ name, value }) => [name, value]) }));
    sessionStorage.removeItem(SENT);
  });
}

/**
 * Nothing is put back out of sight, where it would be sent unknowingly.
 * @param {Control} control
 * @param {string[]} values
 */
function restore(control, values) {
  const [property, value] = isTicked(control) ? ["checked", values.includes(control.value)] : ["value", values[0] ?? control.value];
  if (Reflect.get(control, property) === value) return;
  Reflect.set(control, property, value);
  unfold(control);
}

export function restoreDrafts() {
  for (const form of document.querySelectorAll("form")) {
    /** @type {Draft | null} */
    const draft = JSON.parse(localStorage.getItem(key(form)) ?? "null");
    if (!draft?.values) continue;
    // Ticks, dice and losses were meant for their own moment. Only a form with writing in it is of use later.
    const isWriting = controls(form).some((control) => control.type === "textarea");
    if (draft.stamp !== stamp(form) && !isWriting) {
      dropDraft(form);
      continue;
    }
    for (const control of controls(form)) {
      restore(control, draft.values.filter(([name]) => name === control.name).map(([, value]) => value));
    }
  }
}
