// The cells of a page in their order: which are out of date, and which exercises are done.

/** @import { Compiler } from "./compiler.js" */
/** @import { Entry, Manifest, Question } from "./types.js" */
import { readValues, writeValues } from "./address.js";
import { Cell } from "./cell.js";
import { Exercises } from "./exercises.js";
import { fingerprint } from "./fingerprint.js";
import { Keeper } from "./keeper.js";
import { markOf, markOfQuestion, match } from "./match.js";
import { isEditable } from "./places.js";
import { openWork } from "./strays.js";

/** The key of a cell that is not the author's. */
export const OWN_KEY = /^own-[\w-]{1,60}$/;

export const UNSAVED =
  "This browser cannot store your edits. Download the notebook before you leave the page.";

/** Another tab's changes are reviewed once they have paused for so many milliseconds. */
const FOLLOWING_PAUSE = 600;

export class Notebook {
  /** The cells of code, and the answers to questions. @type {Cell[]} */
  cells;
  /** The author's cells. */
  published;
  /** What each of those is known by. */
  outline;
  /** Hears that a cell's state has changed, or that the cell has come or gone. @type {(cell: Cell) => void} */
  onchange = () => {};
  /** Undefined if nothing can be edited. */
  keeper;
  /** @type {import("./strays.js").Stray[]} */
  strays = [];
  #compiler;
  #filesDigest;
  #exercises;
  #lastNumber;
  #reviews = 0;
  #latestReview = Promise.resolve();
  /** What the next review to end finds is this tab's to store. */
  #storeReview = false;
  #following = 0;

