// The analysis boards of this tab, with the variations made since each address was written.

import { recall, remember } from "../base/storage.js";
import { shared, Variations } from "./variations.js";

/**
 * @typedef {object} SavedBoard
 * @property {number} id
 * @property {string} root the variant and the first position
 * @property {string} opened the line in the address that began it
 * @property {string[][]} all
 * @property {number} chosen
 *
 * @typedef {object} Link what the server read in the address
 * @property {string} variant
 * @property {string | null} start
 * @property {string[]} moves the line on show
 * @property {string[][]} lines all of them, or none if there is only that one
 * @property {number | null} ply
 */

const KEY = "analysis-boards";
const MOST_KEPT = 30;

/** The latest first. @returns {SavedBoard[]} */
const savedBoards = () => recall(KEY, "sessionStorage") ?? [];

/**
 * The board that an address leads to: a kept one if there is any, else a new one.
 * @param {Link} link
 * @param {URLSearchParams} query
 * @param {SavedBoard | null} entry what this entry of the tab's history holds
 * @returns {{ variations: Variations, keep: () => SavedBoard }}
 */
export function openBoard({ variant, start, moves, lines, ply }, query, entry) {
  const [root, asked] = [`${variant} ${start}`, String(moves)];
  const isBare = !String(query);
  /** @param {SavedBoard} board */
  const hasTheLine = ({ opened, all }) =>
    isBare || opened === asked || all.some((line) => String(line) === asked);
  /** @param {SavedBoard} board */
  const hasEveryLine = ({ all }) =>
    lines.every((line) => all.some((kept) => shared(line, kept) === line.length));
  /** @param {SavedBoard} board */
  const fits = (board) => board.root === root && (lines.length ? hasEveryLine : hasTheLine)(board);
  const found = entry
    ? (savedBoards().find(({ id }) => id === entry.id) ?? entry)
    : savedBoards().find((board) => !query.has("afresh") && fits(board));
  const all = lines.length ? [...lines] : [moves];
  const board = { id: Math.random(), root, opened: asked, all, chosen: 0, ...found };

  const variations = new Variations(board.all, board.chosen, 0);
  variations.open(moves);
  if (ply !== null) variations.seek(Math.min(ply, moves.length));

  function keep() {
    const kept = { ...board, all: variations.all, chosen: variations.chosen };
    const others = savedBoards().filter(({ id }) => id !== kept.id);
    remember(KEY, [kept, ...others].slice(0, MOST_KEPT), "sessionStorage");
    return kept;
  }
  return { variations, keep };
}
