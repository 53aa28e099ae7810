// The client for the computer's analysis of a position.

/** @import { Option } from "./scores.js" */
/** @import { Refusal } from "../base/requests.js" */
import { post, retryDelay } from "../base/requests.js";

/**
 * @typedef {object} Advice
 * @property {Option[]} options the best first
 * @property {string[]} line the first option's
 * @property {string[][]} alternatives the lines of the next options
 * @property {boolean} assisted
 * @property {boolean} [isLonger] it comes of a longer think
 *
 * @typedef {Advice | Refusal} Answer
 */

/** Longer than the server goes on trying. */
const LONG_THINK_MS = 60_000;

/** Fetches the computer's advice, one position at a time, always for the latest one wanted. */
export class Adviser {
  #url;
  #onAnswer;
  /** @type {Map<string, Advice>} */
  #known = new Map();
  /** @type {Record<string, string> | null} */
  #wanted = null;
  /**
   * The last request. Its refusal stands until it is time to ask again.
   * @type {{ key: string, refusal: Refusal | null }}
   */
  #last = { key: "", refusal: null };
  #asking = false;
  /** The position of the longer think that is under way. @type {string | null} */
  #pondered = null;

  /**
   * @param {string} url
   * @param {(answer: Answer) => void} onAnswer
   */
  constructor(url, onAnswer) {
    this.#url = url;
    this.#onAnswer = onAnswer;
  }

  /**
   * What is known now. If it is nothing or a refusal, `onAnswer` is called when there is more.
   * @param {Record<string, string>} position
   */
  about(position) {
    const advice = this.#known.get(JSON.stringify(position));
    this.#wanted = advice ? null : position;
    this.#ask();
    const { refusal, key } = this.#last;
    // Other refusals would hold for any position.
    const isElsewhere = refusal?.refused === "live-position" && key !== JSON.stringify(position);
    return advice ?? (isElsewhere ? null : refusal);
  }

  /** @param {Record<string, string>} [position] any, if left out */
  isThinkingLonger(position) {
    return position ? this.#pondered === JSON.stringify(position) : this.#pondered !== null;
  }

  /**
   * What is known stands until the answer comes, and other positions can be asked about meanwhile.
   * @param {Record<string, string>} position
   * @returns {Promise<Refusal | null>}
   */
  async thinkLonger(position) {
    const key = JSON.stringify(position);
    this.#pondered = key;
    const fields = { ...position, longer: "on" };
    /** @type {Answer} */
    const answer = await post(this.#url, fields, { timeoutMs: LONG_THINK_MS });
    this.#pondered = null;
    if (!("refused" in answer)) this.#known.set(key, { ...answer, isLonger: true });
    this.#onAnswer(answer);
    return "refused" in answer ? answer : null;
  }

  async #ask() {
    const position = this.#wanted;
    if (this.#asking || !position) return;
    [this.#asking, this.#wanted] = [true, null];
    /** @type {Answer} */
    const answer = await post(this.#url, position);
    const key = JSON.stringify(position);
    if ("refused" in answer) {
      this.#last = { key, refusal: answer };
      this.#onAnswer(answer);
      await new Promise((resume) => setTimeout(resume, retryDelay(answer)));
    } else {
      this.#last = { key, refusal: null };
      this.#known.set(key, answer);
      this.#wanted = null;
      this.#onAnswer(answer);
    }
    this.#asking = false;
    this.#ask();
  }
}