  /**
   * @param {Manifest} manifest
   * @param {{compiler?: Compiler, kept: boolean}} options without a compiler, its code is only carried along
   */
  constructor(manifest, { compiler, kept }) {
    this.#compiler = compiler;
    this.#filesDigest = manifest.files?.digest ?? "";
    this.published = manifest.cells.map((data) => new Cell(data.key, data.number, data));
    for (const cell of this.published) cell.editable = isEditable(cell);
    this.outline = manifest.cells.map(({ key, source, question }) =>
      question ? markOfQuestion(key, question) : markOf(key, source),
    );
    this.cells = [...this.published];
    this.#exercises = new Exercises(this.published);
    this.#lastNumber = this.cells.at(-1)?.number ?? 0;
    if (kept) {
      const keeper = new Keeper(manifest, this);
      this.keeper = keeper;
      this.strays = openWork(manifest, this, keeper);
      keeper.store.watch(() => this.#follow(keeper));
    }
    if (!compiler) return;
    for (const cell of this.cells) if (cell.data?.built || cell.result) cell.values = readValues(cell.key);
  }

  get runsCode() {
    return Boolean(this.#compiler);
  }

  get code() {
    return this.cells.filter((cell) => !cell.isAnswer);
  }

  /** Whether the browser has refused to store an edit. */
  get unsaved() {
    return this.cells.some((cell) => cell.edited && this.keeper?.unsaved.has(cell));
  }

  /** Shows what another tab has changed. That tab also stores what follows from it. @param {Keeper} keeper */
  #follow(keeper) {
    const changed = keeper.follow();
    if (changed.size === 0) return;
    for (const cell of new Set([...this.cells, ...changed])) this.onchange(cell);
    clearTimeout(this.#following);
    this.#following = setTimeout(() => this.review({ store: false }), FOLLOWING_PAUSE);
  }

  /** Makes a cell of the reader's own, whose key follows from the given one. @param {string} wanted @param {Cell | undefined} after */
  insert(wanted, after) {
    let key = ownKey(wanted);
    while (this.cells.some((cell) => cell.key === key)) key = `own-${fingerprint(key)}`;
    const cell = new Cell(key, ++this.#lastNumber);
    this.cells.splice(after ? this.cells.indexOf(after) + 1 : 0, 0, cell);
    return cell;
  }

  /** Takes a cell out, and stores nothing. @param {Cell} cell */
  drop(cell) {
    cell.stopper?.abort();
    this.cells = this.cells.filter((other) => other !== cell);
  }

  /** Adds a cell of the reader's own. @param {Cell | undefined} after @param {string} source */
  add(after, source) {
    const cell = this.insert(`own-${crypto.getRandomValues(new Uint32Array(1))[0].toString(16)}`, after);
    cell.type(source);
    this.#allChanged();
    return cell;
  }

  /** @param {Cell} cell */
  remove(cell) {
    this.drop(cell);
    this.keeper?.save(cell);
    this.onchange(cell);
    this.#allChanged();
  }

  /** Puts a cell back as it was published. @param {Cell} cell */
  reset(cell) {
    halt(cell);
    cell.reset();
    this.setValues(cell, new Map());
    this.changed(cell);
  }

  /** Brings back an edit that was replaced. @param {Cell} cell */
  recall(cell) {
    halt(cell);
    cell.recall();
    this.changed(cell);
  }

  /**
   * Takes the edits in another version of the notebook. It runs none, and leaves the other cells alone.
   * An edit that matches no cell gets one of its own. It returns how many cells had another edit already.
   * @param {Entry[]} entries in that version's order
   */
  adopt(entries) {
    const authors = entries.filter((entry) => !entry.own);
    const partners = match(
      authors.map((entry) => entry.mark),
      this.outline,
    );
    /** @type {Cell | undefined} */
    let previous;
    /** @type {Cell[]} */
    const earlier = [];
    const partnerOf = (/** @type {Entry} */ entry) => this.published[partners[authors.indexOf(entry)]];
    let replaced = 0;
    for (const [i, entry] of entries.entries()) {
      const { mark, own, version } = entry;
      const key = mark.id || mark.code;
      let cell = own ? undefined : partnerOf(entry);
      if (!cell || (!cell.editable && version && cell.isOtherEdit(version))) {
        cell = this.cells.find((other) => other.key === ownKey(key));
        if (!cell && version && !version.untouched) {
          const next = entries
            .slice(i + 1)
            .map(partnerOf)
            .find(Boolean);
          cell = this.insert(key, this.#lowest(previous, earlier, next));
          if (mark.question || (!own && version.original)) cell.orphanOf = mark;
        }
      }
      if (cell && version) {
        if (cell.isOtherEdit(version)) {
          halt(cell);
          if (cell.edited) replaced++;
        }
        cell.take(version);
      }
      // Of a cell that is known only by an id that has gone, not even the place is known.
      previous = cell ?? (mark.code ? previous : this.cells.at(-1));
      if (cell) earlier.push(cell);
    }
    this.#allChanged();
    return replaced;
  }

  /**
   * Returns the cell that an added one follows. Where cells have been moved, it stays below
   * those that were above it, as far as it can without passing the next of the author's.
   * @param {Cell | undefined} previous @param {Cell[]} earlier @param {Cell | undefined} next
   */
  #lowest(previous, earlier, next) {
    const room = next ? this.before(next) : this.cells;
    return this.cells.findLast(
      (cell) => cell === previous || (earlier.includes(cell) && room.includes(cell)),
    );
  }

  /** @param {Cell} cell @param {Map<string, number>} values */
  setValues(cell, values) {
    if (values.size + cell.values.size > 0) writeValues(cell.key, values);
    cell.values = values;
  }

  /** Keeps a cell's state, and has it shown. @param {Cell} cell */
  changed(cell) {
    if (!this.cells.includes(cell)) return;
    this.keeper?.save(cell);
    this.onchange(cell);
  }

  noteDownloaded() {
    for (const cell of this.cells) if (cell.edited) cell.downloaded = fingerprint(cell.source);
    this.#allChanged();
  }

  #allChanged() {
    for (const cell of this.cells) this.changed(cell);
  }

  /** @param {Cell} cell */
  before(cell) {
    return this.cells.slice(0, Math.max(0, this.cells.indexOf(cell)));
  }

  /** Returns the code before a cell. @param {Cell} cell */
  above(cell) {
    return this.before(cell).filter((other) => !other.isAnswer);
  }

  /** Returns the reader's own cells between a published one and the next. @param {Cell | undefined} cell undefined for the top */
  ownBelow(cell) {
    const below = this.cells.slice(cell ? this.cells.indexOf(cell) + 1 : 0);
    const next = below.findIndex((other) => other.data);
    return next < 0 ? below : below.slice(0, next);
  }

  /** Returns a cell with the given text, after what is remembered of those above. @param {Cell} cell @param {string} source */
  upTo(cell, source) {
    const above = this.above(cell).map(({ number, accepted }) => ({ number, source: accepted }));
    return [...above, { number: cell.number, source }];
  }

  /** Finds out which outputs came from code that has changed since, and which exercises are done. */
  review({ store = true } = {}) {
    this.#storeReview ||= store;
    this.#latestReview = this.#review(++this.#reviews);
    return this.#latestReview;
  }

  /** A review that a later one overtakes ends with that one. @param {number} serial @returns {Promise<void>} */
  async #review(serial) {
    if (!this.runsCode) return;
    const cells = this.code;
    const texts = cells.map((cell) => ({ number: cell.number, source: cell.expectedText }));
    const untouched = cells.every((cell) => cell.expectedText === cell.publishedText);
    const [digests, confirmed] = await Promise.all([
      untouched ? cells.map((cell) => cell.data?.digest) : this.digests(texts),
      this.#confirmPasses(),
    ]);
    if (serial !== this.#reviews) return this.#latestReview;
    cells.forEach((cell, i) => {
      const state = () => [cell.outdated, cell.shownDigest, cell.solved, cell.confirmed].join();
      const before = state();
      if (i < digests.length && cell.expectedText === texts[i].source) cell.review(digests[i]);
      if (confirmed.has(cell)) cell.confirmed = confirmed.get(cell);
      cell.solved = this.#isSolved(cell);
      if (state() === before) return;
      if (this.#storeReview) this.changed(cell);
      else this.onchange(cell);
    });
    this.#storeReview = false;
  }

  /** See Exercises.checkedIn. @param {Cell} cell @param {string} source */
  checkedIn(cell, source) {
    return this.#exercises.checkedIn(cell, source, this.code);
  }

  /** Asks for each exercise whether a check that has passed would still be given the same code. */
  async #confirmPasses() {
    /** @type {Question["cells"]} */
    const texts = [];
    const asked = [];
    for (const cell of this.code) {
      const { number, passed } = cell;
      texts.push({ number, source: cell.standingText });
      const own = texts.length - 1;
      for (const { exercise, check } of passed ? this.checkedIn(cell, cell.source) : []) {
        if (check === undefined || this.#isSolved(exercise)) continue;
        if (check) texts.push({ number, source: check });
        const at = check ? texts.length - 1 : own;
        asked.push({ exercise, at, passed: passed?.split(" "), standing: this.#standing(exercise) });
      }
    }
    const digests = asked.length > 0 ? await this.digests(texts) : [];
    /** @type {Map<Cell, string | undefined>} */
    const confirmed = new Map();
    for (const { exercise, at, passed, standing } of asked) {
      if (!confirmed.get(exercise))
        confirmed.set(exercise, passed?.includes(digests[at]) ? standing : undefined);
    }
    return confirmed;
  }

  /** Returns none if cellwasm is not there. A run will say why. @param {Question["cells"]} cells */
  async digests(cells) {
    const answer = await this.#compiler?.ask({ ask: "digests", cells }).catch(() => {});
    return answer?.digests ?? [];
  }

  /** Returns a fingerprint of all that an exercise's check could depend on. @param {Cell} cell */
  #standing(cell) {
    const last = this.#exercises.places(cell, this.code).at(-1) ?? cell;
    const texts = [...this.above(last), last].map((other) => other.standingText);
    return fingerprint(JSON.stringify([texts, cell.data?.source]) + this.#filesDigest);
  }

  /** @param {Cell} cell */
  #isSolved(cell) {
    const passed = this.#exercises.places(cell, this.code).some((place) => place.passed);
    return passed && cell.confirmed === this.#standing(cell);
  }

  /** Returns what the reader should know of a cell, or "". @param {Cell} cell */
  remarkOn(cell) {
    const settled = cell.passed && !cell.solved && !cell.old && !cell.stopper;
    const heldBack = settled && this.checkedIn(cell, cell.source).some(({ exercise }) => !exercise.solved);
    const broken =
      heldBack && this.above(cell).findLast((other) => other.edited && other.source === other.rejected);
    return broken
      ? `Cell ${broken.number} above does not compile, so the check ran on its earlier code. Mend or reset that cell to finish this exercise.`
      : cell.remark;
  }

  /** Tells which exercises are done from what was stored, without cellwasm. */
  recallSolved() {
    for (const cell of this.cells) cell.solved = this.#isSolved(cell);
  }
}

/** @param {string} key */
function ownKey(key) {
  return OWN_KEY.test(key) ? key : `own-${fingerprint(key)}`;
}

/** Ends a cell's run, which then leaves no result. @param {Cell} cell */
function halt(cell) {
  cell.stopper?.abort();
  [cell.stopper, cell.activity, cell.partial] = [undefined, "", undefined];
}
