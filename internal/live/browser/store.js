// The items that the browser keeps for the pages of one name, on any site of the host.

/** @import { Item } from "./types.js" */
import { DESK, hasLostDesk, keepSpare, ownDesk, reopen } from "./spare.js";

/** The number is the format's. storage-0.2.0.js reads the one before. */
const PREFIX = "knightbook-2:";

export class Store {
  #prefix;

  /** @param {string} page its name */
  constructor(page) {
    ownDesk(); // which is the one that localStorage holds now
    this.#prefix = `${PREFIX}${encodeURIComponent(page)}:`;
  }

  /** Returns the items' texts, by name. */
  read() {
    const found = storedTexts().filter(([name]) => name.startsWith(this.#prefix));
    return new Map(found.map(([name, text]) => [name.slice(this.#prefix.length), text]));
  }

  /** @param {string} name */
  get(name) {
    try {
      return localStorage.getItem(this.#prefix + name) ?? undefined;
    } catch {
      return undefined; // storage is switched off
    }
  }

  /** Reports whether the browser took it. @param {string} name @param {string | undefined} text undefined removes the item */
  write(name, text) {
    try {
      if (hasLostDesk()) reopen();
      else if (text === undefined) localStorage.removeItem(this.#prefix + name);
      else localStorage.setItem(this.#prefix + name, text);
      keepSpare(this.#prefix + name, text);
      return true;
    } catch {
      return false; // storage is switched off, or full
    }
  }

  /** Hears that another page may have changed an item. @param {() => void} hear */
  watch(hear) {
    const look = () => {
      if (hasLostDesk()) reopen();
      // Without its desk, an item that the host has cleared away would pass for one that the reader deleted.
      else if (!ownDesk() || localStorage.getItem(DESK) === ownDesk()) hear();
    };
    const concerns = (/** @type {string | null} */ key) =>
      !key || key === DESK || key.startsWith(this.#prefix);
    addEventListener("storage", ({ key }) => concerns(key) && look());
    // The Back button may bring back a page that has heard nothing while it was away.
    addEventListener("pageshow", ({ persisted }) => persisted && look());
  }
}

/** Returns the names of the pages that have items. */
export function storedPages() {
  const names = storedTexts().flatMap(([name]) => (name.startsWith(PREFIX) ? [name.split(":")[1]] : []));
  return [...new Set(names)].map(decodeURIComponent);
}

/** Returns the page of an item that holds what a reader wrote, or else undefined. @param {string} name the item's whole one */
export function pageOfText(name) {
  return name.endsWith(":text") ? decodeURIComponent(name.split(":")[1]) : undefined;
}

/** Returns the name and text of all that the browser keeps for the host. @returns {[string, string][]} */
export function storedTexts() {
  try {
    return Object.keys(localStorage)
      .sort()
      .map((name) => [name, localStorage[name]]);
  } catch {
    return []; // storage is switched off
  }
}

/** Returns undefined for what is not JSON. @param {string | undefined} text */
export function parse(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

/** Returns undefined for what is not an item. @param {string | undefined} text @returns {Item | undefined} */
export function parseItem(text) {
  const item = parse(text);
  return Array.isArray(item?.outline) && typeof item.key === "string" ? item : undefined;
}

/** Returns the path of the page's folder, with a slash at its end. */
export function folder() {
  return location.pathname.replace(/[^/]*$/, "");
}
