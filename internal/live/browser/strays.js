// Decides which of the browser's work a page opens with, and which it only offers.

/** @import { Keeper } from "./keeper.js" */
/** @import { Notebook } from "./notebook.js" */
/** @import { Entry, Item, Manifest, Origin, Shelf } from "./types.js" */
import { fingerprint } from "./fingerprint.js";
import { match, sameNotebook } from "./match.js";
import { clearOutgrown, readShelves, textsOn } from "./shelves.js";
import { releasedWork } from "./storage-0.2.0.js";
import { folder, Store, storedPages } from "./store.js";

/** @typedef {{address: string, lists: Entry[][]}} Stray the work done at an address, as Notebook.adopt takes it */

/**
 * Opens the work done at the page's address. If there is none, it opens a copy of the latest work on this
 * notebook. It returns the other work that fits a cell: only the reader can tell whether it belongs here.
 * @param {Manifest} manifest @param {Notebook} notebook @param {Keeper} keeper
 * @returns {Stray[]}
 */
export function openWork({ site, name }, notebook, keeper) {
  const isHere = (/** @type {Origin} */ work) => work.address === folder();
  const isOurs = (/** @type {Origin} */ work) =>
    work.site === site && (site !== "" || sameNotebook(work.outline, notebook.outline));
  const [shelves, released] = [readShelves(keeper.store), releasedWork(name)];
  const fresh = ![...shelves, ...released].some(isHere);
  const ours = fresh ? shelves.filter(isOurs) : [];
  const copied = ours.at(0);
  const opened = copied ?? shelves.find(isHere);

  const taken = new Set([...(opened?.taken ?? []), ...(copied ? textsOn(copied) : [])]);
  clearOutgrown(keeper.store, ours, taken);
  keeper.open(opened?.address ?? folder());
  // In release 0.2.0 a reader began anew at each address, so the work of all is put together.
  const inherited = released.filter(fresh && !copied ? isOurs : isHere);
  for (const { entries } of inherited) notebook.adopt(without(taken, entries));
  for (const text of textsIn(inherited.map((work) => work.entries))) taken.add(text);

  const elsewhere = [...shelves.filter((shelf) => !isHere(shelf)), ...underOtherNames(name, notebook)];
  if (opened || inherited.length > 0) {
    const stored = [...elsewhere.flatMap(textsOn), ...textsIn(released.map((work) => work.entries))];
    keeper.relabel({
      // Opening is no edit, so a copy is only just newer than its source.
      edited: (opened?.edited ?? 0) + Number(Boolean(copied)),
      taken: keeper.unsaved.size > 0 ? keeper.label.taken : [...new Set(stored)].filter((t) => taken.has(t)),
    });
  }

  const fits = (/** @type {Entry[]} */ entries) => {
    const marks = entries.map((entry) => entry.mark);
    return match(marks, notebook.outline).some((partner, i) => partner >= 0 && entries[i].version);
  };
  return [
    ...elsewhere.map((shelf) => ({ work: shelf, lists: editsOn(shelf) })),
    ...released.map((work) => ({ work, lists: [work.entries] })),
  ].flatMap(({ work, lists }) => {
    const rest = lists.map((entries) => without(taken, entries));
    return isOurs(work) || rest.some(fits) ? [{ address: work.address, lists: rest }] : [];
  });
}

/** Returns the work on this notebook under other file names, each with its page's whole address. @param {string} name @param {Notebook} notebook */
function underOtherNames(name, notebook) {
  return storedPages().flatMap((page) => {
    const shelves = page === name ? [] : readShelves(new Store(page));
    const latest = shelves.find((shelf) => sameNotebook(shelf.outline, notebook.outline));
    return latest ? [{ ...latest, address: `${latest.address}${page}.html` }] : [];
  });
}

/** Copies work into the notebook, and returns how many edits it replaced. @param {Stray} stray @param {Notebook} notebook */
export function copyStray({ lists }, notebook) {
  const replaced = lists.reduce((sum, entries) => sum + notebook.adopt(entries), 0);
  const { keeper } = notebook;
  if (keeper?.unsaved.size === 0) keeper.relabel({ taken: [...keeper.label.taken, ...textsIn(lists)] });
  return replaced;
}

/** Returns the fingerprints of the texts. @param {Entry[][]} lists */
function textsIn(lists) {
  return lists.flat().flatMap(({ version }) => (version ? [fingerprint(version.source)] : []));
}

/** Leaves out the texts that have been copied before. @param {Set<string>} taken @param {Entry[]} entries */
function without(taken, entries) {
  return entries.map((entry) =>
    entry.version && taken.has(fingerprint(entry.version.source)) ? { ...entry, version: undefined } : entry,
  );
}

/** Each of the reader's own cells goes right below a published one, so the lowest comes first. @param {Shelf} shelf */
function editsOn({ items }) {
  const edits = [...items.values()].filter((item) => item.text?.source !== undefined);
  return edits.sort((a, b) => b.depth - a.depth).map(entriesOf);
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
