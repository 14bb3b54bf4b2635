/** The small comforts of any part of a page that has just been drawn. */

import { restoreDrafts } from "./drafts.js";
import { outwaitDoubleTap } from "./live.js";
import { offerTables } from "./table.js";

/** @param {ParentNode} part */
function wireButtons(part) {
  for (const button of part.querySelectorAll("[data-print]")) {
    button.removeAttribute("hidden");
    button.addEventListener("click", () => print());
  }
  for (const button of part.querySelectorAll("[data-copy]")) {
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

/**
 * A picture of what a form will make is drawn again when any field that its address names is changed.
 * @param {ParentNode} part
 */
function followForms(part) {
  for (const picture of /** @type {NodeListOf<HTMLImageElement>} */ (part.querySelectorAll("img[data-of-form]"))) {
    picture.closest("form")?.addEventListener("change", ({ target }) => {
      const [field, address] = [/** @type {HTMLInputElement} */ (target), new URL(picture.src)];
      if (!address.searchParams.has(field.name) || !field.checkValidity()) return;
      address.searchParams.set(field.name, field.value);
      picture.src = address.href;
    });
  }
}

/** @param {ParentNode} part */
export function wire(part) {
  /** @type {Intl.DateTimeFormatOptions} */
  const soon = { weekday: "long", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
  for (const time of part.querySelectorAll("time")) {
    const [isDue, when] = [time.closest(".due"), new Date(time.dateTime)];
    time.textContent = isDue ? `${when.toLocaleString([], soon)}, your time` : when.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
  for (const zone of /** @type {NodeListOf<HTMLInputElement>} */ (part.querySelectorAll("input[data-zone]"))) {
    zone.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
  }
  wireButtons(part);
  followForms(part);
  restoreDrafts();
  outwaitDoubleTap();
  offerTables();
}
