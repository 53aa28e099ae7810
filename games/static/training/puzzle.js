// The puzzle page. It is never given the solution: each move is judged, and gets its reply.

import { find, pageData, setText } from "../base/dom.js";
import { formatNumber, gettext, pgettext } from "../base/i18n.js";
import { isOfflinePage, showOffline } from "../base/offline.js";
/** @import { Variant } from "../board/rules.js" */
/** @import { Refusal } from "../base/requests.js" */
/** @import { Action } from "../study/action-button.js" */
/** @import { Card } from "../study/verdict-card.js" */
/** @import { Recent } from "./recent-days.js" */
/** @import { Scene } from "./stage.js" */
import { onOutboxResponse } from "../base/outbox-sender.js";
import { openPlayerStore, randomId } from "../base/player-store.js";
import { fetchJson, titleOf } from "../base/requests.js";
import { onStale, tellOtherTabs } from "../base/staleness.js";
import { replay } from "../board/rules.js";
import { bindDetails } from "../study/details.js";
import { renderResult, showResult } from "./daily-result.js";
import { headline } from "./daily-words.js";
import { judgeStep, solves, waitingProgress, waitingSteps } from "./judges.js";
import { onEachMinute, stillCounts, today } from "./midnight.js";
import * as words from "./puzzle-words.js";
import { Stage } from "./stage.js";
import { notedAttempt, noteProgress, withDaysSolvedHere } from "./stock.js";
import { fromStock } from "./stocked-puzzle.js";
import { isReloading } from "./time-zone.js";

/**
 * @typedef {{ rating: number, streak: number, solved: number }} Standing
 *
 * @typedef {object} PuzzleData
 * @property {string} url
 * @property {string} nextUrl
 * @property {"daily" | "rated" | "theme" | "own"} source
 * @property {"win" | "save" | "improve"} task a win is played out, and the others take one move
 * @property {Variant} variant
 * @property {string | null} start
 * @property {string[]} history the moves that led to it
 * @property {number | null} length of a win
 * @property {number | null} rating
 * @property {string | null} missedBy
 * @property {string} [day] of a daily one
 * @property {number | null} [number] of a daily one
 * @property {string[]} [themes] if it is from the stock
 * @property {Progress} progress
 *
 * @typedef {object} Progress
 * @property {string[]} line as far as the latest try got
 * @property {boolean} isScored
 * @property {boolean} isSolved
 * @property {boolean} isRevealed
 * @property {number | null} ratingChange
 * @property {boolean} inStreak
 * @property {boolean} [inCalendar] a daily one was solved without the solution, on time or late
 * @property {string[] | null} [misses] an id for each wrong move, if they were counted
 * @property {number[] | null} [hints] the ply of each
 * @property {Recent} [recent] with a daily one
 * @property {boolean} [isWaiting] for the server to hear of it
 * @property {number | null} [daysToWait] until an own exercise is due; null once it is mastered
 * @property {string[]} [themes] once they spoil nothing
 * @property {Standing} standing
 * @property {string} terms what the puzzle can still earn
 *
 * @typedef {Progress & { moves: string[], isRight?: boolean, grade?: string, why?: string }} Answer
 *   its `moves` are the reply, the hint or the solution
 */

const CALENDAR_URL = "/puzzles/calendar/";

await openPlayerStore();
/** @type {PuzzleData} */
const puzzle = isOfflinePage ? await fromStock() : pageData("page-data");
/** @type {Progress} */
let progress = waitingProgress(puzzle) ?? puzzle.progress;
let isShowingSolved = false;
/** Counts the start and the end of each request, so it is odd while one is out. */
let traffic = 0;
const stage = new Stage((card) => showResult(Boolean(puzzle.day) && card.tone === "good"));
// Translators: A hint has marked this cell as one that may be right.
const HINTED = pgettext("cell", "hinted");
const CANDIDATE = /** @type {const} */ ({ text: "?", label: HINTED, tone: "best" });

/** @param {string[]} line */
const positionAfter = (line) => replay(puzzle.variant, [...puzzle.history, ...line], puzzle.start);

/** @param {string[]} line @param {Card} card @param {Partial<Scene>} [more] */
function show(line, card, more) {
  const { variant, start, history } = puzzle;
  isShowingSolved = card.tone === "good";
  stage.show({ variant, start, moves: [...history, ...line], card, ...more });
}

