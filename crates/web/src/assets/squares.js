/** A map of squares or hexes: their numbers, which of them is tapped, and its layers. */

import { drawn, pointIn } from "./dom.js";

/** Pixels to a square from which its number can be read. */
const NUMBERED_FROM = 40;

/**
 * The layers turned off, which stay so when the map is redrawn.
 * @type {Set<string>}
 */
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

  /**
   * @param {string} name
   * @returns {string}
   */
  terrainOf(name) {
    return this.terrain(this.names.indexOf(name));
  }

  /**
   * A form that is open and asks for a square is given it.
   * @param {MouseEvent} event
   * @returns {string | undefined} the name of the square, if no form has taken it
   */
  tapped(event) {
    const name = this.names[this.at(pointIn(this.group, event))];
    const asking = [...document.querySelectorAll("details[open] > form input[data-square]")].find((input) => input.checkVisibility());
    if (!name || !(asking instanceof HTMLInputElement)) return name;
    asking.value = name;
    return undefined;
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
 * @param {SVGSVGElement} map
 * @returns {Squares | null} nothing for a map of points
 */
export function numberSquares(map) {
  const group = map.querySelector(".squares");
  if (!(group instanceof SVGGElement)) return null;
  const squares = new Squares(group);
  switchLayers(map);
  map.addEventListener("moved", () => squares.number(map));
  return squares;
}
