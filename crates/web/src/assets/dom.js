/** Small things that several scripts do to a page. */

/**
 * @param {string} text
 * @param {string} className
 * @param {() => void} act
 * @returns {HTMLButtonElement}
 */
export function button(text, className, act) {
  return Object.assign(document.createElement("button"), { type: "button", textContent: text, className, onclick: act });
}

/** @param {Element} inside */
export function unfold(inside) {
  for (let fold = inside.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @returns {SVGElement}
 */
export function drawn(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return /** @type {SVGElement} */ (element);
}

/**
 * @param {SVGGraphicsElement} within
 * @param {{ clientX: number, clientY: number }} pointer
 * @returns {DOMPoint} where the pointer is, in that element's own units
 */
export function pointIn(within, { clientX, clientY }) {
  return new DOMPoint(clientX, clientY).matrixTransform(within.getScreenCTM()?.inverse());
}

/**
 * @param {Element} counter
 * @returns {[number, number]} where it stands on its map
 */
export function spotOf(counter) {
  const { e, f } = /** @type {SVGGElement} */ (counter).transform.baseVal[0].matrix;
  return [e, f];
}
