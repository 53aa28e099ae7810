// The computer as a whole: it fetches what it needs, once, and chooses moves.

import { Evaluator } from "./evaluator.js";
import { findLevel, judgeMoves, pickMove } from "./levels.js";
import { unpackNet } from "./net.js";
import { Search } from "./search.js";
import { State } from "./state.js";

/** @import { Position, Variant } from "../board/rules.js" */
/** @import { Level, Strength } from "./levels.js" */

/** A slow device searches less, so that its answer still comes within three seconds. */
const TIME_LIMIT_MS = 2500;
const SCORING_EXPANSIONS = 1000;

// The server makes these files at start-up, from its own levels and weights.
const LEVELS = new URL("./data/levels.json", import.meta.url);
const NETS = {
  standard: new URL("./data/standard.bin", import.meta.url),
  "most-boards": new URL("./data/most-boards.bin", import.meta.url),
};

/** @type {Map<URL, Promise<any>>} */
const loads = new Map();

/** The levels, and a variant's net. @param {Variant} variant */
export function load(variant) {
  return Promise.all([
    loadOnce(LEVELS, (response) => /** @type {Promise<Level[]>} */ (response.json())),
    loadOnce(NETS[variant], async (file) => new Evaluator(unpackNet(await file.arrayBuffer()))),
  ]);
}

/**
 * @param {Position} position
 * @param {Strength} wanted
 * @param {AbortSignal} [signal]
 */
export async function chooseMove(position, wanted, signal) {
  const [levels, evaluator] = await load(position.variant);
  signal?.throwIfAborted();
  const level = findLevel(levels, wanted, position.variant);
  const limits = { timeLimitMs: TIME_LIMIT_MS, signal };
  return pickMove(await judgeMoves(position, level, evaluator, limits), level);
}

/** The mover's expected score, from 0 to 1, by a quick search. @param {Position} position */
export async function scorePosition(position) {
  const [, evaluator] = await load(position.variant);
  const search = new Search(State.of(position), evaluator, SCORING_EXPANSIONS);
  search.grow(SCORING_EXPANSIONS);
  return search.score;
}

/**
 * A failure is forgotten, so that the next call tries again.
 * @template Content
 * @param {URL} url @param {(response: Response) => Promise<Content>} read
 * @returns {Promise<Content>}
 */
async function loadOnce(url, read) {
  if (!loads.has(url)) loads.set(url, fetchFile(url).then(read));
  try {
    return await loads.get(url);
  } catch (error) {
    loads.delete(url);
    throw error;
  }
}

/** @param {URL} url */
async function fetchFile(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}
