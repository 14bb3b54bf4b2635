/** Sends the editor's changes one after another, and brings the page up to date without disturbing the hand at work. */

/** @typedef {(string | number)[]} Path */
/** @typedef {{ set: [Path, unknown] } | { push: [Path, unknown] }} Edit */

const NO_CONNECTION = "That change could not be saved, as Galloper is not answering. Start it again, and load this page.";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** @returns {HTMLElement} */
export function editor() {
  return /** @type {HTMLElement} */ (document.querySelector(".editor"));
}

/**
 * @param {Node} node
 * @returns {string} what must be the same for one node to stand in for another
 */
function identity(node) {
  return node instanceof HTMLElement ? [node.tagName, node.id, node.classList[0], node.dataset.set, node.dataset.fold].join() : node.nodeName;
}

/**
 * Makes one node like another, keeping it in place so that a focus, a click or an open list is not lost.
 * @param {Node} old
 * @param {Node} fresh
 */
function morph(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.matches("canvas, [data-own]")) return;
  const chosen = fresh instanceof HTMLSelectElement ? fresh.selectedIndex : -1;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const spare = [...old.childNodes];
  const kept = [...fresh.childNodes].map((child) => {
    const index = spare.findIndex((own) => identity(own) === identity(child));
    if (index < 0) return child;
    morph(spare[index], child);
    return spare.splice(index, 1)[0];
  });
  spare.forEach((child) => child.remove());
  kept.forEach((child, index) => old.childNodes[index] === child || old.insertBefore(child, old.childNodes[index] ?? null));
  if (old instanceof HTMLSelectElement) old.selectedIndex = chosen;
  if (!(old instanceof HTMLInputElement || old instanceof HTMLTextAreaElement) || old === document.activeElement || old.matches("[data-blank], [type=file]")) return;
  old.value = old.defaultValue;
  if (old instanceof HTMLInputElement) old.checked = old.defaultChecked;
}

/**
 * @param {Record<string, string> | null} fields what to send, or null just to look
 * @param {string | undefined} query the part of the editor to open, if not that which is open
 */
async function exchange(fields, query) {
  const { home, stamp = "" } = editor().dataset;
  const address = `${home}?${query ?? location.search.slice(1)}`;
  const body = fields && new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(address.split("?")[1])), ...fields, stamp });
  const response = await fetch(address, body ? { method: "POST", body } : {});
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main:has(.editor)");
  if (!fresh) throw new Error(response.statusText);
  history.replaceState(null, "", address);
  morph(/** @type {HTMLElement} */ (document.querySelector("main")), fresh);
  document.querySelector("main > .refusal")?.scrollIntoView({ block: "nearest" });
  document.dispatchEvent(new Event("redrawn"));
}

/**
 * Runs `work` when all that came before it has been saved.
 * @param {() => unknown} work
 * @returns {Promise<unknown>}
 */
export function inTurn(work) {
  queue = queue.then(work).catch(() => {
    editor().before(Object.assign(document.createElement("p"), { className: "refusal", role: "alert", textContent: NO_CONNECTION }));
  });
  return queue;
}

/** @type {(edits: Edit[], query?: string) => Promise<void>} */
export const save = (edits, query) => exchange({ form: "edit", edits: JSON.stringify(edits) }, query);

/** @type {(query: string) => Promise<void>} */
export const open = (query) => exchange(null, query);

/** @type {(way: string) => Promise<void>} `way` is "undo" or "redo" */
export const retrace = (way) => exchange({ form: way }, undefined);
