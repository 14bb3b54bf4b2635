/** Pans and zooms the map by dragging, pinching, the wheel or its buttons. */

/** @typedef {{ x: number, y: number, zoom: number }} Camera what is in the middle, and how far in from the whole sheet */

/** Pixels to a unit of the sheet: the closest that one can go, and the least at which names can be read. */
const CLOSEST = 2.2;
const READABLE = 0.5;
/** Where a map of squares starts, so that one can be tapped. */
const ON_SQUARES = 0.75;
const TITLE_BAND = 56;
/** A press that wanders further than this, in pixels, is a drag and not a tap. */
const SLOP = 6;
const REST_MS = 200;

/**
 * Kept when the page is redrawn.
 * @type {Camera | null}
 */
let camera = null;

/**
 * Starts on the whole sheet, or on the reader's own ground if the whole would be too small to read.
 * @param {SVGSVGElement} map
 * @param {DOMRect} sheet
 * @param {number} fit pixels to a unit when the whole sheet is shown
 * @returns {Camera}
 */
function firstCamera(map, sheet, fit) {
  const whole = { x: sheet.x + sheet.width / 2, y: sheet.y + sheet.height / 2, zoom: 1 };
  const own = [...map.querySelectorAll(".force.own")].map((force) => force.getAttribute("data-at"));
  const counter = map.querySelector(".swords") ?? map.querySelector(".force.own");
  if (counter instanceof SVGGElement && map.querySelector(".squares") && fit < READABLE) {
    const { e: x, f: y } = counter.transform.baseVal[0].matrix;
    return { x, y, zoom: ON_SQUARES / fit };
  }
  const places = [...map.querySelectorAll(".place")];
  const home = places.filter((place) => (own.length > 0 ? place.getAttribute("data-place") === own[0] : place.matches(".reachable")));
  if (fit >= READABLE || home.length === 0) return whole;
  const mean = (/** @type {string} */ axis) =>
    home.reduce((sum, place) => sum + Number(place.querySelector(".target")?.getAttribute(axis)), 0) / home.length;
  const scale = READABLE * 1.1;
  // Any higher, and a scrap of the title would show.
  const highest = sheet.top + TITLE_BAND + map.clientHeight / scale / 2;
  return { x: mean("cx"), y: Math.max(mean("cy"), highest), zoom: scale / fit };
}

/** @param {SVGSVGElement} map */
export function makeMovable(map) {
  const sheet = DOMRect.fromRect(map.viewBox.baseVal);
  const fit = () => Math.min(map.clientWidth / sheet.width, map.clientHeight / sheet.height);
  const view = (camera ??= firstCamera(map, sheet, fit()));

  /** What the map was last drawn for. */
  let drawn = { ...view };
  const frame = /** @type {HTMLElement} */ (map.parentElement);

  /** @returns {[number, number]} the size of what is in sight, once that has been kept on the sheet */
  const confine = () => {
    view.zoom = Math.max(1, Math.min(view.zoom, CLOSEST / fit()));
    const scale = fit() * view.zoom;
    const [width, height] = [Math.min(sheet.width, map.clientWidth / scale), Math.min(sheet.height, map.clientHeight / scale)];
    view.x = Math.max(sheet.left + width / 2, Math.min(view.x, sheet.right - width / 2));
    view.y = Math.max(sheet.top + height / 2, Math.min(view.y, sheet.bottom - height / 2));
    return [width, height];
  };

  const draw = () => {
    const [width, height] = confine();
    drawn = { ...view };
    map.style.transform = "";
    map.setAttribute("viewBox", `${view.x - width / 2} ${view.y - height / 2} ${width} ${height}`);
    map.classList.toggle("zoomed", view.zoom > 1);
    map.dispatchEvent(new Event("moved"));
  };

  // Drawing a large map afresh is too slow to follow a finger, so the picture is slid until the finger rests.
  let resting = 0;
  const slide = () => {
    confine();
    const scale = fit() * view.zoom;
    map.style.transform = `translate(${(drawn.x - view.x) * scale}px, ${(drawn.y - view.y) * scale}px) scale(${view.zoom / drawn.zoom})`;
    clearTimeout(resting);
    resting = setTimeout(draw, REST_MS);
  };

  /** @type {(right: number, down: number) => void} in pixels */
  const pan = (right, down) => {
    view.x -= right / (fit() * view.zoom);
    view.y -= down / (fit() * view.zoom);
  };

  /** @type {(factor: number, about: { clientX: number, clientY: number }) => void} keeps what is under `about` still */
  const zoomBy = (factor, about) => {
    const box = frame.getBoundingClientRect();
    const [right, down] = [about.clientX - box.x - box.width / 2, about.clientY - box.y - box.height / 2];
    pan(-right, -down);
    view.zoom = Math.max(1, Math.min(view.zoom * factor, CLOSEST / fit()));
    pan(right, down);
  };

  // Something that asks to be seen is brought to the middle, unless it is in sight already.
  map.addEventListener("seek", ({ target }) => {
    const { e: x, f: y } = /** @type {SVGGElement} */ (target).transform.baseVal[0].matrix;
    const { width, height } = map.viewBox.baseVal;
    if (Math.abs(x - view.x) > width * 0.45 || Math.abs(y - view.y) > height * 0.45) Object.assign(view, { x, y });
    draw();
  });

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
      zoomBy(gap(event) / gap(last), other);
    } else {
      pan(right, down);
    }
    wandered += Math.hypot(right, down);
    fingers.set(event.pointerId, event);
    if (wandered > SLOP) slide();
  });
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel", "pointerleave"])) {
    map.addEventListener(ending, (event) => fingers.delete(event.pointerId));
  }
  map.addEventListener("click", (event) => wandered > SLOP && event.stopImmediatePropagation(), { capture: true });
  map.addEventListener("wheel", (event) => {
    // Until the reader has zoomed in, the plain wheel belongs to the page.
    if (view.zoom === 1 && !event.ctrlKey) return;
    event.preventDefault();
    zoomBy(Math.exp(-event.deltaY / 400), event);
    slide();
  });
  for (const button of map.closest(".board")?.querySelectorAll("[data-zoom]") ?? []) {
    button.removeAttribute("hidden");
    button.addEventListener("click", () => {
      view.zoom *= { in: 1.5, out: 1 / 1.5 }[button.getAttribute("data-zoom") ?? ""] ?? 0;
      draw();
    });
  }
  map.style.aspectRatio = `${sheet.width} / ${sheet.height}`;
  map.classList.add("movable");
  draw();
}
