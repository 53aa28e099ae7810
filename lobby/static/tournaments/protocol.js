// The types of lobby/tournaments/protocol.py. Only the type checker reads this file.

/**
 * @typedef {object} Row
 * @property {number} id
 * @property {number} rank
 * @property {string | null} name
 * @property {number} points
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {string} status
 *
 * @typedef {object} Overview
 * @property {string} name
 * @property {string} terms
 * @property {string} clock
 * @property {string} variant
 * @property {number} minutes
 * @property {boolean} public
 * @property {boolean} locked
 * @property {"waiting" | "running" | "over"} phase
 * @property {boolean} is_last_call
 * @property {string | null} starts_at
 * @property {string | null} ends_at
 * @property {number} players
 * @property {number} pages
 *
 * @typedef {{ state: string, row: Row | null, game: string | null, is_apart: boolean, unscored: string | null, is_named_by_host: boolean }} Own
 * @typedef {{ id: string, x: string | null, o: string | null, svg: string }} Board
 *
 * @typedef {object} Standings
 * @property {"standings"} type
 * @property {Overview} tournament
 * @property {Row[]} rows
 * @property {Row[]} podium
 * @property {Own | null} own
 * @property {Board[]} boards
 * @property {string | null} successor
 * @property {boolean} is_host
 * @property {string} now
 *
 * @typedef {Standings | { type: "cancelled" } | { type: "beat" } | { type: "refused", message: string }} Incoming
 */

export {};
