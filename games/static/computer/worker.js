// The computer's own thread. Only computer.js talks to it.

import { chooseMove, load, scorePosition } from "./player.js";
import { judge } from "./puzzle-judge.js";

/** @import { Position, Variant } from "../board/rules.js" */
/** @import { Strength } from "./levels.js" */
/** @import { Step } from "./puzzle-judge.js" */

/**
 * @typedef {{ type: "load", variant: Variant }
 *   | { type: "move", position: Position, level: Strength }
 *   | { type: "score", position: Position }
 *   | { type: "puzzle", step: Step, position: Position, move?: string }} Question
 * @typedef {(Question | { type: "cancel" }) & { id: number }} Message
 * @typedef {{ id: number, value: unknown } | { id: number, error: string }} Answer
 */

/** @type {Map<number, AbortController>} by the question's id */
const underWay = new Map();

addEventListener("message", async (/** @type {MessageEvent<Message>} */ { data: message }) => {
  const { id } = message;
  if (message.type === "cancel") {
    underWay.get(id)?.abort();
    return;
  }
  const cancellation = new AbortController();
  underWay.set(id, cancellation);
  try {
    postMessage({ id, value: await answer(message, cancellation.signal) });
  } catch (error) {
    postMessage({ id, error: String(error) });
  } finally {
    underWay.delete(id);
  }
});

/** @param {Question} question @param {AbortSignal} signal */
async function answer(question, signal) {
  if (question.type === "move") return chooseMove(question.position, question.level, signal);
  if (question.type === "score") return scorePosition(question.position);
  if (question.type === "puzzle") return judge(question.step, question.position, question.move);
  await load(question.variant);
  return null;
}
