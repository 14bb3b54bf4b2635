/** Orders by tapping: tap a force, see where it can go, tap there. It only fills in and sends the page's own forms. */

/** The name of the force last tapped, which stays chosen when the page is redrawn. */
let chosen = "";

/**
 * @param {HTMLOptionElement} option
 * @returns {string} the force that its form gives orders to
 */
function forceOf(option) {
  return option.form?.querySelector("[name=force]")?.getAttribute("value") ?? "";
}

/**
 * @param {string} text
 * @param {string} className
 * @param {() => void} act
 * @returns {HTMLButtonElement}
 */
function button(text, className, act) {
  return Object.assign(document.createElement("button"), { type: "button", textContent: text, className, onclick: act });
}

/**
 * @param {HTMLOptionElement} option
 * @returns {HTMLButtonElement} a button that gives the order which the option stands for
 */
function orderButton(option) {
  return button(`${option.form?.querySelector("button")?.textContent}: ${option.text}`, "primary", () => {
    option.selected = true;
    option.closest("details")?.setAttribute("open", "");
    option.form?.requestSubmit();
  });
}

/** @param {SVGSVGElement} map */
export function offerTaps(map) {
  const bar = /** @type {HTMLElement} */ (map.parentElement?.querySelector(".tap-bar"));
  const options = /** @type {HTMLOptionElement[]} */ ([...document.querySelectorAll("option[data-place]")]);
  const forces = [...new Set(options.map(forceOf))];
  if (forces.length === 0) return;
  if (!forces.includes(chosen)) chosen = forces.length === 1 ? forces[0] : "";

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
    const ways = waysTo(picked).map(orderButton);
    const hint = chosen ? `${chosen}: tap a lit place to send it there.` : "Tap one of your forces to see where it can go.";
    bar.replaceChildren(...(ways.length > 0 ? [...ways, button("Cancel", "", () => show(null))] : [hint]));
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
