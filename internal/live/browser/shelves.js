// A shelf is all that the browser keeps for one page at one address: its items, and a label.

/** @import { Store } from "./store.js" */
/** @import { Item, Label, Shelf } from "./types.js" */
import { fingerprint } from "./fingerprint.js";
import { parse, parseItem } from "./store.js";

/** @param {string} address */
export const labelName = (address) => `label-${fingerprint(address)}`;

/** Returns undefined for what is not a label. @param {string | undefined} text @returns {Label | undefined} */
export function parseLabel(text) {
  const label = parse(text);
  return Array.isArray(label?.outline) && Array.isArray(label.taken) ? label : undefined;
}

/** Returns the shelves on which a reader has written, the last edited first. @param {Store} store @returns {Shelf[]} */
export function readShelves(store) {
  const texts = store.read();
  /** @type {Map<string, Map<string, Item>>} */
  const byAddress = new Map();
  for (const [name, text] of texts) {
    const item = parseItem(text);
    const address = (item ?? parseLabel(text))?.address;
    if (typeof address !== "string") continue;
    if (!byAddress.has(address)) byAddress.set(address, new Map());
    if (item) byAddress.get(address)?.set(name, item);
  }
  const shelves = [...byAddress].flatMap(([address, items]) => {
    // A full storage may have taken an edit, and refused its label.
    const label = parseLabel(texts.get(labelName(address))) ?? [...items.values()].find((item) => item.text);
    return label ? [{ edited: 0, taken: [], ...label, items }] : [];
  });
  return shelves.sort((a, b) => b.edited - a.edited);
}

/** Returns the fingerprints of the texts that the reader wrote there. @param {Shelf} shelf */
export function textsOn({ items }) {
  const versions = [...items.values()].flatMap(({ text }) => (text ? [text, ...text.earlier] : []));
  return versions.flatMap(({ source }) => (source === undefined ? [] : [fingerprint(source)]));
}

/** So many of the addresses that a notebook has left keep their work in any case. */
const KEPT = 2;

/**
 * Deletes the older shelves whose work has moved on: each text has been copied, and the next
 * address has the very cells that were edited. So what only looked like this notebook is kept.
 * @param {Store} store @param {Shelf[]} shelves one notebook's, the last edited first @param {Set<string>} taken the texts copied
 */
export function clearOutgrown(store, shelves, taken) {
  for (const [i, shelf] of shelves.entries()) {
    if (i < KEPT || !textsOn(shelf).every((text) => taken.has(text))) continue;
    const next = new Set(shelves[i - 1].outline.map((mark) => mark.code));
    const edited = [...shelf.items.values()].flatMap(({ text, at }) => (text && shelf.outline[at]) || []);
    if (!edited.every((mark) => next.has(mark.code))) continue;
    for (const name of [...shelf.items.keys(), labelName(shelf.address)]) store.write(name, undefined);
  }
}