/**
 * Each kind of button has a place of its own, and the last is for the next puzzle.
 * @param {{ again?: Action, nudge?: Action, solution?: Action }} actions
 */
function inPlaces({ again, nudge, solution }) {
  const run = () => location.assign(puzzle.nextUrl);
  const label = puzzle.source === "own" ? pgettext("exercise", "Next one") : gettext("Next puzzle");
  const next = { label, run, isPrimary: !again?.isPrimary && !solution };
  return [again, nudge, solution, progress.isScored ? next : undefined];
}

/** @param {string[]} line */
const helpAt = (line) => ({
  nudge: { label: gettext("Hint"), run: () => showHint(line) },
  solution: { label: gettext("Solution"), run: () => showSolution(line) },
});

/** The card for the player's turn. @param {string[]} line @returns {Card} */
function turnCard(line) {
  const position = positionAfter(line);
  const isLate = Boolean(puzzle.day && !stillCounts(puzzle.day));
  const said = line.length
    ? words.keepGoing(line, position)
    : words.task(puzzle, position, progress, isLate);
  return { ...said, tone: position.turn, actions: inPlaces(helpAt(line)) };
}

/** @returns {Card} */
function solvedCard() {
  const again = { label: gettext("Play it again"), run: () => invite([]) };
  const text = words.reward(puzzle, progress, positionAfter([]));
  if (!puzzle.day) {
    return { title: gettext("Solved!"), text, tone: "good", actions: inPlaces({ again }) };
  }
  const calendar = `${CALENDAR_URL}?month=${puzzle.day.slice(0, "2027-01".length)}`;
  const earlier = { label: gettext("Earlier days"), run: () => location.assign(calendar) };
  const more = { label: gettext("More puzzles"), run: () => location.assign(puzzle.nextUrl) };
  const actions = [again, earlier, undefined, more];
  return { title: headline(progress), text, tone: "good", actions };
}

/** @param {string[]} line @returns {Partial<Scene>} */
const playable = (line) => ({
  onMove: (move) => tryMove(line, move),
  fault: line.length ? null : puzzle.missedBy,
});

/** @param {string[]} line */
const invite = (line) => show(line, turnCard(line), playable(line));

/** Show the puzzle as the player left it. */
function reopen() {
  const { line, isSolved } = progress;
  if (isSolved) show(solves(puzzle, line) ? line : [], solvedCard());
  else invite(line);
}

/** @param {string[]} line @param {string} move */
async function tryMove(line, move) {
  const answer = await request("move", line, { move, try: randomId() });
  if (!answer) return;
  const [reply] = answer.moves;
  const [shown, whole] = [line.concat(move), line.concat(move, answer.moves)];
  if (!answer.isRight) {
    const run = () => invite(line);
    const { title, why } = words.objection(puzzle, positionAfter(line), move, answer);
    const text = [why, loss()].join(" ").trim();
    const again = { label: gettext("Try again"), run, isPrimary: true };
    const card = { title, text, tone: "warning", actions: inPlaces({ ...helpAt(line), again }) };
    show(shown, card, { reply, retry: run, fault: move });
  } else if (solves(puzzle, whole)) {
    show(shown, solvedCard(), { reply });
  } else {
    show(shown, turnCard(whole), { reply, ...playable(whole) });
  }
}

/** What a failed try cost. */
const loss = () => (progress.isSolved ? "" : words.cost(progress));

/** @param {string[]} line */
async function showHint(line) {
  const answer = await request("hint", line);
  if (!answer) return;
  const scores = Object.fromEntries(answer.moves.map((move) => [move, CANDIDATE]));
  show(
    line,
    { ...turnCard(line), text: words.hint(puzzle, answer.moves) },
    { scores, ...playable(line) },
  );
}

/** @param {string[]} line */
async function showSolution(line) {
  const answer = await request("solution", line);
  if (!answer) return;
  const { moves } = answer;
  const first = positionAfter(line).turn;
  /** @param {number} shown */
  const pick = (shown) => {
    const step = shown < moves.length ? () => pick(shown + 1) : undefined;
    const card = {
      title: words.solution(puzzle),
      text: loss(),
      tone: first,
      line: { moves, first, shown, pick },
      actions: inPlaces({
        again: { label: gettext("From the start"), run: () => pick(0) },
        nudge: { label: gettext("Next move"), run: step, repeats: true },
      }),
    };
    show(line.concat(moves.slice(0, shown)), card, { better: moves[0] });
  };
  pick(1);
}

