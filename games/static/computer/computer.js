// The page's handle on the computer, which runs in a worker.

/** @import { Position, Variant } from "../board/rules.js" */
/** @import { Strength } from "./levels.js" */
/** @import { Step, Verdict } from "./puzzle-judge.js" */
/** @import { Answer, Question } from "./worker.js" */

/**
 * The computer player on this device, for a page to ask. It thinks in a worker, and nothing is
 * fetched before the first question.
 *
 * A question rejects with its signal's reason if that aborts. It rejects with an Error, which is
 * not worded for players, if the game is over, the level is unknown, or a file cannot be fetched.
 * The next question then fetches the file again.
 */
export class Computer {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Map<number, (answer: Answer) => void>} by the question's id */
  #awaited = new Map();
  #lastId = 0;

  /**
   * Fetch all that a variant needs, so that this object can play it with no connection.
   * @param {Variant} variant @param {AbortSignal} [signal]
   */
  async load(variant, signal) {
    await this.#ask({ type: "load", variant }, signal);
  }

  /**
   * An opponent's move, such as "e5". A hint is the strongest level's, as on the server.
   * @param {Position} position @param {Strength} level @param {AbortSignal} [signal]
   * @returns {Promise<string>}
   */
  move(position, level, signal) {
    return this.#ask({ type: "move", position, level }, signal);
  }

  /**
   * The mover's expected score, from 0 to 1.
   * @param {Position} position @param {AbortSignal} [signal]
   * @returns {Promise<number>}
   */
  score(position, signal) {
    return this.#ask({ type: "score", position }, signal);
  }

  /**
   * What the server would answer at a step of a puzzle. It needs no net.
   * @param {Step} step @param {Position} position @param {string} [move]
   * @returns {Promise<Verdict | null>} null if it is too hard to prove
   */
  solve(step, position, move) {
    return this.#ask({ type: "puzzle", step, position, move });
  }

  /** @param {Question} question @param {AbortSignal} [signal] @returns {Promise<any>} */
  #ask(question, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const id = ++this.#lastId;
      this.#worker ??= this.#startWorker();
      this.#worker.postMessage({ ...question, id });
      const cancel = () => {
        this.#awaited.delete(id);
        this.#worker?.postMessage({ type: "cancel", id });
        reject(signal?.reason);
      };
      signal?.addEventListener("abort", cancel, { once: true });
      this.#awaited.set(id, (answer) => {
        this.#awaited.delete(id);
        signal?.removeEventListener("abort", cancel);
        if ("error" in answer) reject(new Error(answer.error));
        else resolve(answer.value);
      });
    });
  }

  #startWorker() {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }) => this.#awaited.get(data.id)?.(data));
    worker.addEventListener("error", () => {
      worker.terminate();
      this.#worker = null;
      for (const [id, settle] of this.#awaited) settle({ id, error: "the worker could not run" });
    });
    return worker;
  }
}
