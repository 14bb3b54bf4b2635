/** A map of squares or hexes: their numbers, its layers, and orders by tapping, with the route shown before it is given. */

import { button, drawn, forceOf, orderButton, pointIn } from "./dom.js";

/** @typedef {{ way?: string[], remarks?: { text: string, warning: boolean }[], refusal?: string }} Forecast */

/** Pixels to a square from which its number can be read. */
const NUMBERED_FROM = 34;

/** The force last tapped and the layers turned off, which stay so when the page is redrawn. */
let chosen = "";
/** @type {Set<string>} */
const hiddenLayers = new Set();

class Squares {
  /** @param {SVGGElement} group */
  constructor(group) {
    const pair = (text = "") => text.split(" ").map(Number);
    this.group = group;
    this.names = group.dataset.names?.split(":") ?? [];
    this.columns = Number(group.dataset.columns);
    this.pitch = Number(group.dataset.pitch);
    this.origin = pair(group.dataset.origin);
    this.across = pair(group.dataset.across);
    this.down = pair(group.dataset.down);
  }

  /**
   * @param {number} index
   * @returns {[number, number]}
   */
  centre(index) {
    const [column, row] = [index % this.columns, Math.floor(index / this.columns)];
    return [this.origin[0] + column * this.across[0] + (row % 2) * this.down[0], this.origin[1] + row * this.down[1] + (column % 2) * this.across[1]];
  }

  /**
   * @param {{ x: number, y: number }} point
   * @returns {number} the square that it is in, or -1
   */
  at({ x, y }) {
    const rowFrom = (/** @type {number} */ column) => Math.round((y - this.origin[1] - (column % 2) * this.across[1]) / this.down[1]);
    const column = Math.round((x - this.origin[0] - (rowFrom(0) % 2) * this.down[0]) / this.across[0]);
    const row = rowFrom(column);
    const index = row * this.columns + column;
    return column >= 0 && column < this.columns && index in this.names ? index : -1;
  }

  /**
   * @param {number} index
   * @returns {string}
   */
  terrain(index) {
    return this.group.dataset.terrains?.split(":")[parseInt(this.group.dataset.terrain?.[index] ?? "", 36)] ?? "";
  }

  /** @param {SVGSVGElement} map writes in the numbers of the squares in sight, if they are large enough */
  number(map) {
    const { x, y, width, height } = map.viewBox.baseVal;
    const isReadable = (map.getScreenCTM()?.a ?? 0) * this.pitch >= NUMBERED_FROM;
    const labels = (isReadable ? this.names : []).flatMap((name, index) => {
      const [across, down] = this.centre(index);
      const isInSight = Math.abs(across - x - width / 2) < width / 2 + this.pitch && Math.abs(down - y - height / 2) < height / 2 + this.pitch;
      if (!isInSight || !/\d$/.test(name) || this.terrain(index) === "water") return [];
      return [Object.assign(drawn("text", { x: across, y: down - this.pitch / 4 }), { textContent: name })];
    });
    this.group.replaceChildren(...labels);
  }
}

/** @param {SVGSVGElement} map */
function switchLayers(map) {
  for (const tick of map.closest(".board")?.querySelectorAll("input") ?? []) {
    const layer = tick.dataset.layer ?? "";
    tick.checked = !hiddenLayers.has(layer);
    tick.onchange = () => (tick.checked ? hiddenLayers.delete(layer) : hiddenLayers.add(layer));
  }
}

/**
 * @param {HTMLInputElement} input
 * @param {string} square
 * @returns {Promise<Forecast>}
 */
async function forecast(input, square) {
  const query = new URLSearchParams([...new FormData(input.form ?? undefined)].map(([name, value]) => [name, String(value)]));
  query.set(input.name, square);
  const response = await fetch(`${input.form?.action}/route?${query}`).catch(() => null);
  return response?.ok ? response.json() : { refusal: "There is no connection, so the route cannot be shown. Try again." };
}

/**
 * @param {HTMLInputElement} input
 * @param {string} square
 * @param {Forecast} answer
 * @returns {HTMLElement} what would come of the order, with the button that gives it
 */
