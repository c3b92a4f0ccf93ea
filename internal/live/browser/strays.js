// Work that the browser holds, but that is not filed under this page: release 0.2.0's, and that of namesakes.

/** @import { Keeper } from "./keeper.js" */
/** @import { Notebook } from "./notebook.js" */
/** @import { Entry, Item } from "./types.js" */
import { match, sameNotebook } from "./match.js";
import { releasedWork } from "./storage-0.2.0.js";
import { folder } from "./store.js";

/** @typedef {{address: string, lists: Entry[][]}} Stray the work done at an address, as Notebook.adopt takes it */

/**
 * Takes over what release 0.2.0 stored for this notebook, and returns the work that may be
 * the page's too, but only the reader can tell: it was done here, or on a cell like one here.
 * @param {string} page its name @param {Notebook} notebook @param {Keeper} keeper
 * @returns {Stray[]}
 */
export function gatherStrays(page, notebook, keeper) {
  /** @type {Map<string, Entry[][]>} */
  const strays = new Map();
  const add = (/** @type {string} */ address, /** @type {Entry[]} */ entries) =>
    strays.set(address, [...(strays.get(address) ?? []), entries]);

  for (const { address, outline, entries, noteTaken } of releasedWork(page, keeper.store)) {
    if (address === folder() || sameNotebook(outline, notebook.outline)) {
      notebook.adopt(entries);
      if (keeper.unsaved.size === 0) noteTaken();
    } else add(address, entries);
  }
  // Each of the reader's own cells goes right below a published one, so the lowest goes first.
  for (const item of keeper.foreign().sort((a, b) => b.depth - a.depth)) add(item.address, entriesOf(item));

  const fits = (/** @type {Entry[]} */ entries) => {
    const marks = entries.map((entry) => entry.mark);
    return match(marks, notebook.outline).some((partner, i) => partner >= 0 && entries[i].version);
  };
  return [...strays]
    .map(([address, lists]) => ({ address, lists }))
    .filter(({ address, lists }) => address === folder() || lists.some(fits));
}

/** Reports whether the notebook lacks any of the edits. @param {Stray} stray @param {Notebook} notebook */
export function addsWork({ lists }, notebook) {
  const held = new Set(notebook.cells.flatMap((cell) => [cell, ...cell.earlier].map(({ source }) => source)));
  return lists.flat().some(({ version }) => version && !version.untouched && !held.has(version.source));
}

/** @param {Item} item */
function entriesOf({ outline, key, at, under, text }) {
  const version = { source: text?.source ?? "", original: text?.original };
  /** @type {Entry[]} */
  const entries = outline.map((mark, i) => ({ mark, own: false, version: i === at ? version : undefined }));
  if (at < 0) entries.splice(under + 1, 0, { mark: { id: key, code: "", names: [] }, own: true, version });
  return entries;
}
