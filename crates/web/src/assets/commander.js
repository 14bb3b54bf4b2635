/** The commander's screen. Its links and forms are answered with a scene, which is put in without the page being left. */

import { spotOf } from "./dom.js";
import { dropDraft } from "./drafts.js";
import { offerForecast } from "./forecast.js";
import { countUnread, dismissHeadlines, playTurn } from "./headlines.js";
import { follow, redraw } from "./live.js";
import { counterOf, fetchScene } from "./scene.js";
import { covered, makeSlidable } from "./sheet.js";
import { numberSquares } from "./squares.js";
import { light, meaning, subject } from "./tapping.js";
import { wire } from "./wiring.js";
import { Camera } from "./zoom.js";

/** @typedef {import("./scene.js").Scene} Scene */

const NO_CONNECTION = "There is no connection, so this may not have been sent. What you wrote is kept; try again.";
/** Pixels to a unit of the sheet: the least at which names can be read. */
const READABLE = 0.68;
const READABLE_ON_SQUARES = 0.9;
/** How much closer than that the screen opens, if all his forces are still in sight. */
const OPENING = 1.25;
/** The title above the map, which the line of what is wanted has no need of. */
const TITLE_BAND = 54;

const find = (/** @type {string} */ selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const parsed = (/** @type {string} */ html) => /** @type {Element} */ (Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild);

const camera = new Camera(covered);
/** @type {Scene} */
let scene = JSON.parse(find(".commander").dataset.scene ?? "");
/** Counts what has been asked for, so that a slow answer is not shown over a later one. */
let asked = 0;
/** The stamp of the map that is in sight. */
let drawn = find("main").dataset.stamp;

const readable = () => (camera.map.querySelector(".squares") ? READABLE_ON_SQUARES : READABLE);

function wireMap() {
  const map = /** @type {SVGSVGElement} */ (document.querySelector("svg.map"));
  const squares = numberSquares(map);
  const sheet = map.viewBox.baseVal;
  Object.assign(sheet, { y: sheet.y + TITLE_BAND, height: sheet.height - TITLE_BAND });
  camera.watch(map);
  map.addEventListener("click", (tap) => {
    const square = squares?.tapped(tap);
    if (square || !squares) open(new URLSearchParams(meaning(map, scene, tap, square)));
  });
  offerForecast(map, scene);
  playTurn(map, scene);
}

function wireSheet() {
  wire(document);
  makeSlidable(find("#sheet"), () => open(new URLSearchParams({ open: "map" })));
  light(camera.map, scene);
  countUnread(scene);
}

/** Brings what the scene is about into sight, and the end of a conversation. */
function attend() {
  camera.show(subject(camera.map, scene), Math.min(readable(), camera.view.scale));
  document.querySelector(".conversation > :last-child")?.scrollIntoView();
}

/**
 * @param {import("./scene.js").Answer} answer
 * @param {boolean} isUpdate it has come by itself, and so must disturb nothing
 */
function show({ scene: fresh, parts: [messages, ...parts], map, stamp }, isUpdate) {
  const [isSameSheet, scrolled] = [fresh.open === scene.open, find("#sheet .inside").scrollTop];
  const [isRaised, focused] = [find("#sheet").matches(".raised"), document.activeElement?.closest("#sheet, #wanted, #tabs")];
  scene = fresh;
  find("main").dataset.stamp = drawn = stamp;
  if (!isUpdate) find("#messages").replaceWith(parsed(messages));
  for (const part of parts.map(parsed)) {
    if (isSameSheet) redraw(find(`#${part.id}`), part);
    else find(`#${part.id}`).replaceWith(part);
  }
  if (map) {
    const unread = document.querySelector(".headlines");
    find(".commander .board").replaceWith(parsed(map));
    wireMap();
    if (unread && !document.querySelector(".headlines")) find(".commander .board").append(unread);
  }
  wireSheet();
  find("#sheet").classList.toggle("raised", isSameSheet && isRaised);
  if (isSameSheet) find("#sheet .inside").scrollTop = scrolled;
  if (focused || !isUpdate) find("#heading").focus({ preventScroll: true });
  if (!isUpdate) attend();
}

/** @param {Element} within */
function sayNoConnection(within) {
  within.querySelector(".refusal")?.remove();
  within.prepend(Object.assign(document.createElement("p"), { className: "refusal", role: "alert", textContent: NO_CONNECTION }));
  within.firstElementChild?.scrollIntoView({ block: "nearest" });
}

/**
 * The phone's own Back closes a sheet, however many have been opened since the map was bare.
 * @param {URLSearchParams} address
 */
function remember(address) {
  const isBare = ["", "map"].includes(new URLSearchParams(location.search).get("open") ?? "");
  const isOpening = isBare && !["", "map"].includes(address.get("open") ?? "");
  history[isOpening ? "pushState" : "replaceState"](null, "", address.get("open") ? `?${address}` : location.pathname);
}

/** @param {URLSearchParams} address */
async function open(address) {
  const number = (asked += 1);
  dismissHeadlines();
  const answer = await fetchScene(`${address}&drawn=${drawn}`).catch(() => null);
  if (number !== asked) return;
  if (!answer) return sayNoConnection(find("#messages"));
  remember(address);
  show(answer, false);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function send(form, button) {
  const fields = new URLSearchParams([...new FormData(form, button)].map(([name, value]) => [name, String(value)]));
  asked += 1;
  dismissHeadlines();
  const answer = await fetchScene("", fields).catch(() => null);
  form.removeAttribute("aria-busy");
  if (!answer) return sayNoConnection(form);
  if (!answer.isRefused && fields.get("then") !== "preview") {
    dropDraft(form);
    form.closest("details")?.removeAttribute("open");
    remember(new URLSearchParams({ open: answer.scene.open }));
  }
  show(answer, false);
  document.querySelector("#sheet .refusal")?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest('a[href^="?"]');
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  open(new URLSearchParams(link.getAttribute("href") ?? ""));
});
find(".commander").addEventListener("submit", (event) => {
  event.preventDefault();
  send(/** @type {HTMLFormElement} */ (event.target), event.submitter);
});
addEventListener("popstate", () => open(new URLSearchParams(location.search)));
follow(async (isStillWanted) => {
  const [number, shown] = [asked, scene];
  const answer = await fetchScene(`${location.search.slice(1)}&drawn=${drawn}`);
  // A sheet that was asked for before this may have come meanwhile.
  if (number === asked && shown === scene && isStillWanted()) show(answer, true);
});

wireMap();
wireSheet();
const counters = scene.own.filter(({ isAtTheFront }) => isAtTheFront).flatMap(({ name }) => counterOf(camera.map, name) ?? []);
// Where a force could go matters less than where his forces are, unless he has asked.
const sought = subject(camera.map, scene).slice(0, counters.length > 0 && scene.open === "" ? 1 : undefined);
const home = [...scene.battles, ...sought, ...counters.map(spotOf)];
if (home.length === 0 && scene.base) home.push(scene.base);
if (home.length > 0 && camera.whole() < readable()) {
  const [x, y] = home[0];
  camera.view = { x, y, scale: readable() * OPENING };
}
camera.show(home, readable());
document.querySelector(".conversation > :last-child")?.scrollIntoView();
