/** Keeps what is typed in this browser until it is saved, through a change of tab, a reload or a refusal. */

import { button } from "./dom.js";
import { editor } from "./editor-saving.js";

/** @typedef {{ text: string, over: string }} Typed the text, and what the box held when the typing began */

const UNSAVED = "This is not saved yet.";
const OVERTAKEN = "This is not saved yet, and the scenario has changed since you typed it. Saving it replaces that change.";

/** @type {(box: HTMLTextAreaElement) => string} the heading tells apart things that have had the same place in a list */
const key = (box) => ["typed", editor().dataset.home, box.dataset.set ?? box.name, box.closest("section")?.querySelector("h2")?.textContent].join(" ");

/** @type {(box: HTMLTextAreaElement) => Typed | null} */
const kept = (box) => JSON.parse(localStorage.getItem(key(box)) ?? "null");

/** @param {HTMLTextAreaElement} box */
export function keepTyped(box) {
  localStorage.setItem(key(box), JSON.stringify({ text: box.value, over: kept(box)?.over ?? box.defaultValue }));
}

/**
 * Saves a box's text, and forgets it only if that was done and no more has been typed.
 * @param {HTMLTextAreaElement} box
 * @returns {(save: () => Promise<boolean>) => Promise<boolean>} to be called when its turn comes, by when the box may be gone
 */
export function saving(box) {
  const [own, text] = [key(box), box.value];
  return async (save) => {
    if (!(await save())) return false;
    const since = JSON.parse(localStorage.getItem(own) ?? "null");
    if (since?.text === text) localStorage.removeItem(own);
    else if (since) localStorage.setItem(own, JSON.stringify({ ...since, over: box.defaultValue }));
    if (box.isConnected && since?.text === text) box.value = box.defaultValue;
    restoreTyped();
    return true;
  };
}

/** Puts unsaved text back in its boxes, each with the means to save it or to let it go. */
export function restoreTyped() {
  editor().querySelectorAll(".unsaved").forEach((notice) => notice.remove());
  for (const box of editor().querySelectorAll("textarea")) {
    const typed = kept(box);
    if (typed?.text.trim() === box.defaultValue.trim()) localStorage.removeItem(key(box));
    if (!typed || !kept(box)) continue;
    if (box.value !== typed.text) box.value = typed.text;
    const discard = button("Discard it", "small", () => {
      localStorage.removeItem(key(box));
      box.value = box.defaultValue;
      restoreTyped();
    });
    const save = box.dataset.set ? [button("Save it", "small", () => box.dispatchEvent(new Event("change", { bubbles: true })))] : [];
    const notice = Object.assign(document.createElement("p"), { className: "unsaved", textContent: typed.over === box.defaultValue ? UNSAVED : OVERTAKEN });
    notice.append(...save, discard);
    box.closest("label")?.after(notice);
  }
}
