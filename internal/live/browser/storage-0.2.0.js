// Reads what release 0.2.0 stored: an item for each cell, under the page's address and the cell's key.
// The items stay as they are, since a site of that release may still use them.

/** @import { Entry, Result } from "./types.js" */
import { fingerprint } from "./fingerprint.js";
import { markOf } from "./match.js";
import { parse, storedTexts } from "./store.js";

/**
 * @typedef {object} Saved
 * @property {string} source
 * @property {string} accepted
 * @property {string} [rejected]
 * @property {string} after the key of the cell above
 * @property {string} [original] the published text that the reader began from
 * @property {Result} [result]
 * @property {boolean} solved
 */

/** Returns the work on pages of a name, by address, in the order of the addresses' numbers. @param {string} page */
export function releasedWork(page) {
  /** @type {Map<string, Map<string, Saved>>} */
  const folders = new Map();
  for (const [name, text] of storedTexts()) {
    const [, address, itsPage, key] = /^knightbook:(.*\/)([^/:]*):([\w-]+)$/.exec(name) ?? [];
    const saved = itsPage === encodeURIComponent(page) && parse(text);
    if (typeof saved?.source === "string")
      folders.set(address, (folders.get(address) ?? new Map()).set(key, saved));
  }
  return [...folders]
    .map(([address, cells]) => {
      const entries = inOrder(cells);
      const outline = entries.filter((entry) => !entry.own).map((entry) => entry.mark);
      return { site: "", address, outline, entries };
    })
    .sort((a, b) => a.address.localeCompare(b.address, "en", { numeric: true }));
}

/** Lists the cells so that each follows the one above it, of which only the key may be known. @param {Map<string, Saved>} cells */
function inOrder(cells) {
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  const list = (/** @type {string} */ key) => {
    if (entries.has(key)) return;
    entries.set(key, entryOf(key, cells.get(key)));
    for (const [below, saved] of cells) if (saved.after === key) list(below);
  };
  list(""); // the top of the page
  for (const { after } of cells.values()) if (!cells.has(after)) list(String(after));
  for (const key of cells.keys()) list(key);
  entries.delete("");
  return [...entries.values()];
}

/** @param {string} key @param {Saved | undefined} saved @returns {Entry} */
function entryOf(key, saved) {
  const own = key.startsWith("own-");
  if (!saved) return { mark: { id: key, code: "", names: [] }, own };
  const { source, accepted, rejected, original, result, solved } = saved;
  const version = {
    source,
    original: fingerprint(original ?? ""),
    untouched: source === original,
    accepted,
    rejected,
    result,
    // It counts only if that code holds the published check: see check.js.
    passed: solved ? result?.digest : undefined,
  };
  return { mark: markOf(key, original ?? source), own, version };
}
