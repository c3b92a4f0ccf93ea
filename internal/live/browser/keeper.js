// Keeps a notebook's cells and the browser's storage in step. It writes only under the page's own address.
//
// A cell has a slot of two items: what the reader wrote, and what running it gave. So a
// run that ends in one tab never writes over what is being typed in another. Each item
// lists the notebook's cells as they were, which is how it finds its cell in a later edition.

/** @import { Cell } from "./cell.js" */
/** @import { Notebook } from "./notebook.js" */
/** @import { Item, Label, Manifest, Origin } from "./types.js" */
import { fingerprint } from "./fingerprint.js";
import { match } from "./match.js";
import { labelName, parseLabel } from "./shelves.js";
import { folder, parseItem, Store } from "./store.js";

/** Outputs of more characters than this are not kept: a browser gives a site about five million. */
const MAX_RESULT = 60_000;

const PARTS = /** @type {const} */ (["text", "run"]);

export class Keeper {
  store;
  /** The cells whose text the browser has refused. @type {Set<Cell>} */
  unsaved = new Set();
  #notebook;
  /** @type {Origin} */
  #origin;
  /** @type {Map<Cell, string>} */
  #slots = new Map();
  /** By name, each item of those slots as it was last seen in storage. @type {Map<string, string | undefined>} */
  #seen = new Map();
  /** By name, what this tab would have written then. It writes only what differs. @type {Map<string, string | undefined>} */
  #settled = new Map();

  /** @param {Manifest} manifest @param {Notebook} notebook */
  constructor({ site, name }, notebook) {
    this.store = new Store(name);
    this.#notebook = notebook;
    this.#origin = { site, address: folder(), outline: notebook.outline };
  }

