// A spare of each stored item, in IndexedDB, since any page of the host can empty localStorage.
//
// Moodle's do at each sign-in, and whoever signs in may be someone else. So spares lie on desks.
// localStorage holds the items of one desk, and once it has been emptied a new desk begins.
// A page that is open then loads itself again, as it may be someone else who comes back to it.

/** The item of localStorage that names its desk. */
export const DESK = "knightbook-desk";
const TABLE = "spares";

/** @typedef {{desk: string, name: string, text: string, time: number}} Spare */

/** @type {Promise<IDBDatabase> | undefined} */
let connection;
/** @type {string | undefined} */
let own;
/** Whether IndexedDB has worked. If not, an open page has the only copy of its work. */
let hasSpares = false;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open("knightbook");
  request.onupgradeneeded = () => request.result.createObjectStore(TABLE, { keyPath: ["desk", "name"] });
  const database = await resultOf(request);
  hasSpares = true;
  database.onclose = database.onversionchange = () => {
    database.close();
    [connection, hasSpares] = [undefined, false];
  };
  return database;
}

/** @param {IDBTransactionMode} mode */
async function table(mode) {
  connection ??= connect();
  return (await connection).transaction(TABLE, mode).objectStore(TABLE);
}

/** Returns the desk at which this page was opened, or "" if storage is switched off or full. */
export function ownDesk() {
  if (own !== undefined) return own;
  try {
    own = localStorage.getItem(DESK) ?? String(Math.random());
    localStorage.setItem(DESK, own);
  } catch {
    own = "";
  }
  return own;
}

/** Reports whether localStorage has stopped holding this page's desk, whose work is now in the spares alone. */
export function hasLostDesk() {
  return hasSpares && ownDesk() !== "" && localStorage.getItem(DESK) !== ownDesk();
}

/** Loads the page again, once its spares are stored. */
export async function reopen() {
  await readSpares(); // by now the writes of this moment have begun
  await readSpares(); // and a read waits for the writes that began before it
  location.reload();
}

/** @param {string} name the item's in localStorage @param {string | undefined} text undefined removes the spare */
export async function keepSpare(name, text) {
  const desk = ownDesk();
  try {
    const spares = await table("readwrite");
    if (text === undefined) spares.delete([desk, name]);
    else spares.put({ desk, name, text, time: Date.now() });
  } catch {
    // IndexedDB is switched off, and the item itself is stored.
  }
}

/** Returns the spares of all desks. @returns {Promise<Spare[]>} */
export async function readSpares() {
  try {
    return await resultOf((await table("readonly")).getAll());
  } catch {
    return []; // IndexedDB is switched off
  }
}

/**
 * Has localStorage hold a desk. If that is full, it throws and holds what it did before.
 * @param {string} desk @param {Spare[]} spares as they are now
 */
export function sitAt(desk, spares) {
  const left = localStorage.getItem(DESK) ?? "";
  /** @param {string} from @param {string} to */
  const exchange = (from, to) => {
    for (const spare of spares) if (spare.desk === from) localStorage.removeItem(spare.name);
    for (const spare of spares) if (spare.desk === to) localStorage.setItem(spare.name, spare.text);
  };
  localStorage.setItem(DESK, desk); // first, so that other tabs take in none of the changes
  try {
    exchange(left, desk);
  } catch (error) {
    exchange(desk, left);
    localStorage.setItem(DESK, left);
    throw error;
  }
}
