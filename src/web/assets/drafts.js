/** Keeps what is half written in this browser, so that it outlives a redrawn page or a lost connection. */

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

/**
 * @param {HTMLFormElement} form
 * @returns {string}
 */
function key(form) {
  return `draft ${location.pathname} ${form.dataset.form}`;
}

/**
 * @param {HTMLFormElement} form
 * @returns {Control[]}
 */
function controls(form) {
  return /** @type {Control[]} */ ([...form.querySelectorAll("textarea, select, input:not([type=hidden], [type=password])")]);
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

export function keepDrafts() {
  document.addEventListener("input", ({ target }) => {
    const form = target instanceof Element && target.closest("form[data-form]");
    if (!(form instanceof HTMLFormElement) || (form.closest(".at-table") && !form.querySelector("textarea"))) return;
    const filled = controls(form).filter((control) => !isTicked(control) || control.checked);
    localStorage.setItem(key(form), JSON.stringify(filled.map(({ name, value }) => [name, value])));
  });
}

export function restoreDrafts() {
  for (const form of document.forms) {
    /** @type {[string, string][] | null} */
    const draft = JSON.parse(localStorage.getItem(key(form)) ?? "null");
    if (!draft) continue;
    for (const control of controls(form)) {
      const values = draft.filter(([name]) => name === control.name).map(([, value]) => value);
      if (isTicked(control)) control.checked = values.includes(control.value);
      else if (values.length > 0) Object.assign(control, { value: values[0] });
    }
    if ([...form.querySelectorAll("textarea")].some(({ value }) => value)) form.closest("details")?.setAttribute("open", "");
  }
}
