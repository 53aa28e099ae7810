// The device's key-value store. It is in IndexedDB, which alone promises that a write is on the
// disk, and every tab has a copy to read. If the disk refuses, that copy still serves the page.

const TABLE = "items";

/** @type {Map<string, any>} */
let items = new Map();
/** Writes that the disk does not have. Undefined is a removal. @type {Map<string, any>} */
const unsaved = new Map();
/** @type {Set<string>} */
const refused = new Set();
/** @type {Set<() => void>} */
const listeners = new Set();
/** @type {IDBDatabase | null} */
let database = null;
/** @type {BroadcastChannel | null} */
let otherTabs = null;

/** Call it once. It never rejects. @returns {Promise<boolean>} whether the disk was read */
export async function openStore() {
  otherTabs = new BroadcastChannel("device-store");
  otherTabs.onmessage = refresh;
  // A tab that was frozen, or kept for the Back button, has missed the news.
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  await connect();
  return refresh();
}

/** @param {string} key */
export const read = (key) => items.get(key);

/** @param {string} prefix @returns {string[]} */
export const keysFrom = (prefix) => [...items.keys()].filter((key) => key.startsWith(prefix));

/** Whether the item would be lost with this page. @param {string} key */
export const isRefused = (key) => refused.has(key);

/** After another tab's change, or news of what the disk has taken. @param {() => void} listener */
export const onStoreChange = (listener) => listeners.add(listener);

/** @param {string} key @param {unknown} value undefined removes the item */
export async function write(key, value) {
  put(items, key, value);
  unsaved.set(key, value);
  const isSaved = await transact("readwrite", (table) => {
    if (value === undefined) table.delete(key);
    else table.put(value, key);
    table.transaction.commit(); // the tab may be about to close
  });
  if (unsaved.get(key) !== value) return;
  const wasRefused = refused.delete(key);
  if (isSaved) unsaved.delete(key);
  else refused.add(key);
  otherTabs?.postMessage(key);
  if (wasRefused === isSaved) tellListeners();
}

/**
 * Change an item as it is on the disk, which another tab may just have written.
 * @param {string} key
 * @param {(item: any) => unknown} change undefined removes the item
 */
export async function amend(key, change) {
  if (unsaved.get(key)) {
    await write(key, change(unsaved.get(key)));
  } else {
    await transact("readwrite", (table) => {
      const stored = table.get(key);
      stored.onsuccess = () => {
        const value = stored.result && change(stored.result);
        if (value) table.put(value, key);
        else table.delete(key);
      };
    });
    otherTabs?.postMessage(key);
  }
  await refresh();
}

/** @returns {Promise<boolean>} whether the disk was read */
export async function refresh() {
  const wasRead = await transact("readonly", (table) => {
    const [keys, values] = [table.getAllKeys(), table.getAll()];
    values.onsuccess = () => {
      items = new Map(keys.result.map((key, index) => [String(key), values.result[index]]));
      for (const [key, value] of unsaved) put(items, key, value);
    };
  });
  tellListeners();
  return wasRead;
}

function tellListeners() {
  for (const listener of listeners) listener();
}

/** @param {Map<string, unknown>} map @param {string} key @param {unknown} value */
function put(map, key, value) {
  if (value === undefined) map.delete(key);
  else map.set(key, value);
}

async function connect() {
  database = await new Promise((resolve, reject) => {
    const opening = indexedDB.open("cave", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = reject;
  }).catch(() => null);
  // On a slow device, the page may have been writing before the disk was ready.
  for (const [key, value] of unsaved) write(key, value);
  // Safari closes the connection of a tab that has been in the background.
  database?.addEventListener("close", connect);
  database?.addEventListener("versionchange", () => database?.close());
}

/**
 * @param {IDBTransactionMode} mode
 * @param {(table: IDBObjectStore) => void} work
 * @returns {Promise<boolean>} whether it was done
 */
function transact(mode, work) {
  return new Promise((resolve, reject) => {
    if (!database) return reject();
    const transaction = database.transaction(TABLE, mode, { durability: "strict" });
    transaction.oncomplete = () => resolve(true);
    transaction.onabort = reject;
    work(transaction.objectStore(TABLE));
  }).catch(() => false);
}