  /** Gives the cells what is stored for an address, and files it under the page as it is now. @param {string} address */
  open(address) {
    this.#read(address);
    const cells = [...this.#slots.keys()];
    if (address !== this.#origin.address) {
      for (const known of [this.#slots, this.#seen, this.#settled]) known.clear();
      // The copy takes the place of any outputs that were stored here.
      for (const [name, text] of this.store.read()) {
        if (parseItem(text)?.address === this.#origin.address) this.store.write(name, undefined);
      }
    }
    this.#notebook.recallSolved();
    for (const cell of cells) this.save(cell);
  }

  /** The label of the work at this address. @returns {Label} */
  get label() {
    const stored = parseLabel(this.store.get(labelName(this.#origin.address)));
    return { edited: 0, taken: [], ...stored, ...this.#origin };
  }

  /** @param {Partial<Label>} changes */
  relabel(changes) {
    this.store.write(labelName(this.#origin.address), JSON.stringify({ ...this.label, ...changes }));
  }

  /** Gives the cells what other tabs have stored since, and returns those that changed. */
  follow() {
    const changed = this.#read(this.#origin.address);
    if (changed.size === 0) return changed;
    this.#notebook.recallSolved();
    for (const [cell, slot] of this.#slots) {
      for (const part of PARTS) {
        if (!this.unsaved.has(cell)) this.#settled.set(`${slot}:${part}`, this.#compose(cell, part));
      }
    }
    return changed;
  }

  /** Stores what has changed of a cell, or forgets one that has left the notebook. @param {Cell} cell */
  save(cell) {
    const present = this.#notebook.cells.includes(cell);
    for (const part of PARTS) {
      const text = present ? this.#compose(cell, part) : undefined;
      if (text === undefined && !this.#slots.has(cell)) continue;
      const name = `${this.#slots.get(cell) ?? this.#newSlot(cell)}:${part}`;
      const same = text === this.#settled.get(name);
      const saved =
        same ||
        this.#write(name, text) ||
        (part === "run"
          ? this.#write(name, this.#compose(cell, part, 0))
          : this.#makeRoom() && this.#write(name, text));
      if (part !== "text") continue;
      this.unsaved[saved ? "delete" : "add"](cell);
      if (saved && !same) this.relabel({ edited: Date.now() });
    }
    if (!present) this.#slots.delete(cell);
  }

  /** @param {string} name @param {string | undefined} text */
  #write(name, text) {
    if (!this.store.write(name, text)) return false;
    this.#seen.set(name, text);
    this.#settled.set(name, text);
    return true;
  }

  /** Drops the page's stored outputs, which a run gives again. It reports whether the browser let it. */
  #makeRoom() {
    return [...this.#slots].every(([cell, slot]) =>
      this.#write(`${slot}:run`, this.#compose(cell, "run", 0)),
    );
  }

  /** Two tabs of one page come to the same slot. @param {Cell} cell */
  #newSlot(cell) {
    const items = this.store.read();
    let slot = fingerprint(JSON.stringify([this.#origin, cell.key]));
    while (PARTS.some((part) => items.has(`${slot}:${part}`))) slot += "+";
    this.#slots.set(cell, slot);
    return slot;
  }

  /** Returns the text of an item, if it has anything to hold. @param {Cell} cell @param {"text" | "run"} part */
  #compose(cell, part, maxResult = MAX_RESULT) {
    const state = part === "text" ? cell.saveText() : cell.saveRun();
    if (!state) return undefined;
    if ("result" in state && JSON.stringify(state.result ?? "").length > maxResult) state.result = undefined;
    const { site, address, outline } = this.#origin;
    const above = this.#notebook.before(cell);
    const under = above.filter((other) => other.data).length - 1;
    /** @type {Item} */
    const item = {
      site,
      address,
      outline: cell.orphanOf ? [...outline, cell.orphanOf] : outline,
      key: cell.key,
      at: cell.data ? under + 1 : cell.orphanOf ? outline.length : -1,
      under,
      depth: above.length - 1 - above.findLastIndex((other) => other.data),
      [part]: state,
    };
    return JSON.stringify(item);
  }

  /** Gives each cell those of its items that have changed, and returns the cells. @param {string} address */
  #read(address) {
    const items = this.store.read();
    for (const { slot, item } of this.#newcomers(items, address)) this.#seat(slot, item);
    /** @type {Set<Cell>} */
    const changed = new Set();
    for (const [cell, slot] of this.#slots) {
      for (const part of PARTS) {
        const name = `${slot}:${part}`;
        if (items.get(name) === this.#seen.get(name)) continue;
        this.#seen.set(name, items.get(name));
        this.#settled.set(name, items.get(name));
        const item = parseItem(items.get(name));
        if (part === "run") cell.restoreRun(item?.run);
        else if (cell.data || item?.text) cell.restoreText(item?.text);
        else {
          this.#notebook.drop(cell);
          this.#slots.delete(cell);
        }
        changed.add(cell);
      }
    }
    return changed;
  }

  /** Returns an address's slots that no cell has yet: edits first, and those from the top. @param {Map<string, string>} items @param {string} address */
  #newcomers(items, address) {
    const slots = new Set([...items.keys()].map((name) => name.split(":")[0]));
    for (const slot of this.#slots.values()) slots.delete(slot);
    const found = [...slots].flatMap((slot) => {
      const item = parseItem(items.get(`${slot}:text`)) ?? parseItem(items.get(`${slot}:run`));
      return item?.address === address ? [{ slot, item }] : [];
    });
    const unedited = (/** @type {Item} */ item) => Number(item.text?.source === undefined);
    return found.sort(
      ({ item: a }, { item: b }) => unedited(a) - unedited(b) || a.under - b.under || a.depth - b.depth,
    );
  }

  /** Finds the cell of a slot. An edit that has none, even one that was reset, gets a cell of its own, where it stood. @param {string} slot @param {Item} item */
  #seat(slot, { outline, key, at, under, depth, text }) {
    const notebook = this.#notebook;
    const partners = match(outline, notebook.outline);
    let cell = notebook.published[partners[at]];
    const taken = this.#slots.has(cell) && (!text || cell.saveText());
    if (!cell?.editable || taken) {
      if (!text) return;
      const anchor = partners.slice(0, under + 1).findLast((partner) => partner >= 0) ?? -1;
      const own = notebook.ownBelow(notebook.published[anchor]);
      const before = under < 0 || partners[under] >= 0 ? own.slice(0, depth) : own;
      cell = notebook.insert(key, before.at(-1) ?? notebook.published[anchor]);
      cell.orphanOf = outline[at];
    }
    this.#slots.set(cell, slot);
  }
}
