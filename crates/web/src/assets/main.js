/** Wires a page up, and again whenever it is redrawn. Every page also works without this. */

import { keepDrafts, restoreDrafts } from "./drafts.js";
import { follow, outwaitDoubleTap, sendInPlace } from "./live.js";
import { offerSquares } from "./squares.js";
import { offerTables } from "./table.js";
import { offerTaps } from "./tapping.js";
import { makeMovable } from "./zoom.js";

/** How many dispatches this seat had when the reader last came, kept for the whole visit. */
const seenBefore = Number(localStorage.getItem(`seen ${location.pathname}`) ?? Infinity);
let seenOnArrival = Infinity;

/** Marks what has come since the reader last looked. */
function markNews() {
  const inbox = document.querySelector("[data-inbox]")?.getAttribute("data-inbox");
  if (!inbox) return;
  seenOnArrival = Math.min(seenOnArrival, seenBefore, Number(inbox));
  localStorage.setItem(`seen ${location.pathname}`, inbox);
  const items = [...document.querySelectorAll("[data-place-in-inbox]")];
  const unread = items.filter((item) => Number(item.getAttribute("data-place-in-inbox")) > seenOnArrival);
  unread.forEach((item) => item.classList.add("unread"));
  const link = document.querySelector(".news a");
  if (link && unread.length > 0) {
    link.textContent = `${unread.length} new since you last looked`;
    link.setAttribute("href", `#${unread[0].closest("section")?.id}`);
    link.parentElement?.removeAttribute("hidden");
  }
}

function wireButtons() {
  for (const button of document.querySelectorAll("[data-print]")) {
    button.removeAttribute("hidden");
    button.addEventListener("click", () => print());
  }
  for (const button of document.querySelectorAll("[data-copy]")) {
    button.removeAttribute("hidden");
    button.addEventListener("click", async () => {
      const link = /** @type {HTMLInputElement} */ (button.previousElementSibling);
      link.select();
      // The clipboard is closed to pages on a plain network address, where selecting the link has to do.
      await navigator.clipboard?.writeText(link.value);
      button.textContent = navigator.clipboard ? "Copied" : "Selected";
    });
  }
}

function wire() {
  for (const time of document.querySelectorAll("time")) {
    const isDue = time.closest(".due");
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: isDue ? "full" : "medium", timeStyle: "short" }) + (isDue ? ", your time" : "");
  }
  for (const zone of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("input[data-zone]"))) {
    zone.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
  }
  wireButtons();
  markNews();
  restoreDrafts();
  outwaitDoubleTap();
  offerTables();
  const map = document.querySelector("svg.map");
  if (map instanceof SVGSVGElement) {
    makeMovable(map);
    offerTaps(map);
    offerSquares(map);
  }
}

// A note belongs to the moment, not to the address that might be bookmarked.
const address = new URL(location.href);
address.searchParams.delete("note");
// A refused upload draws its page at an address that takes only files.
address.pathname = document.querySelector("main")?.dataset.path || address.pathname;
history.replaceState(null, "", address);

keepDrafts();
wire();
sendInPlace(wire);
follow(wire);
