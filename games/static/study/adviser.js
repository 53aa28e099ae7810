// The client for the computer's analysis of a position.

/** @import { Option } from "./scores.js" */
/** @import { Refusal } from "../base/requests.js" */
import { toast } from "../base/dialog.js";
import { retryDelay } from "../base/requests.js";
import { ASSISTED } from "./messages.js";

/**
 * @typedef {object} Advice
 * @property {Option[]} options the best first
 * @property {string[]} line the first option's
 * @property {string[][]} alternatives the lines of the next options
 * @property {boolean} book it comes from the opening book
 * @property {boolean} assisted
 * @property {boolean} [isLonger] it comes of a longer think
 *
 * @typedef {Advice | Refusal} Answer
 */

/** Longer than the server goes on trying. */
const LONG_THINK_MS = 60_000;

/**
 * Fetches the computer's advice, one position at a time, always for the latest one wanted.
 * @template {{ assisted: boolean }} Told
 */
export class Adviser {
  #send;
  #onAnswer;
  /** @type {Map<string, Told>} */
  #known = new Map();
  /** Those of the known that are to be asked about again. @type {Set<string>} */
  #doubted = new Set();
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
   * @param {(fields: Record<string, string>, timeoutMs?: number) => Promise<Told | Refusal>} send
   * @param {() => void} onAnswer
   */
  constructor(send, onAnswer) {
    this.#send = send;
    this.#onAnswer = onAnswer;
  }

  /** What is known stands, but only until it has been fetched again. */
  distrust() {
    this.#doubted = new Set(this.#known.keys());
  }

  /**
   * What is known now. If it is nothing or a refusal, `onAnswer` is called when there is more.
   * @param {Record<string, string>} position
   */
  about(position) {
    const advice = this.#known.get(JSON.stringify(position));
    this.#wanted = advice && !this.#doubted.has(JSON.stringify(position)) ? null : position;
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
    const answer = await this.#send({ ...position, longer: "on" }, LONG_THINK_MS);
    this.#pondered = null;
    if (!("refused" in answer)) this.#known.set(key, { ...answer, isLonger: true });
    this.#tell(answer);
    return "refused" in answer ? answer : null;
  }

  /** @param {Told | Refusal} answer */
  #tell(answer) {
    if ("assisted" in answer && answer.assisted) toast(ASSISTED);
    this.#onAnswer();
  }

  async #ask() {
    const position = this.#wanted;
    if (this.#asking || !position) return;
    [this.#asking, this.#wanted] = [true, null];
    const answer = await this.#send(position);
    const key = JSON.stringify(position);
    if ("refused" in answer) {
      this.#last = { key, refusal: answer };
      this.#tell(answer);
      await new Promise((resume) => setTimeout(resume, retryDelay(answer)));
    } else {
      this.#last = { key, refusal: null };
      this.#known.set(key, answer);
      this.#doubted.delete(key);
      this.#wanted = null;
      this.#tell(answer);
    }
    this.#asking = false;
    this.#ask();
  }
}
