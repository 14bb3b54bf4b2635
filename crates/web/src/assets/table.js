/** Puts terrain and walls on a table plan by dragging. It only writes them, in words, into the plan's own form. */

import { pointIn } from "./dom.js";

const TURN = 15;
const LENGTHEN = 2;

/**
 * @typedef {object} Piece
 * @property {SVGGElement} element
 * @property {number[]} at
 * @property {number} turn
 * @property {number} length 0 for one that is not cut to length
 * @property {string} summit
 */

/**
 * @param {SVGGElement} element
 * @returns {Piece}
 */
function pieceOf(element) {
  const { at = "", turn, length = 0 } = element.dataset;
  return { element, at: at.split(" ").map(Number), turn: Number(turn), length: Number(length), summit: "" };
}

/**
 * @param {Piece} piece
 * @returns {string}
 */
function written({ element, at, turn, length, summit }) {
  const name = [element.dataset.number, element.dataset.form].filter(Boolean).join(" ");
  return [`${name} at ${at.join(" ")}`, turn && `turned ${turn}`, length && `${length} long`, summit && `summit ${summit}`].filter(Boolean).join(", ");
}

/** @param {HTMLElement} table */
function edit(table) {
  const find = (/** @type {string} */ selector) => /** @type {any} */ (table.querySelector(selector));
  /** @type {[SVGSVGElement, SVGGElement, HTMLTextAreaElement, HTMLSelectElement, HTMLElement]} */
  const [plan, ground, text, summit, handles] = [find(".plan"), find(".ground"), find("textarea"), find(".handles select"), find(".handles")];
  const size = plan.dataset.size?.split(" ").map(Number) ?? [];
  const spares = /** @type {SVGGElement[]} */ ([...table.querySelectorAll(".spares .piece")]);
  const tray = /** @type {HTMLButtonElement[]} */ ([...table.querySelectorAll(".tray button")]);
  const pool = table.closest("[data-spare]")?.getAttribute("data-spare");
  const isOwn = (/** @type {SVGGElement} */ { dataset: { form } }) => Boolean(pool) && spares.some((spare) => spare.dataset.form === form);
  const pieces = /** @type {SVGGElement[]} */ ([...ground.querySelectorAll(":scope > .piece")]).filter(isOwn).map(pieceOf);
  /** @type {Piece | undefined} */
  let held;

  const cost = () =>
    pieces.reduce((sum, { element, length }) => {
      const ware = spares.findIndex((spare) => spare.dataset.form === element.dataset.form);
      return sum + (Number(tray[ware].dataset.price) / 1000) * (length / Number(spares[ware].dataset.length) || 1);
    }, 0);
  const budget = Number(pool) + (pool ? cost() : 0);

  const show = () => {
    for (const piece of pieces) {
      piece.at = piece.at.map((inches, axis) => Math.round(Math.max(0, Math.min(inches, size[axis]))));
      const stretch = piece.length / Number(piece.element.dataset.length) || 1;
      piece.element.setAttribute("transform", `translate(${piece.at})rotate(${piece.turn})scale(${stretch} 1)`);
      piece.element.classList.add("loose");
      piece.element.classList.toggle("held", piece === held);
      piece.element.setAttribute("tabindex", "0");
      piece.element.setAttribute("role", "img");
      // A screen reader would take a plan that is itself an image to have no parts.
      piece.element.ownerSVGElement?.setAttribute("role", "group");
      piece.element.setAttribute("aria-label", written(piece));
    }
    const isDown = (/** @type {SVGGElement} */ { dataset: { number } }) => Boolean(number) && pieces.some(({ element }) => element.dataset.number === number);
    tray.forEach((button, index) => (button.disabled = isDown(spares[index]) || pieces.length >= Number(table.dataset.most)));
    handles.hidden = !held;
    for (const act of ["shorter", "longer"]) find(`[data-act=${act}]`).hidden = !held?.length;
    summit.hidden = Number(held?.element.dataset.contours ?? 0) < 2;
    summit.value = held?.summit ?? "";
    text.value = pieces.map(written).join("; ") || (pool ? "nothing" : "");
    const guide = pieces.length > 0 ? "Drag a piece, or move it with the arrow keys." : "Tap a piece above to put it on the table.";
    find(".guide").textContent = pool ? `${guide} These take ${cost()} of the ${budget} points that you have for here.` : guide;
  };

  tray.forEach((button, index) =>
    button.addEventListener("click", () => {
      held = pieceOf(ground.appendChild(/** @type {SVGGElement} */ (spares[index].cloneNode(true))));
      held.at = size.map((side) => side / 2 - (held?.length && !pool ? 0 : 14 - (pieces.length % 4) * 4));
      pieces.push(held);
      show();
    }),
  );

  /** @type {Record<string, (piece: Piece) => void>} */
  const acts = {
    left: (piece) => (piece.turn = (piece.turn + 360 - TURN) % 360),
    right: (piece) => (piece.turn = (piece.turn + TURN) % 360),
    shorter: (piece) => (piece.length = Math.max(piece.length - LENGTHEN * (pool ? 1 : 3), LENGTHEN)),
    longer: (piece) => (piece.length = Math.min(piece.length + LENGTHEN * (pool ? 1 : 3), Math.max(...size))),
    remove: (piece) => {
      pieces.splice(pieces.indexOf(piece), 1);
      piece.element.remove();
      held = undefined;
    },
  };
  handles.addEventListener("click", ({ target }) => {
    const act = target instanceof HTMLElement && target.dataset.act;
    if (!act || !held) return;
    acts[act](held);
    show();
  });
  summit.addEventListener("change", () => {
    if (held) held.summit = summit.value;
    show();
  });

  const under = (/** @type {Event} */ { target }) => pieces.find(({ element }) => target instanceof Node && element.contains(target));
  // A finger on a loose piece drags that, and anywhere else on the plan it scrolls the page.
  plan.addEventListener("touchstart", (event) => under(event) && event.preventDefault(), { passive: false });
  plan.addEventListener("pointerdown", (down) => {
    const piece = under(down);
    if (!piece) return;
    const [grip, [x, y]] = [pointIn(ground, down), piece.at];
    held = piece;
    plan.setPointerCapture(down.pointerId);
    plan.onpointermove = (move) => {
      const now = pointIn(ground, move);
      piece.at = [x + now.x - grip.x, y + now.y - grip.y];
      show();
    };
    show();
  });
  plan.addEventListener("lostpointercapture", () => (plan.onpointermove = null));
  plan.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    held = under(event);
    if (step && held) {
      event.preventDefault();
      held.at = held.at.map((inches, axis) => inches + step[axis]);
    }
    show();
  });

  find(".tray").hidden = false;
  find(".written").hidden = true;
  text.required = false;
  show();
}

export function offerTables() {
  for (const table of document.querySelectorAll(".table[data-most]")) edit(/** @type {HTMLElement} */ (table));
}
