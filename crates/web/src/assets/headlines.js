/** What is new to the reader: the counts of the unread, and a turn played over on the map. This browser keeps what he has seen. */

import { button } from "./dom.js";
import { counterOf } from "./scene.js";

/** @typedef {import("./scene.js").Scene} Scene */

const MOST = 4;
const MARCH_MS = 2000;
const STORE = `read ${location.pathname}`;

/** @returns {Record<string, number>} how far he has got in the news, in the headlines and in each conversation */
function seen() {
  return JSON.parse(localStorage.getItem(STORE) ?? "{}");
}

/** @type {(key: string, reached: number) => void} */
const note = (key, reached) => localStorage.setItem(STORE, JSON.stringify({ ...seen(), [key]: reached }));

/** @param {Scene} scene */
export function countUnread({ open, news, letters }) {
  const isBesideTheMap = document.querySelector("#sheet.closed")?.checkVisibility();
  if (open === "news" || isBesideTheMap) note("news", Math.max(0, ...news));
  if (open in letters) note(open, letters[open]);
  const read = seen();
  const unread = Object.fromEntries(Object.entries(letters).map(([key, count]) => [key, Math.max(count - (read[key] ?? 0), 0)]));
  unread.letters = Object.values(unread).reduce((sum, count) => sum + count, 0);
  unread.news = news.filter((number) => number > (read.news ?? 0)).length;
  for (const badge of document.querySelectorAll("[data-unread]")) {
    const count = unread[badge.getAttribute("data-unread") ?? ""] ?? 0;
    badge.replaceChildren(String(count), Object.assign(document.createElement("span"), { className: "spoken", textContent: " unread" }));
    badge.toggleAttribute("hidden", count === 0);
  }
}

export function dismissHeadlines() {
  const card = document.querySelector(".headlines");
  if (card) document.querySelector("svg.map")?.getAnimations({ subtree: true }).forEach((march) => march.finish());
  card?.remove();
}

/**
 * @param {SVGSVGElement} map
 * @param {Scene} scene
 */
export function playTurn(map, { headlines, marched, news }) {
  const played = seen().headlines;
  const fresh = headlines.filter(({ number, isLatest }) => (played === undefined ? isLatest : number > played)).slice(0, MOST);
  note("headlines", Math.max(played ?? 0, ...news));
  if (fresh.length === 0) return;
  for (const { name, trail } of matchMedia("(prefers-reduced-motion: reduce)").matches ? [] : marched) {
    const [endX, endY] = trail[trail.length - 1];
    const steps = trail.map(([x, y]) => ({ translate: `${x - endX}px ${y - endY}px` }));
    counterOf(map, name)?.animate(steps, { duration: MARCH_MS, delay: 300, fill: "backwards", easing: "ease-in-out" });
  }
  const card = Object.assign(document.createElement("div"), { className: "headlines", role: "status" });
  const more = Object.assign(document.createElement("a"), { href: "?open=news", className: "button", textContent: "All the news" });
  card.append(...fresh.map(({ words }) => Object.assign(document.createElement("p"), { textContent: words })), button("Go on", "primary", dismissHeadlines), more);
  map.closest(".board")?.append(card);
}
