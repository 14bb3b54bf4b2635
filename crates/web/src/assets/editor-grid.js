/** A grid on the easel: painting its layers, and lining it up with the picture. */

import { INK, PAPER } from "./editor-easel.js";
import { pickPlace } from "./editor-points.js";
import { inTurn, save } from "./editor-saving.js";

/** @typedef {import("./editor-easel.js").Point} Point */
/** @typedef {import("./editor-saving.js").Edit} Edit */
/** @typedef {"terrain" | "routes" | "borders"} Layer */

/** @type {Layer[]} */
const LAYERS = ["terrain", "routes", "borders"];
/** @type {Record<string, string>} */
const TINTS = { plain: PAPER, arid: "#f0dc9c", marsh: "#a9c9b4", woods: "#9fb872", rough: "#ebcc9f", hilly: "#cfa066", mountain: "#a5869f", water: "#8fbcca" };
/** @type {Record<string, string>} the characters that a person would have chosen */
const USUAL = { plain: ".", hilly: "^", woods: "T", mountain: "M", water: "~", road: "=", rail: "#", "road and rail": "+" };
const SPARE = "abcdefghijklmnopqrstuvwxyz0123456789!$%&*:;<>?@";
const CROSSINGS = ["bridge", "ford", "ferry"];
/** @type {Record<string, string>} */
const HINTS = { move: "Drag to move the map, or pick a brush.", place: "Click a square to put a town in it, or to open the one there.", river: "Click the corners that the river runs through, from its source." };

/** @type {(layer?: string) => string[][]} */
const rowsOf = (layer = "") => layer.split("\n").map((row) => [...row.replace(/\s/g, "")]).filter((row) => row.length > 0);

export class Grid {
  tool = "move";
  word = "";
  /** @type {Point | null} where the first square is on the picture, while the grid is being lined up */
  firstMark = null;
  /** The river that is being drawn, or -1. */
  river = -1;
  /** @type {{ layer: Layer, word: string, cells: Point[] }[]} strokes of the brush that are not yet saved */
  wet = [];

  /** @param {import("./editor-easel.js").Easel} easel */
  constructor(easel) {
    this.easel = easel;
  }

  get map() {
    return this.easel.sketch.map;
  }

  get lattice() {
    return this.easel.sketch.grid;
  }

  /** @returns {Point} */
  get last() {
    return [this.lattice.size[0] - 1, this.lattice.size[1] - 1];
  }

  /** @type {(cell: Point) => Point} for a column and row from 0, which may be off the map */
  centre([column, row]) {
    const { block } = this.lattice;
    const [x, y] = block[column & 1][row & 1];
    return [x + (column >> 1) * (block[2][0][0] - block[0][0][0]), y + (row >> 1) * (block[0][2][1] - block[0][0][1])];
  }

  /** @type {(cell: Point) => Point[]} */
  corners(cell) {
    const [x, y] = this.centre(cell);
    return this.lattice.corners.map(([right, down]) => [x + right, y + down]);
  }

  /** @type {(point: Point, spot?: (cell: Point) => Point) => Point} the cell whose `spot` is nearest, which may be off the map */
  nearest([x, y], spot = this.centre.bind(this)) {
    const [column, row] = [x, y].map((figure, axis) => Math.floor((2 * figure) / (this.centre([2, 2])[axis] - this.centre([0, 0])[axis])));
    const near = [-1, 0, 1].flatMap((right) => [-1, 0, 1].map((lower) => /** @type {Point} */ ([column + right, row + lower])));
    const distance = (/** @type {Point} */ cell) => Math.hypot(spot(cell)[0] - x, spot(cell)[1] - y);
    return near.reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
  }

  /** @type {(cell: Point) => string} empty for one that is off the map */
  name(cell) {
    const [column, row] = cell.map((figure, axis) => this.lattice.numbers[axis][figure]);
    return column && row ? column[0] + row[0] + column[1] + row[1] : "";
  }

  /** @type {(tool: string, word: string) => void} */
  takeUp(tool, word) {
    Object.assign(this, { tool, word, firstMark: null, river: -1 });
    for (const brush of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-tool]"))) this.dress(brush);
    this.easel.redraw();
  }

  /** @param {HTMLElement} brush */
  dress(brush) {
    const { tool, word = "" } = brush.dataset;
    brush.ariaPressed = String(tool === this.tool && word === this.word);
    if (tool === "terrain") brush.style.background = this.tint(word);
  }

  /** @type {(word: string) => string} */
  tint(word) {
    return this.map.terrains?.[word]?.colour ?? TINTS[word] ?? PAPER;
  }

  /** @returns {[Point, Point]} */
  extent() {
    const [x, y] = this.centre(this.last);
    return [[0, 0], [x + this.lattice.pitch / 2, y + this.lattice.pitch / 2]];
  }

  frame() {
    return this.map.picture?.corners ?? this.extent();
  }

