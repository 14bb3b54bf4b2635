/** Pans and zooms a map by dragging, pinching, the wheel or its buttons. */

/** @typedef {[number, number]} Spot */

/** The most pixels to a unit of the sheet. */
const CLOSEST = 2.4;
/** A press that wanders further than this, in pixels, is a drag and not a tap. */
const SLOP = 8;
const REST_MS = 200;
/** Pixels kept clear round whatever is brought into sight. */
const MARGIN = 60;

/** @type {(low: number, value: number, high: number) => number} half way if there is no room between them */
const between = (low, value, high) => (low > high ? (low + high) / 2 : Math.max(low, Math.min(value, high)));

/** What is in sight. It outlives the map, which is drawn afresh as the campaign goes on. */
export class Camera {
  /** The middle of the frame, and the pixels to a unit of the sheet. With none of those, the whole sheet is shown. */
  view = { x: 0, y: 0, scale: 0 };
  /** What the map was last drawn for. */
  drawn = { ...this.view };
  sheet = new DOMRect();
  /** @type {SVGSVGElement} */
  map = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  resting = 0;
  sizes = new ResizeObserver(() => this.draw());

  /** @param {() => number} covered how many pixels at the foot of the frame are hidden */
  constructor(covered = () => 0) {
    this.covered = covered;
  }

  /** @returns {DOMRect} */
  frame() {
    return (this.map.parentElement ?? this.map).getBoundingClientRect();
  }

  /** @returns {number} the scale at which the whole sheet is in sight */
  whole() {
    const { width, height } = this.frame();
    return Math.min(width / this.sheet.width, height / this.sheet.height);
  }

  confine() {
    const [{ view, sheet }, { width, height }] = [this, this.frame()];
    view.scale = Math.max(this.whole(), Math.min(view.scale, CLOSEST));
    const [across, down] = [width / view.scale / 2, height / view.scale / 2];
    view.x = between(sheet.left + across, view.x, sheet.right - across);
    view.y = between(sheet.top + down, view.y, sheet.bottom - down + this.covered() / view.scale);
  }

  draw() {
    const frame = this.frame();
    if (frame.width === 0 || frame.height === 0) return;
    this.confine();
    const { x, y, scale } = (this.drawn = { ...this.view });
    const [width, height] = [frame.width / scale, frame.height / scale];
    this.map.style.transform = "";
    this.map.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
    this.map.classList.toggle("zoomed", scale > this.whole() * 1.01);
    this.map.dispatchEvent(new Event("moved"));
  }

  /** Drawing a large map afresh is too slow to follow a finger, so the picture is slid until the finger rests. */
  slide() {
    this.confine();
    const { view, drawn } = this;
    this.map.style.transform = `translate(${(drawn.x - view.x) * view.scale}px, ${(drawn.y - view.y) * view.scale}px) scale(${view.scale / drawn.scale})`;
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.draw(), REST_MS);
  }

  /**
   * @param {number} right
   * @param {number} down both in pixels
   */
  pan(right, down) {
    this.view.x -= right / this.view.scale;
    this.view.y -= down / this.view.scale;
  }

  /**
   * @param {number} factor
   * @param {{ clientX: number, clientY: number }} about what is under this stays still
   */
  zoom(factor, about) {
    const box = this.frame();
    const [right, down] = [about.clientX - box.x - box.width / 2, about.clientY - box.y - box.height / 2];
    this.pan(-right, -down);
    this.view.scale = Math.max(this.whole(), Math.min(this.view.scale * factor, CLOSEST));
    this.pan(right, down);
  }

  /**
   * Moves no further than it must to have these in sight. If they do not all fit, the first has its way.
   * @param {Spot[]} spots
   * @param {number} least the scale below which it will not go for their sake
   */
  show(spots, least) {
    if (spots.length === 0) return this.draw();
    const [{ view }, { width, height }, covered] = [this, this.frame(), this.covered()];
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...spots.map((spot) => spot[axis]))));
    const room = [width, height - covered].map((side) => Math.max(side - 2 * MARGIN, 1));
    view.scale = Math.min(view.scale, Math.max(least, Math.min(room[0] / (right - left), room[1] / (bottom - top))));
    const [across, down] = room.map((side) => side / view.scale / 2);
    const lift = covered / view.scale / 2;
    view.x = between(spots[0][0] - across, between(right - across, view.x, left + across), spots[0][0] + across);
    view.y = between(spots[0][1] - down, between(bottom - down, view.y - lift, top + down), spots[0][1] + down) + lift;
    this.draw();
  }

  /** @param {SVGSVGElement} map */
  watch(map) {
    this.map = map;
    this.sheet = DOMRect.fromRect(map.viewBox.baseVal);
    map.style.aspectRatio = `${this.sheet.width} / ${this.sheet.height}`;
    map.classList.add("movable");
    this.followFingers(map);
    map.addEventListener("wheel", (event) => {
      // Until the reader has zoomed in, the plain wheel belongs to a page that scrolls.
      if (!map.matches(".zoomed, .commander *") && !event.ctrlKey) return;
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 400), event);
      this.slide();
    });
    for (const button of map.closest(".board")?.querySelectorAll("[data-zoom]") ?? []) {
      button.removeAttribute("hidden");
      button.addEventListener("click", () => {
        this.view.scale *= { in: 1.5, out: 1 / 1.5 }[button.getAttribute("data-zoom") ?? ""] ?? 0;
        this.draw();
      });
    }
    this.sizes.disconnect();
    this.sizes.observe(map.parentElement ?? map);
    this.draw();
  }

  /** @param {SVGSVGElement} map */
  followFingers(map) {
    /** @type {Map<number, PointerEvent>} */
    const fingers = new Map();
    let wandered = 0;
    map.addEventListener("pointerdown", (event) => {
      wandered = fingers.size > 0 ? SLOP : 0;
      fingers.set(event.pointerId, event);
    });
    map.addEventListener("pointermove", (event) => {
      const last = fingers.get(event.pointerId);
      if (!last) return;
      const other = [...fingers.values()].find((finger) => finger !== last);
      const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
      if (other) {
        const gap = (/** @type {PointerEvent} */ finger) => Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) || 1;
        this.zoom(gap(event) / gap(last), other);
      } else {
        this.pan(right, down);
      }
      wandered += Math.hypot(right, down);
      fingers.set(event.pointerId, event);
      if (wandered > SLOP) this.slide();
    });
    for (const ending of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
      map.addEventListener(ending, (event) => fingers.delete(event.pointerId));
    }
    map.addEventListener("click", (event) => wandered > SLOP && event.stopImmediatePropagation(), { capture: true });
  }
}
