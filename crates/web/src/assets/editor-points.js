/** A map of places and links on the easel: click to add a place, and drag from one to another to link them. */

import { GOLD, INK, PAPER } from "./editor-easel.js";
import { inTurn, open, save } from "./editor-saving.js";

/** @typedef {import("./editor-easel.js").Easel} Easel */
/** @typedef {import("./editor-easel.js").Point} Point */

/** How near a pointer must be, in pixels. */
const NEAR = 14;
/** @type {Record<string, [string, number[]]>} */
const LINES = { rail: [INK, [7, 5]], track: ["#6f5637", [2, 5]], reach: ["#4d7785", []], across: ["#4d7785", [2, 5]], sea: ["#4d7785", [9, 5]] };

/**
 * Opens a place in the panel, with its name ready to be typed over. With none at `index`, it is first added at `at`.
 * @param {Easel} easel
 * @param {number} index
 * @param {Point} at
 */
export function pickPlace(easel, index, at) {
  inTurn(async () => {
    if (index >= 0) return open(`place=${index}`);
    const places = easel.sketch.map.places ?? [];
    let number = places.length + 1;
    while (places.some((place) => place.name === `Place ${number}`)) number += 1;
    await save([{ push: [["map", "places"], { name: `Place ${number}`, at }] }], `place=${places.length}`);
    /** @type {HTMLInputElement | null} */ (document.querySelector("#place input"))?.select();
  });
}

/** @type {(point: Point, ends: Point[]) => number} */
function distanceFromLine([x, y], [[ax, ay], [bx, by]]) {
  const along = Math.max(0, Math.min(1, ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2)));
  return Math.hypot(x - ax - along * (bx - ax), y - ay - along * (by - ay));
}

export class Points {
  /** @type {Point[]} the link or move that is being dragged out */
  band = [];

  /** @param {Easel} easel */
  constructor(easel) {
    this.easel = easel;
  }

  get places() {
    return this.easel.sketch.map.places ?? [];
  }

  /** @returns {Point[][]} each link's two ends, or fewer if it names a place that is not there */
  courses() {
    const spots = new Map(this.places.map((place) => [place.name.toLowerCase(), place.at]));
    return (this.easel.sketch.map.links ?? []).map((link) => link.slice(0, 2).map((end) => spots.get(String(end).toLowerCase())).filter((spot) => spot !== undefined));
  }

  extent() {
    return this.places.map((place) => place.at);
  }

  /** @returns {[Point, Point]} */
  frame() {
    return this.easel.sketch.map.picture?.corners ?? [[0, 0], [this.easel.image.naturalWidth, this.easel.image.naturalHeight]];
  }

  hint() {
    return "Click to add a place. Drag it to another to link them, or to open ground to move it.";
  }

  draw() {
    const { easel } = this;
    const picked = new URLSearchParams(location.search).get("link");
    for (const { kind, points } of easel.sketch.map.scenery ?? []) if (kind.endsWith("river")) easel.line(points, "#9fc3cc", 3);
    const seas = new Set(this.places.filter(({ kind }) => kind === "sea").map(({ at }) => String(at)));
    for (const [index, ends] of this.courses().entries()) {
      const words = easel.sketch.map.links?.[index].slice(2) ?? [];
      /** @type {[string, number[]]} */
      const usual = ends.some((end) => seas.has(String(end))) ? LINES.sea : ["#b5442e", []];
      const [colour, dashes] = words.map((word) => LINES[String(word)]).find(Boolean) ?? usual;
      if (easel.sketch.picture || String(index) === picked) easel.line(ends, String(index) === picked ? GOLD : PAPER, 6);
      easel.line(ends, colour, this.places.length > 150 ? 1.2 : 2.5, dashes);
      const cost = words.find((word) => typeof word === "number");
      const [unit, length] = Object.entries(words.find((word) => typeof word === "object") ?? {})[0] ?? [];
      // Lengths are written only where there is room for them.
      const hasRoom = ends.length === 2 && Math.hypot(ends[0][0] - ends[1][0], ends[0][1] - ends[1][1]) * easel.camera.scale > 130;
      const caption = length && hasRoom ? `${length} ${unit}` : cost;
      if (caption && ends.length === 2) easel.write(String(caption), easel.onScreen([(ends[0][0] + ends[1][0]) / 2, (ends[0][1] + ends[1][1]) / 2]), 13);
    }
    easel.line(this.band, INK, 2, [6, 5]);
    easel.places((place) => place.at);
  }

  /** @type {(distances: number[], reach: number) => number} the index of the least, if that is within so many pixels */
  nearest(distances, reach) {
    const least = Math.min(...distances);
    return least * this.easel.camera.scale <= reach ? distances.indexOf(least) : -1;
  }

  /** @type {(point: Point) => number} */
  placeAt([x, y]) {
    return this.nearest(this.places.map(({ at }) => Math.hypot(at[0] - x, at[1] - y)), NEAR);
  }

  /** @type {(from: number, at: Point) => Promise<unknown>} */
  async drop(from, at) {
    const to = this.placeAt(at);
    if (to < 0 || to === from) return save([{ set: [["map", "places", from, "at"], at] }]);
    const [ends, links] = [[from, to].map((end) => this.places[end].name), this.easel.sketch.map.links ?? []];
    const twin = links.findIndex((link) => ends.every((end) => link.slice(0, 2).includes(end)));
    const link = [from, to].some((end) => this.places[end].kind === "sea") ? [...ends, "sea"] : ends;
    return twin < 0 ? save([{ push: [["map", "links"], link] }], `link=${links.length}`) : open(`link=${twin}`);
  }

  /** @type {(start: Point) => import("./editor-easel.js").Stroke} */
  press(start) {
    const from = this.placeAt(start);
    return {
      move: from < 0 ? undefined : (to) => (this.band = [this.places[from].at, to]),
      end: ([x, y], wasDragged) => {
        const at = /** @type {Point} */ ([Math.round(x), Math.round(y)]);
        const link = from < 0 ? this.nearest(this.courses().map((ends) => (ends.length === 2 ? distanceFromLine(at, ends) : Infinity)), NEAR / 2) : -1;
        this.band = [];
        if (wasDragged && from >= 0) inTurn(() => this.drop(from, at));
        else if (!wasDragged && link >= 0) inTurn(() => open(`link=${link}`));
        else if (!wasDragged) pickPlace(this.easel, from, at);
      },
    };
  }
}
