/** Lights the commander's map, and works out what a tap on it means. */

import { drawn, spotOf } from "./dom.js";
import { counterOf } from "./scene.js";

/** @typedef {import("./scene.js").Scene} Scene */

/** With more places than this in reach, bright rings would hide the map. */
export const MANY = 14;
/** However small a thing is drawn, a tap within this many pixels of its middle finds it. */
const REACH = 24;

/**
 * @param {import("./scene.js").Stop[]} way
 * @returns {SVGElement[]} its line, with a number where each turn ends
 */
function pencilled(way) {
  const halts = way.filter(({ turn }, index) => turn > 0 && way[index + 1]?.turn !== turn && way.at(-1)?.turn !== 1);
  return [
    drawn("polyline", { points: way.map(({ at }) => at).join(" ") }),
    ...halts.flatMap(({ at: [x, y], turn }) => [
      drawn("circle", { class: "halt", cx: x, cy: y, r: 9 }),
      Object.assign(drawn("text", { x, y: y + 4 }), { textContent: String(turn) }),
    ]),
  ];
}

/**
 * @param {SVGSVGElement} map
 * @param {Scene} scene
 */
export function light(map, { lit, lookedAt, chosen, way, open, named }) {
  const places = new Map(lit.map((place) => [place.name, place]));
  const picked = open === `force/${chosen}` && way.length === 0 && !places.has(lookedAt?.name ?? "") ? null : lookedAt;
  for (const mark of map.querySelectorAll("[data-place]")) {
    const name = mark.getAttribute("data-place") ?? "";
    mark.classList.toggle("reachable", places.has(name));
    mark.classList.toggle("doubtful", Boolean(places.get(name)?.isDoubtful));
    mark.classList.toggle("picked", name === picked?.name || named.includes(name));
  }
  map.classList.toggle("far-reaching", lit.length > MANY);
  const counter = counterOf(map, chosen);
  for (const other of map.querySelectorAll(".force")) {
    other.classList.toggle("chosen", other === counter);
    const isFanned = open.startsWith("place/") && other.getAttribute("data-at") === lookedAt?.name;
    /** @type {SVGGElement} */ (other).style.translate = isFanned ? (other.getAttribute("data-fan")?.replace(/\S+/g, "$&px") ?? "") : "";
  }
  const rings = map.querySelector(".squares") ? [...lit.map(({ at }) => at), ...(picked ? [picked.at] : [])] : [];
  const pencil = map.querySelector(".pencil") ?? map.appendChild(drawn("g", { class: "pencil" }));
  pencil.replaceChildren(...rings.map(([cx, cy]) => drawn("circle", { cx, cy, r: 18 })), ...pencilled(way));
}

/**
 * @param {SVGSVGElement} map
 * @param {MouseEvent} tap
 * @returns {Element | undefined} the counter or place that is under it, or else the nearest that is within reach
 */
function touched(map, tap) {
  const under = tap.target instanceof Element && tap.target.closest(".force, [data-place]");
  if (under) return under;
  const gap = (/** @type {Element} */ mark) => {
    const { x, y, width, height } = (mark.querySelector(".chit, .target") ?? mark).getBoundingClientRect();
    return Math.hypot(x + width / 2 - tap.clientX, y + height / 2 - tap.clientY);
  };
  return [...map.querySelectorAll(".force, .place")].filter((mark) => gap(mark) < REACH).sort((a, b) => gap(a) - gap(b))[0];
}

/**
 * @param {SVGSVGElement} map
 * @param {Scene} scene
 * @param {MouseEvent} tap
 * @param {string | undefined} square the one that it is in, on a grid
 * @returns {Record<string, string>} the address of the sheet that it opens
 */
export function meaning(map, scene, tap, square) {
  const isAiming = scene.chosen !== null && scene.open === `force/${scene.chosen}`;
  // On a grid, a square beside a counter is as likely to be meant as the counter is.
  const mark = square && isAiming ? /** @type {Element} */ (tap.target).closest(".force") : touched(map, tap);
  const force = mark?.getAttribute("data-force");
  const place = mark?.getAttribute("data-at") ?? mark?.getAttribute("data-place") ?? square;
  if (!place) return { open: "map" };
  const isHis = scene.own.some(({ name }) => name === force);
  const isInReach = scene.goesAnywhere || scene.lit.some(({ name }) => name === place);
  const isThere = counterOf(map, scene.chosen)?.dataset.at === place;
  const isElsewhere = isAiming && square && !isThere;
  if (scene.chosen && isInReach && (isHis ? isElsewhere : !(isThere && scene.goesAnywhere))) return { open: `force/${scene.chosen}`, to: place };
  const isPiled = mark instanceof SVGGElement && mark.matches("[data-fan]") && !mark.style.translate;
  return { open: force && !isPiled ? `force/${force}` : `place/${place}` };
}

/**
 * @param {SVGSVGElement} map
 * @param {Scene} scene
 * @returns {import("./zoom.js").Spot[]} what the scene is about, with the most important first
 */
export function subject(map, { lookedAt, way, lit, chosen }) {
  const counter = counterOf(map, chosen);
  const near = lit.length <= MANY || !counter ? lit.map(({ at }) => at) : [];
  return [...(lookedAt ? [lookedAt.at] : []), ...(counter ? [spotOf(counter)] : []), ...(way.length > 0 ? way.map(({ at }) => at) : near)];
}