  hint() {
    if (this.tool !== "line-up") return HINTS[this.tool] ?? "Drag to paint. The right button moves the map.";
    return `On the picture, click the middle of the ${this.firstMark ? `bottom right one, ${this.name(this.last)}` : `top left one, ${this.name([0, 0])}`}.`;
  }

  /** @type {(name: string) => string | undefined} */
  letterOfProvince(name) {
    const province = this.map.provinces?.find((own) => own.name === name);
    return province && (province.letter ?? [...(province.short ?? province.name)][0]);
  }

  /** @returns {Record<Layer, string[][]> & { legend: Record<string, string> }} the layers with the first `count` wet strokes on them */
  layers(count = this.wet.length) {
    const terrain = rowsOf(this.map.terrain);
    const over = (/** @type {string | undefined} */ layer) => (layer ? rowsOf(layer) : terrain.map((row) => row.map(() => ".")));
    const layers = { terrain, routes: over(this.map.routes), borders: over(this.map.borders), legend: { ...this.map.legend } };
    const letterFor = (/** @type {string} */ words) => {
      const letter = Object.keys(layers.legend).find((own) => layers.legend[own] === words) ?? [USUAL[words], words[0], ...SPARE].find((own) => own && !(own in layers.legend)) ?? "?";
      layers.legend[letter] = words;
      return letter;
    };
    for (const { layer, word, cells } of this.wet.slice(0, count)) {
      for (const [column, row] of cells.filter(([, row]) => layers[layer][row])) {
        const had = (layers.legend[layers.routes[row]?.[column]] ?? "").split(/[ ,]+/);
        const routes = ["road", "rail", ...CROSSINGS].filter((own) => own === word || (had.includes(own) && !(CROSSINGS.includes(own) && CROSSINGS.includes(word))));
        if (layer === "borders" || !word) layers[layer][row][column] = this.letterOfProvince(word) ?? ".";
        else layers[layer][row][column] = letterFor(layer === "routes" ? routes.join(" and ") : word);
      }
    }
    return layers;
  }

  draw() {
    const { easel, map } = this;
    const [layers, pen, width] = [this.layers(), easel.pen, easel.camera.scale * this.lattice.pitch];
    const box = easel.canvas.getBoundingClientRect();
    const [from, to] = [[box.left, box.top], [box.right, box.bottom]].map(([clientX, clientY]) => this.nearest(easel.pointAt({ clientX, clientY })));
    const span = (/** @type {number} */ axis) => [...Array(this.lattice.size[axis]).keys()].slice(Math.max(0, from[axis] - 1), Math.max(0, to[axis] + 2));
    const cells = span(1).flatMap((row) => span(0).map((column) => /** @type {Point} */ ([column, row])));
    const wordAt = (/** @type {Layer} */ layer, /** @type {Point} */ [column, row]) => layers.legend[layers[layer][row]?.[column]] ?? "";
    for (const cell of cells) {
      const word = wordAt("terrain", cell);
      easel.trace(this.corners(cell));
      pen.closePath();
      Object.assign(pen, { fillStyle: this.tint(word), strokeStyle: "#6f5637", lineWidth: 0.7, globalAlpha: easel.sketch.picture ? 0.55 : 1 });
      if (word !== "plain" || !easel.sketch.picture) pen.fill();
      pen.globalAlpha = easel.sketch.picture ? 0.9 : 0.4;
      if (width > 8) pen.stroke();
    }
    pen.globalAlpha = 1;
    for (const { course = [] } of map.rivers ?? []) easel.line([...course.slice(0, 1), ...course].map(([column, row]) => this.corners([column - 1, row - 1])[0]), "#3f7f99", 4);
    for (const cell of cells) {
      const [[x, y], routes, province] = [easel.onScreen(this.centre(cell)), wordAt("routes", cell), layers.borders[cell[1]]?.[cell[0]] ?? "."];
      if (routes.includes("rail")) this.drawRoute(cell, (next) => wordAt("routes", next).includes("rail"), INK, 4);
      if (routes.includes("road")) this.drawRoute(cell, (next) => wordAt("routes", next).includes("road"), "#d0452b", 2);
      if (width > 44) easel.write(this.name(cell), [x, y - width * 0.22], 10);
      const marks = [CROSSINGS.find((crossing) => routes.includes(crossing)), this.tool === "borders" && province !== "." && province].filter(Boolean);
      if (width > 12 && marks.length > 0) easel.write(marks.join(" "), [x, y + width * 0.3], 11);
    }
    easel.places(({ at: [column, row] }) => this.centre([column - 1, row - 1]));
    for (const { colour, cells: unnamed } of easel.sketch.sides) {
      for (const [x, y] of unnamed.map((cell) => easel.onScreen(this.centre(cell)))) {
        Object.assign(pen, { fillStyle: colour, strokeStyle: INK, lineWidth: 1 }).fillRect(x - 8, y - 6, 16, 12);
        pen.strokeRect(x - 8, y - 6, 16, 12);
      }
    }
  }

