/** The geometry and numbering of a grid as the scenario describes it. It must agree with the engine's `Lattice`. */

/** @typedef {import("./editor-easel.js").Point} Point */

export const PITCH = 100;
const HEX_ROW = 87;
/** @type {Point[]} */
const SQUARE = [[-50, -50], [50, -50], [50, 50], [-50, 50]];
/** @type {Point[]} */
const HEX = [[0, -58], [50, -29], [50, 29], [0, 58], [-50, 29], [-50, -29]];

/** @type {(layer?: string) => string[][]} */
export const rowsOf = (layer = "") => layer.split("\n").map((row) => [...row.replace(/\s/g, "")]).filter((row) => row.length > 0);

/** @type {(number: number) => string} */
const letters = (number) => (number < 1 ? "" : letters(Math.floor((number - 1) / 26)) + String.fromCharCode(65 + ((number - 1) % 26)));

export class Lattice {
  /** @param {import("./editor-easel.js").MapTable} map */
  constructor(map) {
    const rows = rowsOf(map.terrain);
    this.map = map;
    this.isHexes = map.kind === "hexes";
    /** @type {Point} */
    this.size = [rows[0]?.length ?? 0, rows.length];
  }

  /** @type {(pair: Point) => Point} */
  turned([a, b]) {
    return this.isHexes && this.map.lie === "columns" ? [b, a] : [a, b];
  }

  /** @type {(cell: Point) => Point} for a column and row from 0 */
  centre(cell) {
    if (!this.isHexes) return [cell[0] * PITCH + 50, cell[1] * PITCH + 50];
    const [along, line] = this.turned(cell);
    return this.turned([along * PITCH + 50 + ((line + Number(this.map.shifted === "odd")) & 1) * 50, line * HEX_ROW + 58]);
  }

  /** @type {(cell: Point) => Point[]} */
  corners(cell) {
    const [x, y] = this.centre(cell);
    return (this.isHexes ? HEX : SQUARE).map((offset) => this.turned(offset)).map(([right, down]) => [x + right, y + down]);
  }

  /**
   * @param {Point} point
   * @param {(cell: Point) => Point} [spot] the point of a cell that counts, if not its centre
   * @returns {Point} the nearest cell, which may be off the map
   */
  nearest([x, y], spot = (cell) => this.centre(cell)) {
    const [across, down] = this.isHexes ? this.turned([PITCH, HEX_ROW]) : [PITCH, PITCH];
    const near = [-1, 0, 1].flatMap((right) => [-1, 0, 1].map((lower) => /** @type {Point} */ ([Math.floor(x / across) + right, Math.floor(y / down) + lower])));
    const distance = (/** @type {Point} */ cell) => Math.hypot(spot(cell)[0] - x, spot(cell)[1] - y);
    return near.reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
  }

  /** @type {(cell: Point) => boolean} */
  has(cell) {
    return cell.every((figure, axis) => figure >= 0 && figure < this.size[axis]);
  }

  /** @returns {Point} */
  last() {
    return [this.size[0] - 1, this.size[1] - 1];
  }

  /** @type {(name: string) => Point | undefined} the cell that has this number, such as "0305", "C5" or "Westmark-2" */
  find(name) {
    const parts = (/** @type {string} */ text) => {
      const [word, digits] = [text.toUpperCase().replace(/[^\p{L}]/gu, ""), text.replace(/\D/g, "")];
      const lettered = [...word].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
      return { word, pair: word ? [lettered, Number(digits)] : [digits.slice(0, digits.length / 2), digits.slice(digits.length / 2)].map(Number) };
    };
    const [asked, first] = [parts(name), parts(this.name([0, 0]))];
    if (!/\d$/.test(name)) return undefined;
    if (Boolean(asked.word) === Boolean(first.word)) {
      const [a, b] = asked.pair.map((figure, part) => figure - first.pair[part]);
      return /** @type {Point[]} */ ([this.map.row_first ? [b, a] : [a, b]]).find((cell) => this.has(cell));
    }
    const short = (/** @type {{ name: string, short?: string }} */ province) => province.short ?? [...province.name][0];
    const province = this.map.provinces?.find((own) => [own.name, short(own)].some((word) => parts(word).word === asked.word));
    const letter = province && (province.letter ?? [...short(province)][0]);
    const cells = rowsOf(this.map.borders).flatMap((own, row) => own.flatMap((its, column) => (its === letter ? [/** @type {Point} */ ([column, row])] : [])));
    return cells[asked.pair[1] - 1];
  }

  /** @type {(cell: Point) => string} */
  name([column, row]) {
    const first = (this.map.first_square ?? (Math.max(...this.size) > 99 ? "001001" : "0101")).toUpperCase();
    const [word, digits] = [first.replace(/[^A-Z]/g, ""), first.replace(/\D/g, "")];
    const [a, b] = this.map.row_first ? [row, column] : [column, row];
    const onFrom = (/** @type {string} */ figures, /** @type {number} */ by) => String(Number(figures) + by).padStart(figures.length, "0");
    if (!word) return onFrom(digits.slice(0, digits.length / 2), a) + onFrom(digits.slice(digits.length / 2), b);
    return letters([...word].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) + a) + onFrom(digits, b);
  }
}
