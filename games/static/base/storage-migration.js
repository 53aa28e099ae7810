// Brings what earlier releases stored in the browser to today's shapes. It is imported only while
// the device or the tab is behind `STORAGE_VERSION`.
//
// Every step may run twice, since a tab can close halfway and two tabs can start together. So the
// old is removed only once the disk has the new, and the version is stored last.

/** @import { Entry, Item, outbox as Outbox } from "./player-store.js" */
import { isRefused, keysFrom, read, write } from "./device-store.js";
import { markCurrent, recall, remember, storedKeys } from "./storage.js";

/**
 * @param {typeof Outbox} outbox
 * @param {boolean} wasDiskRead otherwise it may hold what this run cannot see
 */
export async function migrate(outbox, wasDiskRead) {
  listFollowedGame();
  const saved = await Promise.all([
    ...keysFrom("outbox ").map(completeEntry),
    moveOfflineGames(outbox),
    dropSoloReport(),
    ...storedKeys("sessionStorage").map((key) => moveUnsentMoves(outbox, key)),
  ]);
  if (wasDiskRead && saved.every(Boolean)) {
    markCurrent("localStorage");
    markCurrent("sessionStorage");
  }
}

/** Release 1 stored one id. */
function listFollowedGame() {
  const followed = recall("followed-game", "sessionStorage");
  if (typeof followed === "string") remember("followed-game", [followed], "sessionStorage");
}

/** Release 2 worked the solo rating out on the device, from this copy of the server's. */
async function dropSoloReport() {
  remember("solo-asked", null);
  if (read("copy solo")) await write("copy solo", undefined);
  return !isRefused("copy solo");
}

/**
 * Release 2 put release 1's games and moves in the outbox as they were. They may be any player's.
 * @param {string} key
 */
async function completeEntry(key) {
  /** @type {Item<Entry>} */
  const item = read(key);
  const { json } = item.content;
  const isOldGame = item.name.startsWith("game ") && !json.revision;
  const isOldMoves = item.name.startsWith("unsent ") && !json.requests;
  if (!isOldGame && !isOldMoves) return true;
  const complete = isOldGame ? completeGame(json, item.keptAt) : { ...json, requests: [] };
  await write(key, { ...item, content: { ...item.content, json: complete } });
  return !isRefused(key);
}

/** Release 1 stored two-player games in one list, oldest first. @param {typeof Outbox} outbox */
async function moveOfflineGames(outbox) {
  /** @type {{ key: string }[]} */
  const games = recall("offline-games") ?? [];
  const began = Date.now() - games.length;
  const saved = await Promise.all(
    games.map((game, index) =>
      enqueue(outbox, `game ${game.key}`, "/play/upload/", completeGame(game, began + index)),
    ),
  );
  if (saved.includes(false)) return false;
  remember("offline-games", null);
  return true;
}

/**
 * Release 1 stored an online game's unsent moves in the tab.
 * @param {typeof Outbox} outbox
 * @param {string} key
 */
async function moveUnsentMoves(outbox, key) {
  const id = key.match(/^unsent-(.+)/)?.[1];
  if (!id) return true;
  const json = { ...recall(key, "sessionStorage"), requests: [] };
  const isSaved = await enqueue(outbox, `unsent ${id}`, `/play/${id}/unsent/`, json);
  if (isSaved) remember(key, null, "sessionStorage");
  return isSaved;
}

/**
 * An entry that is there already is newer, or is this one from an earlier run.
 * @param {typeof Outbox} outbox
 * @param {string} name
 * @param {string} url
 * @param {unknown} json
 * @returns {Promise<boolean>} whether the disk has it
 */
async function enqueue(outbox, name, url, json) {
  if (!read(`outbox ${name}`)) await outbox.keep(name, { url, json, isLate: true });
  return !outbox.isOnlyInThisPage(name);
}

/**
 * A game of release 1 has only its `key`, `variant`, `moves`, `assisted` and `resigned`.
 * @param {{ key: string }} game
 * @param {number} playedAt
 */
function completeGame(game, playedAt) {
  return {
    ...game,
    // From the key, so that every run gives the same.
    id: BigInt(`0x${game.key}`).toString(36).padStart(12, "0").slice(-12),
    revision: 1,
    start: null,
    level: null,
    matched_rating: null,
    computer_side: null,
    undone: [],
    began_at: playedAt,
    moved_at: playedAt,
  };
}