  /** @type {(cell: Point, goesOn: (cell: Point) => boolean, colour: string, width: number) => void} */
  drawRoute([column, row], goesOn, colour, width) {
    const centre = this.centre([column, row]);
    for (const next of [-1, 0, 1].flatMap((right) => [0, 1].map((down) => /** @type {Point} */ ([column + right, row + down]))).filter(goesOn)) {
      const [x, y] = this.centre(next);
      const cutsACorner = next[0] !== column && next[1] !== row && this.map.kind !== "hexes" && (goesOn([column, next[1]]) || goesOn([next[0], row]));
      if (Math.hypot(x - centre[0], y - centre[1]) < this.lattice.pitch * 1.5 && !cutsACorner) this.easel.line([centre, [x + 0.01, y]], colour, width);
    }
  }

  /** Saves the oldest wet stroke. */
  async dry() {
    const [{ layer }, layers] = [this.wet[0], this.layers(1)];
    const added = Object.entries(layers.legend).filter(([letter]) => !this.map.legend?.[letter]);
    const edits = added.map(([letter, words]) => /** @type {Edit} */ ({ set: [["map", "legend", letter], words] }));
    await save([...edits, { set: [["map", layer], layers[layer].map((row) => `${row.join("")}\n`).join("")] }]).finally(() => this.wet.shift());
  }

  /** @type {(axis: number, count: number) => Promise<void>} */
  async resize(axis, count) {
    const [size, layers] = [[...this.lattice.size], this.layers()];
    size[axis] = count;
    const plain = Object.keys(layers.legend).find((letter) => layers.legend[letter] === "plain") ?? Object.keys(layers.legend)[0];
    const text = (/** @type {Layer} */ layer) => Array.from({ length: size[1] }, (_, row) => `${Array.from({ length: size[0] }, (_, column) => layers[layer][row]?.[column] ?? (layer === "terrain" ? plain : ".")).join("")}\n`).join("");
    await save(LAYERS.filter((layer) => this.map[layer]).map((layer) => ({ set: [["map", layer], text(layer)] })));
    this.easel.showAll();
  }

  /** @type {(first: Point, last: Point) => Promise<void>} stretches the picture so that these two points of it lie under the first and last squares */
  async lineUp(first, last) {
    const [from, to] = [this.centre([0, 0]), this.centre(this.last)];
    const corners = this.frame().map((corner) => corner.map((figure, axis) => Math.round(from[axis] + ((figure - first[axis]) * (to[axis] - from[axis])) / (last[axis] - first[axis]))));
    await save([{ set: [["map", "picture", "corners"], corners] }]);
    this.easel.showAll();
  }

  /** @type {(corner: Point) => Promise<unknown>} */
  async extendRiver(corner) {
    const rivers = this.map.rivers ?? [];
    const course = rivers[this.river]?.course;
    if (course) return save([{ set: [["map", "rivers", this.river, "course"], [...course, corner]] }]);
    this.river = rivers.length;
    return save([{ push: [["map", "rivers"], { course: [corner] }] }]);
  }

  /** @param {Point} at */
  click(at) {
    const [cell, first] = [this.nearest(at), this.firstMark];
    if (this.tool === "line-up" && first && at[0] > first[0] && at[1] > first[1]) {
      this.takeUp("move", "");
      inTurn(() => this.lineUp(first, at));
    } else if (this.tool === "line-up") {
      this.firstMark = at;
    } else if (this.tool === "river") {
      const [column, row] = this.nearest(at, (own) => this.corners(own)[0]).map((figure, axis) => Math.max(0, Math.min(figure, this.lattice.size[axis])) + 1);
      inTurn(() => this.extendRiver([column, row]));
    } else if (this.name(cell)) {
      const index = (this.map.places ?? []).findIndex(({ at: [column, row] }) => column === cell[0] + 1 && row === cell[1] + 1);
      if (index >= 0 || this.tool === "place") pickPlace(this.easel, index, [cell[0] + 1, cell[1] + 1]);
    }
  }

  /** @type {(start: Point) => import("./editor-easel.js").Stroke} */
  press(start) {
    const layer = LAYERS.find((own) => own === this.tool);
    if (!layer) return { end: (at, wasDragged) => void (wasDragged || this.click(at)) };
    const stroke = { layer, word: this.word, cells: /** @type {Point[]} */ ([]) };
    let last = start;
    // A quick hand skips squares, so the brush is walked from where it last was.
    const move = (/** @type {Point} */ [x, y]) => {
      const steps = Math.max(1, Math.round(Math.max(Math.abs(x - last[0]), Math.abs(y - last[1])) / (this.lattice.pitch / (this.map.kind === "hexes" ? 2 : 1))));
      const along = Array.from({ length: steps }, (_, step) => this.nearest([x + ((last[0] - x) * step) / steps, y + ((last[1] - y) * step) / steps]));
      stroke.cells.push(...along.filter((cell) => this.name(cell)));
      last = [x, y];
    };
    this.wet.push(stroke);
    move(start);
    return { move, end: () => void inTurn(() => this.dry()) };
  }
}
