/** The editor's canvas: the picture, panning and zooming, and the pointer in the map's own units. */

import { editor } from "./editor-saving.js";

/** @typedef {[number, number]} Point */
/** @typedef {{ name: string, at: Point, kind?: string }} Place */
/**
 * @typedef {object} MapTable the scenario's `[map]`
 * @property {string} [kind]
 * @property {Place[]} [places]
 * @property {(string | number | {km?: number, miles?: number})[][]} [links]
 * @property {{ kind: string, points: Point[] }[]} [scenery]
 * @property {{ corners?: [Point, Point] }} [picture]
 * @property {Record<string, string>} [legend]
 * @property {string} [terrain]
 * @property {string} [routes]
 * @property {string} [borders]
 * @property {Record<string, { colour?: string }>} [terrains]
 * @property {{ name: string, short?: string, letter?: string }[]} [provinces]
 * @property {{ course?: Point[] }[]} [rivers]
 */
/**
 * @typedef {object} Lattice
 * @property {Point} size
 * @property {number} pitch
 * @property {Point[][]} block the centres of the first three columns and rows, after two of which the pattern repeats
 * @property {Point[]} corners from a centre
 * @property {[string, string][][]} numbers what each column and each row puts in the two halves of a name
 */
/** @typedef {{ map: MapTable, grid: Lattice, picture: string | null, sides: { colour: string, holds: string[], forces: string[], cells: Point[] }[] }} Sketch */
/** @typedef {{ move?: (to: Point) => void, end: (at: Point, wasDragged: boolean) => void }} Stroke one with no `move` pans the map */
/**
 * @typedef {object} Subject what is on the easel
 * @property {() => Point[]} extent points that must be in sight when all is shown
 * @property {() => [Point, Point] | undefined} frame where the picture lies
 * @property {() => void} draw
 * @property {(at: Point) => Stroke} press
 * @property {() => string} hint
 */

export const INK = "#2b2218";
export const PAPER = "#f4ecd6";
export const GOLD = "#e9b949";
const SLOP = 5;

