// Who judges a step of a puzzle: the server if it answers, and otherwise this device. Then the step
// waits in the outbox, and the server judges it again before it counts.

import { gettext } from "../base/i18n.js";
import { isOfflinePage, showOffline } from "../base/offline.js";
/** @import { Answer, Progress, PuzzleData } from "./puzzle.js" */
/** @import { Refusal } from "../base/requests.js" */
/** @import { Step } from "../computer/puzzle-judge.js" */
import { flushOutbox } from "../base/outbox-sender.js";
import { outbox, randomId } from "../base/player-store.js";
import { post, retryDelay } from "../base/requests.js";
import { replay } from "../board/rules.js";
import { Computer } from "../computer/computer.js";
import { stillCounts } from "./midnight.js";
import { minutesAhead } from "./time-zone.js";

/** @typedef {{ step: Step, line: string[], move?: string, try?: string }} Asked */

const UNREACHABLE = ["offline", "failed"];
const PASSING = [...UNREACHABLE, "busy", "limit"];
const PATIENCE_MS = 5000;

const computer = new Computer();

/** The steps of a puzzle that the server has yet to hear of. @param {PuzzleData} puzzle */
export const waitingSteps = ({ url }) => outbox.all(`puzzle ${url}`);

/** Its progress after those steps, which any tab may have taken. @param {PuzzleData} puzzle @returns {Progress | undefined} */
export const waitingProgress = (puzzle) => waitingSteps(puzzle).at(-1)?.content.note;

/** Whether these right moves are the whole solution. @param {PuzzleData} puzzle @param {string[]} line */
export function solves({ task, variant, history, start }, line) {
  if (task === "save" || task === "improve") return line.length > 0;
  return Boolean(replay(variant, [...history, ...line], start).outcome);
}

/**
 * Ask until there is an answer, or a refusal that waiting will not cure.
 * @param {PuzzleData} puzzle
 * @param {Progress} progress
 * @param {Asked} asked
 * @param {(refusal: Refusal) => void} onWait
 * @returns {Promise<Answer | Refusal>}
 */
export async function judgeStep(puzzle, progress, { step, line, ...more }, onWait) {
  const [url, fields] = [`${puzzle.url}${step}/`, { line: line.join(" "), ...more }];
  // Only the server knows whether fair play allows help on a position from the player's own game.
  const options = puzzle.source === "own" ? null : { timeoutMs: PATIENCE_MS };

  async function askDevice() {
    const before = waitingProgress(puzzle) ?? progress;
    const answer = options && (await verdictHere(puzzle, before, { step, line, ...more }));
    if (!answer || "refused" in answer) return answer;
    const name = `puzzle ${puzzle.url} ${randomId()}`;
    const kept = {
      ...fields,
      utc_offset: String(minutesAhead()),
      ...(!before.isRevealed && { unseen: "1" }),
    };
    await outbox.keep(name, { url, fields: kept, queue: puzzle.url, isLate: true, note: answer });
    flushOutbox();
    if (!outbox.isOnlyInThisPage(name)) return answer;
    const terms = gettext(
      "This browser cannot keep your try. It is lost if you leave while offline.",
    );
    return { ...answer, terms };
  }

  const answeredHere = (isOfflinePage || waitingSteps(puzzle).length) && (await askDevice());
  if (answeredHere) return answeredHere;
  for (;;) {
    /** @type {Answer | Refusal} */
    const answer = await post(url, fields, options ?? {});
    const isUnreachable = "refused" in answer && UNREACHABLE.includes(answer.refused);
    showOffline(isUnreachable);
    if (!("refused" in answer && PASSING.includes(answer.refused))) return answer;
    const instead = isUnreachable && (await askDevice());
    if (instead) return instead;
    onWait(answer);
    await new Promise((resolve) => setTimeout(resolve, retryDelay(answer)));
  }
}

/**
 * @param {PuzzleData} puzzle
 * @param {Progress} progress
 * @param {Asked} asked
 * @returns {Promise<Answer | Refusal | null>} null if the solver is not on this device
 */
async function verdictHere(puzzle, progress, asked) {
  const { step, line, move } = asked;
  const position = replay(puzzle.variant, [...puzzle.history, ...line], puzzle.start);
  const verdict = await computer.solve(step, position, move).catch(() => undefined);
  if (verdict === undefined) return null;
  if (!verdict) {
    const message = gettext(
      "The computer cannot prove a win that way, nor rule it out. Try another move.",
    );
    return { refused: "unproven", message };
  }
  const reached = move && verdict.isRight ? [...line, move, ...verdict.moves] : progress.line;
  const isSolved = progress.isSolved || solves(puzzle, reached);
  const isRevealed = progress.isRevealed || step === "solution";
  return {
    ...progress,
    isRight: undefined, // that of the step before
    ...verdict,
    ...(puzzle.day && dailyResult(puzzle.day, progress, asked, verdict.isRight, isSolved)),
    line: reached,
    isSolved,
    isRevealed,
    isScored: progress.isScored || isSolved || isRevealed || verdict.isRight === false,
    isWaiting: true,
    terms: gettext("Your try is kept on this device, and is scored when the link returns."),
  };
}

/**
 * What a step does to a daily puzzle's result, as `games/training/puzzles/actions.py` will find.
 * @param {string} day
 * @param {Progress} before
 * @param {Asked} asked
 * @param {boolean | undefined} isRight
 * @param {boolean} isSolved
 * @returns {Partial<Progress>}
 */
function dailyResult(day, before, { step, line, try: id = "" }, isRight, isSolved) {
  const { misses, hints } = before;
  if (before.isSolved) return {};
  if (isSolved) return before.isRevealed ? {} : { inCalendar: true, inStreak: stillCounts(day) };
  if (step === "hint") return { hints: hints && [...new Set([...hints, line.length])] };
  return isRight === false ? { misses: misses && [...misses, id] } : {};
}
