/** What the server tells the commander's screen, and how to ask for it. */

/** @typedef {import("./zoom.js").Spot} Spot */
/** @typedef {{ at: Spot, turn: number }} Stop a place on a march, and the turn on which it is reached, this one being 1 */

/**
 * @typedef {object} Scene
 * @property {string} open the sheet that was asked for
 * @property {string | null} chosen the force that a tap on a place would send there
 * @property {{ name: string, at: Spot, isDoubtful: boolean }[]} lit where it can go
 * @property {boolean} goesAnywhere there are too many such places to list
 * @property {{ name: string, at: Spot } | null} lookedAt the place that the sheet is about
 * @property {Stop[]} way of the order that waits to be confirmed
 * @property {{ name: string, isAtTheFront: boolean, way: Stop[] }[]} own
 * @property {Spot | null} base
 * @property {string[]} named the places in those of his orders that draw no arrow
 * @property {Spot[]} battles
 * @property {string[]} dates of the turns that those ways reach
 * @property {{ name: string, trail: Spot[] }[]} marched
 * @property {{ words: string, number: number, isLatest: boolean }[]} headlines the greatest first
 * @property {number[]} news the number in the inbox of each story's last report
 * @property {Record<string, number>} letters how many have come in each conversation
 */

/** @typedef {{ scene: Scene, parts: string[], map: string | null, stamp: string, isRefused: boolean }} Answer */

/**
 * @param {string} query
 * @param {URLSearchParams} [form]
 * @returns {Promise<Answer>}
 */
export async function fetchScene(query, form) {
  form?.set("as", "scene");
  const response = await fetch(form ? location.pathname : `${location.pathname}?${query}&as=scene`, form && { method: "POST", body: form });
  if (!response.ok && response.status !== 422) throw new Error(response.statusText);
  return { ...(await response.json()), isRefused: !response.ok };
}

/**
 * @param {Element} map
 * @param {string | null} name
 * @returns {SVGGElement | null}
 */
export function counterOf(map, name) {
  return map.querySelector(`.force[data-force="${CSS.escape(name ?? "")}"]`);
}
