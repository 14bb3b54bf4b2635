/** Wires the editor up: each control that the page has bound to a place in the file, and the easel. */

import { unfold } from "./dom.js";
import { Easel } from "./editor-easel.js";
import { Grid } from "./editor-grid.js";
import { Points } from "./editor-points.js";
import { editor, inTurn, open, refuseAt, save, send } from "./editor-saving.js";
import { keepTyped, restoreTyped, saving } from "./editor-typing.js";

/** A button that does more than add something has been pressed, and its change is still on the way. */
let isChanging = false;

/**
 * @param {HTMLInputElement} control or a list or a box of text, which is read alike
 * @returns {unknown} what it stands for in the file, with null for nothing
 */
function valueOf(control) {
  const [text, { joint, numbers }] = [control.value.trim(), control.dataset];
  if (control.type === "checkbox") return control.checked;
  if (text === "") return null;
  if (!joint) return control.type === "number" ? Number(text) : text;
  const items = text.split(joint).map((item) => item.trim()).filter(Boolean);
  return numbers === undefined ? items : items.map((item) => (Number.isNaN(Number(item)) ? item : Number(item)));
}

/**
 * @param {HTMLElement} button one whose edits may have blanks, which are filled from the boxes beside it
 * @param {boolean} isARepeat whether this is the second click of a double one
 */
function press(button, isARepeat) {
  const { edits = "", then } = button.dataset;
  // By the second click of a double one, the next thing in the list has moved up under the pointer.
  const isAdding = then === undefined && JSON.parse(edits).every((/** @type {object} */ edit) => "push" in edit);
  if (!isAdding && (isARepeat || (isChanging && edits.includes("null]")))) return;
  const boxes = /** @type {HTMLInputElement[]} */ (edits.includes('"$') ? [...(button.parentElement?.querySelectorAll("[data-blank]") ?? [])] : []);
  const empty = boxes.find((box) => box.value.trim() === "");
  if (empty) return empty.focus();
  const words = boxes.map((box) => box.value.trim());
  boxes.forEach((box) => (box.value = ""));
  // Whatever was typed just before may change what the button does, so it is read again.
  const filled = () => (button.dataset.edits ?? "").replace(/"\$(\d)"/g, (blank, index) => JSON.stringify(words[index]) ?? blank);
  const done = inTurn(async () => (await save(JSON.parse(filled()), then)) || boxes.forEach((box, index) => (box.value = words[index])));
  if (isAdding) return;
  isChanging = true;
  done.then(() => (isChanging = false));
}

/** @param {HTMLInputElement | HTMLTextAreaElement} control one that is bound to a place in the file */
function change(control) {
  const edit = { set: /** @type {[import("./editor-saving.js").Path, unknown]} */ ([JSON.parse(control.dataset.set ?? ""), valueOf(/** @type {HTMLInputElement} */ (control))]) };
  const saved = control instanceof HTMLTextAreaElement ? saving(control) : (/** @type {() => Promise<boolean>} */ work) => work();
  inTurn(async () => (await saved(() => save([edit]))) || refuseAt(control));
}

/** @param {HTMLInputElement} control one part of a sentence, which with what is before and after it is the whole */
function changePart(control) {
  const part = control.value.trim();
  if (part === "") return;
  // A change just before this one may have altered the rest, so that is read when its turn comes.
  inTurn(async () => {
    const { set = "", before = "", after = "" } = control.dataset;
    const whole = (before + part + after).trim();
    if (!(await save([{ set: [JSON.parse(set), /^-?\d{1,9}$/.test(whole) ? Number(whole) : whole] }]))) refuseAt(control);
  });
}

/** Brings a house rule into sight when it is opened, and what it did when it is tried. */
function followOpenRule() {
  let last = editor().querySelector(".house-rule.wanted")?.id;
  document.addEventListener("redrawn", () => {
    const card = editor().querySelector(".house-rule.wanted");
    (card?.querySelector(".tried") ?? (card?.id === last ? null : card))?.scrollIntoView({ block: "nearest" });
    last = card?.id;
  });
}

