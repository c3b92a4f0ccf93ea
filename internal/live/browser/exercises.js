// Tells in which cells each exercise is checked: its own, or any to which the reader has copied its check.

/** @import { Cell } from "./cell.js" */
import { checksOf, holdsChecks, missingCheck } from "./check.js";

export class Exercises {
  /** Those that the page can check. */
  #all;
  #checks;
  /** The latest text of each cell that was asked about, with its answer. @type {WeakMap<Cell, {source: string, held: Cell[]}>} */
  #known = new WeakMap();

  /** @param {Cell[]} published */
  constructor(published) {
    this.#all = published.filter((cell) => cell.data?.exercise && !cell.data.deferred);
    this.#checks = this.#all.map((cell) => checksOf(cell.data?.source ?? ""));
  }

  /** Returns the exercises whose checks a cell's text has. Of the author's checks, only the cell's own counts. @param {Cell} cell @param {string} source */
  #heldBy(cell, source) {
    const published = cell.data?.source ?? "";
    if (source === published) return this.#all.filter((exercise) => exercise === cell);
    const known = this.#known.get(cell);
    if (known?.source === source) return known.held;
    const [is, was] = [source, published].map((text) => holdsChecks(text, this.#checks));
    const held = this.#all.filter((exercise, i) => is[i] && (exercise === cell || !was[i]));
    this.#known.set(cell, { source, held });
    return held;
  }

  /** Returns the cells that have an exercise's check, or else the exercise's own. @param {Cell} exercise @param {Cell[]} cells */
  places(exercise, cells) {
    if (!this.#all.includes(exercise)) return [];
    const holders = cells.filter((cell) => this.#heldBy(cell, cell.source).includes(exercise));
    return holders.length > 0 ? holders : [exercise];
  }

  /**
   * Returns the exercises that a run of a text decides, each with its missingCheck.
   * @param {Cell} cell @param {string} source @param {Cell[]} cells
   */
  checkedIn(cell, source, cells) {
    const held = this.#heldBy(cell, source);
    const decided = new Set(this.places(cell, cells).includes(cell) ? [cell, ...held] : held);
    const texts = [...decided].map((exercise) => exercise.data?.source ?? "");
    return [...decided].map((exercise, i) => ({ exercise, check: missingCheck(texts[i], source, texts) }));
  }
}