export class Easel {
  /** @type {Subject | null} */
  subject = null;
  /** @type {Sketch} */
  sketch = JSON.parse(editor().dataset.sketch ?? "");
  image = new Image();
  /** The point in the middle, and pixels to a unit. */
  camera = { x: 0, y: 0, scale: 1 };
  frameRequest = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.image.onload = () => this.showAll();
    new ResizeObserver(() => this.redraw()).observe(canvas);
    canvas.onpointerdown = (event) => this.follow(event);
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 400), this.pointAt(event));
    });
  }

  /** Takes up the scenario as it has last been saved. */
  load() {
    this.sketch = JSON.parse(editor().dataset.sketch ?? "");
    if (this.sketch.picture && !this.image.src.endsWith(this.sketch.picture)) this.image.src = this.sketch.picture;
  }

  /** @type {(event: { clientX: number, clientY: number }) => Point} */
  pointAt({ clientX, clientY }) {
    const [box, { x, y, scale }] = [this.canvas.getBoundingClientRect(), this.camera];
    return [x + (clientX - box.x - box.width / 2) / scale, y + (clientY - box.y - box.height / 2) / scale];
  }

  /** @type {(point: Point) => Point} */
  onScreen([across, down]) {
    const { x, y, scale } = this.camera;
    return [(across - x) * scale + this.canvas.clientWidth / 2, (down - y) * scale + this.canvas.clientHeight / 2];
  }

  /** @type {(factor: number, about?: Point) => void} */
  zoom(factor, [x, y] = [this.camera.x, this.camera.y]) {
    this.camera = { x: x + (this.camera.x - x) / factor, y: y + (this.camera.y - y) / factor, scale: this.camera.scale * factor };
    this.redraw();
  }

  showAll() {
    const points = [...(this.subject?.extent() ?? []), ...((this.sketch.picture && this.subject?.frame()) || [])];
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
      const figures = points.map((point) => point[axis]);
      return points.length > 1 ? [Math.min(...figures), Math.max(...figures)] : [0, 1000];
    });
    const margin = this.sketch.picture ? 0 : 80;
    const scale = Math.min((this.canvas.clientWidth - margin) / (right - left || 1), (this.canvas.clientHeight - margin) / (bottom - top || 1));
    this.camera = { x: (left + right) / 2, y: (top + bottom) / 2, scale };
    this.redraw();
  }

  /** @param {PointerEvent} down */
  follow(down) {
    if (!down.isPrimary) return;
    const [canvas, start] = [this.canvas, this.pointAt(down)];
    const stroke = down.button === 0 ? this.subject?.press(start) : undefined;
    let wasDragged = false;
    canvas.setPointerCapture(down.pointerId);
    canvas.onpointermove = (event) => {
      wasDragged ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > SLOP;
      if (!wasDragged) return;
      const [x, y] = this.pointAt(event);
      if (stroke?.move) stroke.move([x, y]);
      else Object.assign(this.camera, { x: this.camera.x + start[0] - x, y: this.camera.y + start[1] - y });
      this.redraw();
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = null;
      if (event.type === "pointerup") stroke?.end(this.pointAt(event), wasDragged);
      this.redraw();
    };
    this.redraw();
  }

  redraw() {
    cancelAnimationFrame(this.frameRequest);
    this.frameRequest = requestAnimationFrame(() => {
      const { canvas, pen, image } = this;
      [canvas.width, canvas.height] = [canvas.clientWidth * devicePixelRatio, canvas.clientHeight * devicePixelRatio];
      pen.scale(devicePixelRatio, devicePixelRatio);
      pen.lineCap = pen.lineJoin = "round";
      const frame = this.sketch.picture && image.naturalWidth > 0 && this.subject?.frame();
      if (frame) {
        const [[left, top], [right, bottom]] = frame.map((corner) => this.onScreen(corner));
        pen.drawImage(image, left, top, right - left, bottom - top);
      }
      this.subject?.draw();
      const [bar, hint] = [/** @type {HTMLElement} */ (editor().querySelector(".tap-bar")), this.subject?.hint() ?? ""];
      if (bar.textContent !== hint) bar.textContent = hint;
    });
  }

  /** @type {(points: Point[]) => void} begins a path through these */
  trace(points) {
    this.pen.beginPath();
    points.forEach((point) => this.pen.lineTo(...this.onScreen(point)));
  }

  /** @type {(points: Point[], colour: string, width: number, dashes?: number[]) => void} */
  line(points, colour, width, dashes = []) {
    this.trace(points);
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: width }).setLineDash(dashes);
    this.pen.stroke();
    this.pen.setLineDash([]);
  }

  /** @type {(text: string, at: Point, size: number) => void} `at` is in pixels */
  write(text, [x, y], size) {
    Object.assign(this.pen, { font: `${size}px Georgia, serif`, textAlign: "center", strokeStyle: PAPER, lineWidth: 3, fillStyle: INK });
    this.pen.strokeText(text, x, y);
    this.pen.fillText(text, x, y);
  }

  /**
   * Marks the places in their holders' colours, and names those for which there is room.
   * @param {(place: Place) => Point} spot
   */
  places(spot) {
    const { pen, sketch } = this;
    const picked = Number(new URLSearchParams(location.search).get("place") ?? -1);
    const places = sketch.map.places ?? [];
    const radius = places.length > 150 && this.spacing() < 40 ? 3.5 : 7;
    /** @type {[number, number, number][]} */
    const labels = [];
    for (const [index, place] of places.entries()) {
      const [x, y] = this.onScreen(spot(place));
      if (Math.abs(x - this.canvas.clientWidth / 2) > this.canvas.clientWidth || Math.abs(y - this.canvas.clientHeight / 2) > this.canvas.clientHeight) continue;
      const isHere = (/** @type {unknown} */ name) => String(name).toLowerCase() === place.name.toLowerCase();
      pen.beginPath();
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      Object.assign(pen, { fillStyle: sketch.sides.find((side) => side.holds.some(isHere))?.colour ?? PAPER, strokeStyle: index === picked ? GOLD : INK, lineWidth: index === picked ? 5 : 1.5 });
      pen.fill();
      pen.stroke();
      const army = sketch.sides.find((side) => side.forces.some(isHere));
      if (army) Object.assign(pen, { fillStyle: army.colour }).fillRect(x + radius + 3, y - 5, 15, 11);
      const reach = place.name.length * 4 + 4;
      if (labels.some(([across, down, own]) => Math.abs(across - x) < own + reach && Math.abs(down - y) < 18)) continue;
      labels.push([x, y, reach]);
      this.write(place.name, [x, y - radius - 5], 14);
    }
  }

  /** @returns {number} about how many pixels apart the places are */
  spacing() {
    const across = (this.subject?.extent() ?? []).map(([x]) => x);
    return ((Math.max(...across) - Math.min(...across)) * this.camera.scale) / Math.sqrt(this.sketch.map.places?.length ?? 1);
  }
}
