/** Slides time forward, to show where a commander's own orders will put his forces. */

import { drawn } from "./dom.js";
import { counterOf } from "./scene.js";

/** How many turns ahead he is looking, which stays so when the map is redrawn. */
let ahead = 0;

/**
 * @param {SVGSVGElement} map
 * @param {import("./scene.js").Scene} scene
 */
export function offerForecast(map, { own, dates }) {
  if (dates.length === 0) return void (ahead = 0);
  const ghosts = map.appendChild(drawn("g", { class: "ghosts" }));
  const slider = Object.assign(document.createElement("input"), { type: "range", min: 0, max: dates.length, value: ahead });
  const words = document.createElement("span");
  const show = () => {
    ahead = slider.valueAsNumber;
    words.textContent = slider.ariaValueText = ahead > 0 ? `After ${dates[ahead - 1]}` : "Look ahead";
    ghosts.replaceChildren();
    for (const { name, way } of own) {
      const [counter, stop] = [counterOf(map, name), way.findLast(({ turn }) => turn <= ahead)];
      counter?.classList.toggle("left", Boolean(stop?.turn));
      if (!counter || !stop?.turn) continue;
      const ghost = ghosts.appendChild(drawn("g", { transform: `translate(${stop.at})` }));
      ghost.append(...[...counter.children].map((part) => part.cloneNode(true)));
    }
  };
  slider.addEventListener("input", show);
  const label = Object.assign(document.createElement("label"), { className: "forecast" });
  label.append(words, slider);
  map.closest(".board")?.querySelector("figcaption")?.prepend(label);
  show();
}