function proposal(input, square, { remarks = [], refusal }) {
  const notes = (refusal ? [{ text: refusal, warning: true }] : remarks).map(({ text, warning }) =>
    Object.assign(document.createElement("span"), { textContent: `${text} `, className: warning ? "warning" : "" }),
  );
  const give = orderButton(input, square, () => (input.value = square));
  const row = document.createElement("p");
  row.append(...(refusal ? [] : [give]), ...notes);
  return row;
}

/** @param {SVGSVGElement} map */
export function offerSquares(map) {
  const group = map.querySelector(".squares");
  if (!(group instanceof SVGGElement)) return;
  const squares = new Squares(group);
  const bar = /** @type {HTMLElement} */ (map.closest(".board")?.querySelector(".tap-bar"));
  const inputs = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("input[data-square=tap]")]);
  const forces = [...new Set(inputs.map(forceOf))];
  const pencil = map.appendChild(drawn("g", { class: "pencil" }));
  const isNewChoice = !forces.includes(chosen);
  if (isNewChoice) chosen = forces[0] ?? "";
  switchLayers(map);

  map.addEventListener("moved", () => squares.number(map));

  let taps = 0;
  /** The army tapped before this one, which may have been meant to march to it. */
  let previous = "";
  const rest = () => {
    taps += 1;
    pencil.replaceChildren();
    for (const counter of map.querySelectorAll(".force")) counter.classList.toggle("chosen", counter.getAttribute("data-force") === chosen);
    bar.replaceChildren(chosen ? `${chosen}: tap where it is to go, or another of your armies.` : "Tap the map for a place's number.");
  };

  /** @param {number} index */
  const pick = async (index) => {
    rest();
    const [tap, name, [cx, cy]] = [taps, squares.names[index], squares.centre(index)];
    const heading = `${name}, ${squares.terrain(index)}.`;
    pencil.append(drawn("circle", { class: "picked", cx, cy, r: squares.pitch * 0.55 }));
    bar.replaceChildren(heading);
    const asking = document.querySelector("details[open] > form input[data-square=fill]");
    if (asking instanceof HTMLInputElement && asking.checkVisibility()) return void (asking.value = name);

    const open = inputs.filter((input) => forceOf(input) === chosen).sort((a, b) => Number("queued" in (a.form ?? {})) - Number("queued" in (b.form ?? {})));
    const answers = await Promise.all(open.map((input) => forecast(input, name)));
    if (tap !== taps) return;
    const points = (answers[0]?.way ?? []).map((place) => squares.centre(squares.names.indexOf(place)));
    pencil.prepend(drawn("polyline", { points: points.join(" ") }));
    const proposals = open.map((input, index) => proposal(input, name, answers[index]));
    bar.replaceChildren(chosen ? `${chosen} to ${heading}` : heading, ...proposals, button("Cancel", "", rest));
    bar.scrollIntoView({ block: "nearest" });
  };

  /** @param {Element} counter */
  const select = (counter) => {
    chosen = counter.getAttribute("data-force") ?? "";
    rest();
    const marchHere = (/** @type {string} */ other) => () => {
      chosen = other;
      pick(squares.names.indexOf(counter.getAttribute("data-at") ?? ""));
    };
    if (previous && previous !== chosen) bar.append(button(`Bring ${previous} here instead`, "small", marchHere(previous)));
    previous = chosen;
  };

  map.addEventListener("click", (event) => {
    const counter = event.target instanceof Element ? event.target.closest(".force") : null;
    if (counter && forces.includes(counter.getAttribute("data-force") ?? "")) return select(counter);
    const index = counter ? squares.names.indexOf(counter.getAttribute("data-at") ?? "") : squares.at(pointIn(group, event));
    if (index >= 0) pick(index);
  });

  const seek = () => map.querySelector(".force.chosen")?.dispatchEvent(new Event("seek", { bubbles: true }));
  for (const force of forces) {
    document.querySelector(`[data-fold="orders/${CSS.escape(force)}"] > summary`)?.addEventListener("click", () => {
      chosen = force;
      rest();
      seek();
    });
  }
  rest();
  squares.number(map);
  if (isNewChoice) seek();
}
