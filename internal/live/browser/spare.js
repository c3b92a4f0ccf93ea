// A spare of each stored item, in IndexedDB. Any page of the host can empty localStorage,
// and Moodle's do at each sign-in.

/** An item of localStorage that is there unless that has been emptied since the spares were put back. */
const WITNESS = "knightbook-refilled";
const TABLE = "spares";

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open("knightbook");
  request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
  const database = await resultOf(request);
  database.onclose = database.onversionchange = () => {
    database.close();
    connection = undefined;
  };
  return database;
}

/** @param {IDBTransactionMode} mode */
async function spares(mode) {
  connection ??= connect();
  return (await connection).transaction(TABLE, mode).objectStore(TABLE);
}

/** @param {string} name the item's in localStorage @param {string | undefined} text undefined removes the spare */
export async function keepSpare(name, text) {
  try {
    const table = await spares("readwrite");
    if (text === undefined) table.delete(name);
    else table.put(text, name);
  } catch {
    // IndexedDB is switched off, and the item itself is stored.
  }
}

/** Reports whether localStorage may lack items that have a spare. */
export function mayBeEmptied() {
  try {
    return localStorage.getItem(WITNESS) === null;
  } catch {
    return false; // storage is switched off
  }
}

/** Puts back the items that localStorage has lost, and reports whether there were any. */
export async function refill() {
  if (!mayBeEmptied()) return false;
  let any = false;
  try {
    const table = await spares("readonly");
    const [names, texts] = await Promise.all([resultOf(table.getAllKeys()), resultOf(table.getAll())]);
    for (const [i, name] of names.map(String).entries()) {
      if (localStorage.getItem(name) !== null) continue;
      localStorage.setItem(name, texts[i]);
      any = true;
    }
    localStorage.setItem(WITNESS, "");
  } catch {
    // Storage is switched off, or full. The spares stay for the next visit.
  }
  return any;
}