/**
 * Hold the board while the server answers. After a refusal it is the player's turn again.
 * @param {"move" | "hint" | "solution"} what
 * @param {string[]} line
 * @param {{ move?: string, try?: string }} [fields]
 * @returns {Promise<Answer | null>}
 */
async function request(what, line, fields = {}) {
  const shown = line.concat(fields.move ?? []);
  const card = turnCard(line);
  // The buttons stay where they are, and keep the keyboard's focus, but do nothing.
  const held = { ...card, actions: card.actions?.map((one) => one && { label: one.label }) };
  show(shown, held);
  traffic += 1;
  const answer = await judgeStep(puzzle, progress, { step: what, line, ...fields }, (why) =>
    show(shown, { ...held, ...warning(why) }),
  );
  traffic += 1;
  if ("refused" in answer) {
    show(line, { ...card, ...warning(answer) }, playable(line));
    if (answer.refused === "stale") refreshProgress();
    return null;
  }
  // From here on, a reload is of this puzzle, and not of whichever comes next.
  if (location.pathname !== puzzle.url) history.replaceState(null, "", puzzle.url);
  adopt(answer);
  tellOtherTabs();
  return answer;
}

/** @param {Refusal} refusal */
function warning(refusal) {
  const title = refusal.refused === "unproven" ? gettext("Not proven") : titleOf(refusal);
  return { title, text: refusal.message, tone: "warning" };
}

/** @param {Progress} latest */
function adopt(latest) {
  noteProgress(puzzle.url, latest);
  const isServers = !isOfflinePage && !latest.isWaiting;
  progress = isServers ? latest : withDaysSolvedHere(puzzle, latest, today());
  if (puzzle.day) renderResult(puzzle, progress);
  for (const [name, value] of Object.entries(progress.standing)) {
    const figure = document.querySelector(`[data-standing=${name}]`);
    if (figure) setText(figure, formatNumber(value));
  }
  showThemes(latest.isSolved || latest.isRevealed ? (puzzle.themes ?? latest.themes ?? []) : []);
  setText(find(".terms"), latest.terms);
  // Until then it would only tempt: the analysis board gives the answer away.
  find(".open-analysis").hidden = !latest.isScored || isOfflinePage;
}

/** @param {string[]} themes */
function showThemes(themes) {
  find(".puzzle-themes").hidden = !themes.length;
  for (const link of find(".puzzle-themes").querySelectorAll("a")) {
    link.hidden = !themes.includes(link.dataset.theme ?? "");
  }
}

/** What decides the scene. @param {Progress} of */
const stateOf = ({ line, isScored, isSolved, isRevealed }) =>
  String([line, isScored, isSolved, isRevealed]);

async function refreshProgress() {
  const trafficBefore = traffic;
  /** @type {Progress | null} */
  const told = await fetchJson(`${puzzle.url}progress/`);
  const waiting = waitingProgress(puzzle);
  // An answer is newer, and so is a step that the server has yet to hear of.
  if (traffic !== trafficBefore || traffic % 2 || (told && waiting)) return;
  // With no link, another tab may still have played on.
  const latest = told ?? waiting ?? (puzzle.day && { ...progress, ...notedAttempt(puzzle.url) });
  if (!latest) return;
  const hasMovedOn = stateOf(latest) !== stateOf(progress);
  adopt(latest);
  if (hasMovedOn || isShowingSolved) reopen();
}

onStale(refreshProgress);

/** Keep a daily puzzle's page true as its day ends, and then its last hour. @param {string} day */
function followTheClock(day) {
  const period = () => `${today()} ${stillCounts(day)}`;
  let shown = period();
  onEachMinute(() => {
    renderResult(puzzle, progress);
    if (period() === shown) return;
    shown = period();
    adopt({ ...withDaysSolvedHere(puzzle, progress, today()), terms: "" });
    if (isShowingSolved) reopen();
    refreshProgress();
  });
}

onOutboxResponse(({ name, answer, isStillKept }) => {
  const isLast = name === waitingSteps(puzzle).at(-1)?.name;
  if (!isLast || isStillKept || !("standing" in answer) || traffic % 2) return;
  showOffline(false);
  adopt(answer);
  if (isShowingSolved) reopen();
});

bindDetails();
if (!isReloading) {
  if (location.pathname.endsWith("/daily/")) history.replaceState(null, "", puzzle.url);
  adopt(progress);
  reopen();
  if (puzzle.day) followTheClock(puzzle.day);
}
