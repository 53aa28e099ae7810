// The player's part of the device's store: the outbox, and a cache of what the server has.
// An account's things stay that account's. A guest's pass to whoever the browser becomes, as on the
// server. A pupil's have keys of their own.

import { cookie } from "./cookies.js";
import { amend, isRefused, keysFrom, openStore, read, write } from "./device-store.js";
import { isBehind, isLeftBehind, isPupils, PREFIX, stampOfPage } from "./storage.js";

/**
 * @template Content
 * @typedef {{ name: string, owner: string, keptAt: number, content: Content }} Item
 */
/**
 * @typedef {object} Entry a POST that awaits the server, and is safe to send twice
 * @property {string} url
 * @property {any} [json]
 * @property {Record<string, string>} [fields]
 * @property {string} [queue] entries with the same one must arrive in order
 * @property {any} [note] what its page needs to carry on meanwhile
 * @property {boolean} [isLate] the player is told when it has arrived
 */

/** A page waits no longer than this for a slow disk. */
const OPENING_MS = 3000;
/** What a pupil has yet to send waits this long for them to come back to the device. */
const UNSENT_KEPT_MS = 30 * 24 * 3600 * 1000;

/** @param {string} stamp */
const isAccount = (stamp) => stamp.startsWith("account");

const stampAtLoad = stampOfPage() ?? "";
/** A page that was made for an account goes on writing as that account until it is replaced. */
let pageOwner = "";
let latestKeptAt = 0;

export function owner() {
  const now = cookie("identity");
  // Nothing passes to a pupil or from one.
  if (PREFIX) pageOwner = PREFIX.trim();
  else if (isPupils(now)) pageOwner ||= stampAtLoad;
  else if (!isAccount(pageOwner)) pageOwner = now;
  return pageOwner;
}

/** @template Content */
class Collection {
  #prefix;

  /** @param {string} name */
  constructor(name) {
    this.#prefix = `${PREFIX}${name} `;
  }

  /** This player's, oldest first. @param {string} [kind] @returns {Item<Content>[]} */
  all(kind = "") {
    const kept = keysFrom(this.#prefix + kind).map(read);
    return kept.filter(isOwn).sort((one, other) => one.keptAt - other.keptAt);
  }

  /** @param {string} name @returns {Content | undefined} */
  find(name) {
    const kept = read(this.#prefix + name);
    return kept && isOwn(kept) ? kept.content : undefined;
  }

  /** @param {string} name @param {Content} content */
  async keep(name, content) {
    if (isSame(this.find(name), content)) return;
    latestKeptAt = Math.max(latestKeptAt + 1, Date.now());
    await write(this.#prefix + name, { name, owner: owner(), keptAt: latestKeptAt, content });
  }

  /** @param {string} name */
  discard(name) {
    if (this.find(name)) write(this.#prefix + name, undefined);
  }

  /**
   * Unless some tab has replaced it since it was read.
   * @param {Item<Content>} kept
   * @param {Partial<Item<Content>> | null} changes null removes it
   */
  change({ name, keptAt }, changes) {
    return amend(this.#prefix + name, (now) =>
      now.keptAt === keptAt ? (changes ? { ...now, ...changes } : undefined) : now,
    );
  }

  /** Whether the browser would not store it. @param {string} name */
  isOnlyInThisPage(name) {
    return isRefused(this.#prefix + name);
  }
}

/** @type {Collection<Entry>} */
export const outbox = new Collection("outbox");
/** @type {Collection<any>} */
export const offlineCache = new Collection("copy");

/** @type {Promise<unknown> | undefined} */
let opened;
let isMigrating = false;

/** The outbox may hold old shapes, which the server would refuse for good. */
export const awaitsMigration = () => isMigrating;

/** Await this before using either collection, or any stored value that a migration changes. */
export function openPlayerStore() {
  owner();
  opened ??= Promise.race([open(), new Promise((resolve) => setTimeout(resolve, OPENING_MS))]);
  return opened;
}

async function open() {
  const wasDiskRead = await openStore();
  if (isBehind("localStorage") || isBehind("sessionStorage")) {
    isMigrating = true;
    // If it cannot be fetched, the next page tries again.
    const migration = await import("./storage-migration.js").catch(() => null);
    await migration?.migrate(outbox, wasDiskRead);
    isMigrating = !migration;
  }
  for (const key of keysFrom("").filter(isLeftBehind)) {
    const isOwed = key.includes(" outbox ") && Date.now() - read(key).keptAt < UNSENT_KEPT_MS;
    if (!isOwed) write(key, undefined);
  }
  await claimForOwner();
}

/** Label what was a guest's or nobody's, before another sign-in can take it. */
export async function claimForOwner() {
  const stamp = owner();
  for (const collection of [outbox, offlineCache]) {
    for (const kept of collection.all().filter((one) => one.owner !== stamp)) {
      // A guest who has become nobody has deleted their data, or lost it.
      await collection.change(
        kept,
        collection === offlineCache && !stamp ? null : { owner: stamp },
      );
    }
  }
}

/** Letters and digits, as the server makes a game's id. */
export function randomId() {
  const symbols = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  const draws = crypto.getRandomValues(new Uint32Array(12));
  return Array.from(draws, (draw) => symbols[draw % symbols.length]).join("");
}

/** @param {Item<unknown>} kept */
const isOwn = (kept) => !isAccount(kept.owner) || kept.owner === owner();

/** @param {unknown} one @param {unknown} other */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