/** @param {string} path where a fault is in the file */
function showFault(path) {
  const fault = [...editor().querySelectorAll(".fault")].find((own) => own.getAttribute("data-at") === path);
  if (!fault) return;
  unfold(fault);
  fault.scrollIntoView({ block: "center" });
  /** @type {HTMLElement | null | undefined} */ (fault.closest("label")?.querySelector("[data-set]"))?.focus({ preventScroll: true });
}

/** @param {HTMLCanvasElement} canvas */
function wireMap(canvas) {
  const easel = new Easel(canvas);
  const [points, grid] = [new Points(easel), new Grid(easel)];
  const refresh = () => {
    easel.load();
    restoreTyped();
    const subject = easel.sketch.map.terrain === undefined ? points : grid;
    for (const brush of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-tool]"))) grid.dress(brush);
    if (easel.subject === subject) return easel.redraw();
    easel.subject = subject;
    easel.showAll();
  };
  document.addEventListener("redrawn", refresh);
  refresh();
  easel.canvas.oncontextmenu = () => false;

  editor().addEventListener("change", ({ target }) => {
    const control = /** @type {HTMLInputElement} */ (target);
    const [{ axis }, value] = [control.dataset, valueOf(control)];
    if (axis && value && control.validity.valid) inTurn(() => grid.resize(Number(axis), Number(value)));
  });
  editor().addEventListener("click", ({ target }) => {
    const { scale, tool, word = "" } = /** @type {HTMLElement} */ (target).closest("button")?.dataset ?? {};
    if (tool) grid.takeUp(tool, word);
    else if (scale === "all") easel.showAll();
    else if (scale) easel.zoom(scale === "in" ? 1.5 : 1 / 1.5);
  });
}

function wireEditor() {
  const canvas = editor().querySelector("canvas");
  if (canvas) wireMap(canvas);
  followOpenRule();
  editor().addEventListener("change", ({ target }) => {
    const control = /** @type {HTMLInputElement} */ (target);
    const written = control.value;
    if (!control.reportValidity()) return;
    if ("part" in control.dataset) changePart(control);
    else if (control.dataset.set) change(control);
    else if ("switch" in control.dataset) inTurn(() => save(JSON.parse(written)));
    else if (control.type === "file") inTurn(() => control.form?.submit());
  });
  editor().addEventListener("input", ({ target }) => target instanceof HTMLTextAreaElement && keepTyped(target));
  editor().addEventListener("submit", (event) => {
    const box = /** @type {HTMLElement} */ (event.target).querySelector("textarea");
    if (!box) return;
    event.preventDefault();
    event.stopPropagation();
    const [toml, saved] = [box.value, saving(box)];
    inTurn(async () => (await saved(() => send("typed-text", { toml }))) || refuseAt(box));
  });
  addEventListener("popstate", () => {
    const query = location.search.slice(1);
    inTurn(() => open(query, false));
  });
  editor().addEventListener("click", (event) => {
    const control = /** @type {HTMLElement} */ (event.target).closest("a, button");
    if (!(control instanceof HTMLElement)) return;
    const [{ edits, send: form, to }, address] = [control.dataset, control.getAttribute("href")];
    if (edits) press(control, event.detail > 1);
    else if (form) inTurn(() => send(form));
    else if (address) {
      event.preventDefault();
      inTurn(() => (address.startsWith("?") ? open(address.slice(1)) : location.assign(address)));
      if (to) inTurn(() => showFault(to));
    }
  });
  document.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.key === "Enter" && target.matches("[data-blank]")) target.closest(".fields")?.querySelector("button")?.click();
    if (event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey) && canvas && !target.matches("input, textarea")) inTurn(() => send(event.shiftKey ? "redo" : "undo"));
  });
}

if (editor()) wireEditor();
document.querySelector(".import form")?.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && "looks" in target.dataset) target.form?.requestSubmit();
});
