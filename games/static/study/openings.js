// The opening explorer. The address always holds the moves on the board.

/** @import { Refusal } from "../base/requests.js" */
/** @import { Position } from "../board/rules.js" */
/** @import { OpeningMove } from "./opening-moves.js" */
import { toast } from "../base/dialog.js";
import { find, pageData, setAttribute, setText } from "../base/dom.js";
import { gettext } from "../base/i18n.js";
import { answerTo, titleOf } from "../base/requests.js";
import { setDisabled } from "../base/settling.js";
import { onStale } from "../base/staleness.js";
import { Board } from "../board/board.js";
import { viewOf } from "../board/board-view.js";
import { replay } from "../board/rules.js";
import { toPlay, whyNot, whyOver } from "../board/words.js";
import { Adviser } from "./adviser.js";
import { OpeningMoves } from "./opening-moves.js";
import { offerToPlayOn } from "./play-on.js";
import { cellScores } from "./scores.js";

/** @typedef {{ name: string | null, book: boolean, moves: OpeningMove[], assisted: boolean }} Entry */

/** More than a board's worth of figures would bury the best. */
const MOST_SCORES = 9;
const NAMED_MOVES = 2;

const { variant, moves } = /** @type {{ variant: Position["variant"], moves: string[] }} */ (
  pageData("page-data")
);
const [heading, stepBack] = [find("h1"), find(".step-back")];
const untitled = heading.textContent ?? "";
/** By a line's first moves, so that its name stays while the next answer is awaited. */
const names = new Map();
/** @type {string | null} */
let pointed = null;

const board = new Board(find(".board-frame"), {
  move: play,
  wrongCell: (move) => toast(whyNot(replay(variant, moves), move) ?? ""),
  preview: () => {},
});
const list = new OpeningMoves(find(".opening-moves"), {
  play(move) {
    find("#moves-title").focus({ preventScroll: true }); // its button is about to go
    play(move);
    find(".board-frame").scrollIntoView({ block: "nearest" });
  },
  point(move) {
    pointed = move;
    render();
  },
});
/** @type {Adviser<Entry>} */
const adviser = new Adviser((fields) => {
  const url = `${find("main").dataset.url}?${new URLSearchParams(fields)}`;
  return answerTo((signal) => fetch(url, { headers: { Accept: "application/json" }, signal }));
}, render);

/** @param {string} move */
function play(move) {
  moves.push(move);
  moved();
}

function takeBack() {
  moves.pop();
  moved();
}

function moved() {
  pointed = null;
  history.replaceState(null, "", linkTo(variant));
  render();
}

/** @param {string} rules */
function linkTo(rules) {
  return `?variant=${rules}${moves.length ? `&moves=${moves}` : ""}`;
}

function render() {
  const position = replay(variant, moves);
  const answer = position.outcome ? null : adviser.about({ variant, moves: String(moves) });
  const entry = answer && "moves" in answer ? answer : null;
  const options = entry?.moves ?? [];
  const [best] = options;
  const shown = options.filter(({ like }) => options.length <= MOST_SCORES || like === best.like);
  const scores = cellScores(shown);
  for (const { move, like } of shown) if (like === best.like) scores[move] = scores[best.move];
  const result = position.outcome?.result;
  board.render(
    viewOf(position, { mayMove: true, lastMove: moves.at(-1), hint: pointed, result, scores }),
  );
  const named = String(moves.slice(0, NAMED_MOVES));
  if (entry) names.set(named, entry.name);
  setText(heading, names.get(named) ?? untitled);
  const [title, note] = wordsFor(position, answer);
  setText(find("#moves-title"), title);
  setText(find("#moves-note"), note);
  list.render(options, position);
  setDisabled(stepBack, !moves.length);
  offerToPlayOn(position, moves);
  for (const link of document.querySelectorAll("[data-variant]")) {
    setAttribute(link, "href", linkTo(link.getAttribute("data-variant") ?? ""));
  }
}

/** @param {Position} position @param {Entry | Refusal | null} answer */
function wordsFor(position, answer) {
  if (position.outcome) return [gettext("The game is over."), whyOver(position) ?? ""];
  if (!answer) return [toPlay(position), gettext("Thinking…")];
  if ("refused" in answer) return [titleOf(answer), answer.message];
  const source = answer.book
    ? gettext("Scores from the opening book.")
    : gettext("Past the opening book: scores from a quick search.");
  return [toPlay(position), source];
}

stepBack.addEventListener("click", takeBack);
// A game that has ended elsewhere changes the player's results.
onStale(() => {
  adviser.distrust();
  render();
});
render();
