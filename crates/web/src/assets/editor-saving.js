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
  return node instanceof HTMLElement ? [node.tagName, node.id, node.classList[0], node.dataset.set, node.dataset.fold, node.dataset.line].join() : node.nodeName;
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

/** The query of the part of the editor that is drawn. */
let shown = new URLSearchParams([...new URLSearchParams(location.search)].filter(([key]) => key !== "note")).toString();

/** @type {(query: string) => string} two queries that open the same part have the same of this */
function part(query) {
  const fields = new URLSearchParams(query);
  return [fields.get("tab") ?? "map", ...["side", "force", "place", "link", "rule"].map((key) => fields.get(key))].join();
}

/**
 * @param {Record<string, string> | null} fields what to send, or null just to look
 * @param {string} query the part of the editor to open
 * @param {boolean} isAStep whether Back should return to the part that is open now
 * @returns {Promise<boolean>} whether it was done
 */
async function exchange(fields, query, isAStep) {
  const { home, stamp = "" } = editor().dataset;
  const body = fields && new URLSearchParams({ ...Object.fromEntries(new URLSearchParams(query)), ...fields, stamp });
  const response = await fetch(`${home}?${query}`, body ? { method: "POST", body } : {});
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main:has(.editor)");
  if (!fresh) throw new Error(response.statusText);
  // A page that keeps its work in its address says what that now is.
  query = /** @type {HTMLElement} */ (fresh.querySelector(".editor")).dataset.query ?? query;
  history[isAStep && part(query) !== part(shown) ? "pushState" : "replaceState"](null, "", `${home}?${query}`);
  shown = query;
  morph(/** @type {HTMLElement} */ (document.querySelector("main")), fresh);
  document.querySelector("main > .note")?.classList.add("floating", "lasting");
  document.querySelector("main > .refusal")?.classList.add("floating");
  document.dispatchEvent(new Event("redrawn"));
  return response.ok;
}

/**
 * Moves the reason why a change was refused to the box in which it was made.
 * @param {Element} control
 */
export function refuseAt(control) {
  const refusal = document.querySelector("main > .refusal");
  if (!refusal || !control.isConnected) return;
  refusal.className = "fault";
  control.after(refusal);
  refusal.scrollIntoView({ block: "nearest" });
}

/**
 * Runs `work` when all that came before it has been saved.
 * @param {() => unknown} work
 * @returns {Promise<unknown>}
 */
export function inTurn(work) {
  queue = queue.then(work).catch(() => {
    editor().before(Object.assign(document.createElement("p"), { className: "refusal floating", role: "alert", textContent: NO_CONNECTION }));
  });
  return queue;
}

/** @type {(edit: Edit) => boolean} */
export const isARemoval = (edit) => "set" in edit && edit.set[1] === null;

/** @type {(edits: Edit[], query?: string) => Promise<boolean>} there is no going back to what is removed */
export const save = (edits, query = shown) => exchange({ form: "edit", edits: JSON.stringify(edits) }, query, !edits.some(isARemoval));

/** @type {(query: string, isAStep?: boolean) => Promise<boolean>} */
export const open = (query, isAStep = true) => exchange(null, query, isAStep);

/** @type {(form: string, fields?: Record<string, string>) => Promise<boolean>} `form` is such as "undo" */
export const send = (form, fields = {}) => exchange({ form, ...fields }, shown, false);
