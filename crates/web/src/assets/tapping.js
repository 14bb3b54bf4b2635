/** Orders by tapping: tap a force, see where it can go, tap there. It only fills in and sends the page's own forms. */

import { button, forceOf, orderButton } from "./dom.js";

const MANY = 14;

/** The name of the force last tapped, which stays chosen when the page is redrawn. */
let chosen = "";

/**
 * @param {HTMLOptionElement[]} ways
 * @returns {HTMLSelectElement[]} copies of the other choices on their forms, such as when a march is to halt
 */
function otherChoices(ways) {
  const selects = ways.flatMap((way) => [...(way.form?.querySelectorAll("select") ?? [])].filter((select) => select !== way.parentElement));
  const names = [...new Set(selects.map((select) => select.name))];
  return names.map((name) => {
    const originals = selects.filter((select) => select.name === name);
    const copy = /** @type {HTMLSelectElement} */ (originals[0].cloneNode(true));
    copy.ariaLabel = originals[0].parentElement?.firstChild?.textContent ?? "";
    copy.onchange = () => originals.forEach((original) => (original.value = copy.value));
    copy.dispatchEvent(new Event("change"));
    return copy;
  });
}

/** @param {SVGSVGElement} map */
export function offerTaps(map) {
  const bar = /** @type {HTMLElement} */ (map.closest(".board")?.querySelector(".tap-bar"));
  const options = /** @type {HTMLOptionElement[]} */ ([...document.querySelectorAll("option[data-place]")]);
  const forces = [...new Set(options.map(forceOf))];
  if (forces.length === 0) return;
  // A general seldom rides alone, so he is chosen only when he is tapped.
  const generals = [...map.querySelectorAll(".force.general")].map((counter) => counter.getAttribute("data-force"));
  if (!forces.includes(chosen)) chosen = forces.find((force) => !generals.includes(force)) ?? "";

  /** @param {string | null} picked the place last tapped */
  const show = (picked) => {
    const open = options.filter((option) => forceOf(option) === chosen);
    const waysTo = (/** @type {string | null} */ place) => open.filter((option) => option.dataset.place === place);
    for (const mark of map.querySelectorAll("[data-place]")) {
      const place = mark.getAttribute("data-place");
      mark.classList.toggle("reachable", waysTo(place).length > 0);
      mark.classList.toggle("doubtful", waysTo(place).length > 0 && waysTo(place).every((way) => "doubtful" in way.dataset));
      mark.classList.toggle("picked", place === picked && waysTo(place).length > 0);
    }
    for (const counter of map.querySelectorAll(".force")) {
      counter.classList.toggle("chosen", counter.getAttribute("data-force") === chosen);
    }
    // When nearly everywhere is in reach, bright rings would hide the map.
    map.classList.toggle("far-reaching", new Set(open.map((option) => option.dataset.place)).size > MANY);
    const ways = waysTo(picked).map((way) => orderButton(way, way.text, () => (way.selected = true)));
    const others = forces.length > 1 ? ", or another of your forces" : "";
    const hint = chosen || forces.includes("") ? `${chosen ? `${chosen}: t` : "T"}ap a lit place${chosen ? others : ""}.` : "Tap your pennant to see where you can ride.";
    bar.replaceChildren(...(ways.length > 0 ? [chosen && `${chosen}:`, ...ways, ...otherChoices(waysTo(picked)), button("Cancel", "", () => show(null))] : [hint]));
    if (ways.length > 0) bar.scrollIntoView({ block: "nearest" });
  };

  map.addEventListener("click", ({ target }) => {
    const tapped = target instanceof Element ? target.closest("[data-force], [data-place]") : null;
    const force = tapped?.getAttribute("data-force") ?? "";
    if (forces.includes(force)) chosen = force;
    // Tapping somebody else's counter means the place where it stands.
    show(forces.includes(force) ? null : (tapped?.getAttribute("data-place") ?? tapped?.getAttribute("data-at") ?? null));
  });
  show(null);
}
