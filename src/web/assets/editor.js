/** Wires the editor up: each control that the page has bound to a place in the file, and the easel. */

import { Easel } from "./editor-easel.js";
import { Grid } from "./editor-grid.js";
import { Points } from "./editor-points.js";
import { editor, inTurn, open, retrace, save } from "./editor-saving.js";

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

/** @param {HTMLElement} button one whose edits may have blanks, which are filled from the boxes beside it */
function press(button) {
  const { edits = "", then } = button.dataset;
  const boxes = /** @type {HTMLInputElement[]} */ (edits.includes('"$') ? [...(button.parentElement?.querySelectorAll("[data-blank]") ?? [])] : []);
  const empty = boxes.find((box) => box.value.trim() === "");
  if (empty) return empty.focus();
  const words = boxes.map((box) => box.value.trim());
  boxes.forEach((box) => (box.value = ""));
  // Whatever was typed just before may change what the button does, so it is read again.
  const filled = () => (button.dataset.edits ?? "").replace(/"\$(\d)"/g, (blank, index) => JSON.stringify(words[index]) ?? blank);
  inTurn(() => save(JSON.parse(filled()), then));
}

function wireEditor() {
  const easel = new Easel(/** @type {HTMLCanvasElement} */ (editor().querySelector("canvas")));
  const [points, grid] = [new Points(easel), new Grid(easel)];
  const refresh = () => {
    easel.load();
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
    const [{ set, axis }, value, written] = [control.dataset, valueOf(control), control.value];
    if (!control.reportValidity()) return;
    if (set) inTurn(() => save([{ set: [JSON.parse(set), value] }]));
    else if (axis && value) inTurn(() => grid.resize(Number(axis), Number(value)));
    else if ("switch" in control.dataset) inTurn(() => save(JSON.parse(written)));
    else if (control.type === "file") inTurn(() => control.form?.submit());
  });
  editor().addEventListener("click", (event) => {
    const control = /** @type {HTMLElement} */ (event.target).closest("a, button");
    if (!(control instanceof HTMLElement)) return;
    const [{ edits, history, scale, tool, word = "" }, address] = [control.dataset, control.getAttribute("href")];
    if (edits) press(control);
    else if (history) inTurn(() => retrace(history));
    else if (tool) grid.takeUp(tool, word);
    else if (scale === "all") easel.showAll();
    else if (scale) easel.zoom(scale === "in" ? 1.5 : 1 / 1.5);
    else if (address) {
      event.preventDefault();
      inTurn(() => (address.startsWith("?") ? open(address.slice(1)) : location.assign(address)));
    }
  });
  document.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.key === "Enter" && target.matches("[data-blank]")) target.closest(".fields")?.querySelector("button")?.click();
    if (event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey) && !target.matches("input, textarea")) inTurn(() => retrace(event.shiftKey ? "redo" : "undo"));
  });
}

if (editor()) wireEditor();
document.querySelector(".import form")?.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && "looks" in target.dataset) target.form?.requestSubmit();
});
