// Tells which cell of one version of a notebook is which of another: the one with
// its id, else with its code, else with the names that it declares. A question's code is
// its text, and its names are its words, of which more than half must be in common.

/** @import { Mark, Wording } from "./types.js" */
import { declaredNames, plainCode } from "./code.js";
import { fingerprint } from "./fingerprint.js";
import { wordsOf } from "./question.js";

/** Returns what a cell is known by. @param {string} id may be "" @param {string} source @returns {Mark} */
export function markOf(id, source) {
  return { id, code: fingerprint(plainCode(source)), names: declaredNames(source) };
}

/** So many characters of a question stay with its answer, to tell the reader what it was. */
const MAX_QUESTION = 100;

/** @param {string} id @param {Wording} wording @returns {Mark} */
export function markOfQuestion(id, { before, after }) {
  const text = `${before} ${after}`.replace(/\s+/g, " ").trim();
  const question = text.length > MAX_QUESTION ? `${text.slice(0, MAX_QUESTION)}…` : text || "?";
  return { id, code: fingerprint(text), names: [...new Set(wordsOf(text))], question };
}

/** How alike two cells are, from 0 to 1, by each measure in its turn. @type {((a: Mark, b: Mark) => number)[]} */
const MEASURES = [
  (a, b) => Number(a.id !== "" && a.id === b.id),
  (a, b) => Number(a.code !== "" && a.code === b.code),
  (a, b) => {
    const shared = a.names.filter((name) => b.names.includes(name)).length;
    const likeness = shared && shared / (a.names.length + b.names.length - shared);
    return a.question && likeness <= 0.5 ? 0 : likeness;
  },
];

/**
 * Returns for each cell of from the index of its partner in to, or -1. No cell has two partners.
 * Cells that are equally alike pair in their order, from below the last pair above them.
 * @param {Mark[]} from @param {Mark[]} to
 */
export function match(from, to) {
  const partners = from.map(() => -1);
  for (const measure of MEASURES) {
    const candidates = [];
    let above = -1;
    for (const [i, a] of from.entries()) {
      if (partners[i] >= 0) {
        above = partners[i];
        continue;
      }
      for (const [j, b] of to.entries()) {
        const likeness = !a.question === !b.question ? measure(a, b) : 0;
        if (likeness > 0) candidates.push({ i, j, likeness, backward: Number(j < above) });
      }
    }
    candidates.sort((p, q) => q.likeness - p.likeness || p.backward - q.backward || p.i - q.i || p.j - q.j);
    for (const { i, j } of candidates) if (partners[i] < 0 && !partners.includes(j)) partners[i] = j;
  }
  return partners;
}

/**
 * Reports whether two lists of cells are versions of one notebook: more than half of the shorter
 * have the same code in the other. Different notebooks share names, and a copied file keeps its
 * ids, so a name never counts, and an id only where the author's code is not known.
 * @param {Mark[]} a @param {Mark[]} b
 */
export function sameNotebook(a, b) {
  const evidence = a.map((mark) => ({ ...mark, id: mark.unsure || !mark.code ? mark.id : "", names: [] }));
  return 2 * match(evidence, b).filter((partner) => partner >= 0).length > Math.min(a.length, b.length);
}
