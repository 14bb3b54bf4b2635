/** Starts a page's scripts. Every page also works without them. */

import { keepDrafts } from "./drafts.js";
import { follow, redraw, sendOnce } from "./live.js";
import { numberSquares } from "./squares.js";
import { wire } from "./wiring.js";
import { Camera } from "./zoom.js";

function wireMap() {
  const map = document.querySelector(":not(.television *) > svg.map");
  if (!(map instanceof SVGSVGElement)) return;
  const squares = numberSquares(map);
  camera.watch(map);
  map.addEventListener("click", (event) => {
    const [name, bar] = [squares?.tapped(event), map.closest(".board")?.querySelector(".tap-bar")];
    if (name && bar) bar.textContent = `${name}, ${squares?.terrainOf(name)}.`;
  });
}

// A note belongs to the moment, not to the address that might be bookmarked.
const address = new URL(location.href);
address.searchParams.delete("note");
// A refused upload draws its page at an address that takes only files.
address.pathname = document.querySelector("main")?.dataset.path || address.pathname;
history.replaceState(null, "", address);

const camera = new Camera();
keepDrafts();
sendOnce();
// The commander's screen has a script of its own for the rest.
if (!document.querySelector(".commander")) {
  wire(document);
  wireMap();
  follow(async (isStillWanted) => {
    const page = await fetch(location.href);
    const html = await page.text();
    if (!page.ok || !isStillWanted()) return;
    redraw(/** @type {Element} */ (document.querySelector("main")), new DOMParser().parseFromString(html, "text/html").querySelector("main"));
    wire(document);
    wireMap();
  });
}
