// Asks for a review, waits on a socket, and asks again only when there may be more to show.

/** @import { Refusal } from "../base/requests.js" */
/** @import { SocketListener } from "../base/socket.js" */
/** @import { Moment } from "./key-moments.js" */
/** @import { Review } from "./review-cards.js" */
import { post, retryDelay, serverProblem } from "../base/requests.js";

/**
 * @typedef {{ ahead: number, done: number }} Place the reviews before it, and its own moves so far
 * @typedef {Place & { moments: Moment[], assisted: boolean }} Early
 * @typedef {Early & { review: Review, faults: Moment[], exercises: number }} Whole
 * @typedef {Place | Early | Whole | Refusal} Progress
 * @typedef {({ type: "waiting" } & Place) | { type: "not-waiting" | "beat" }} News
 */

/** While there is no socket, as on a network that bars them. */
const POLL_MS = 2000;
/** The whole review often follows its key moments this closely, and one request then serves. */
const EARLY_MS = 200;
/** A wait that ends this often with no review is one whose review keeps failing. */
const MOST_ENDINGS = 3;

export class ReviewQueue {
  #url;
  #connect;
  #tell;
  /** @type {{ close(): void } | null} */
  #socket = null;
  #isLinked = false;
  #timer = 0;
  #isAsking = false;
  /** Whether there has been news since the request that is on its way was sent. */
  #isBehind = false;
  #hasMoments = false;
  /** The moves that had been reviewed at the last answer. */
  #done = 0;
  #endings = 0;

  /**
   * @param {string} url
   * @param {(listener: SocketListener<News>) => { close(): void }} connect
   * @param {(progress: Progress) => void} tell
   */
  constructor(url, connect, tell) {
    this.#url = url;
    this.#connect = connect;
    this.#tell = tell;
  }

  async ask() {
    this.#isBehind = this.#isAsking;
    if (this.#isAsking) return;
    clearTimeout(this.#timer);
    this.#isAsking = true;
    /** @type {Progress} */
    const heard = await post(this.#url);
    this.#isAsking = false;
    const isBegunAgain = "done" in heard && !("review" in heard) && !heard.ahead;
    const answer = isBegunAgain && this.#endings >= MOST_ENDINGS ? serverProblem() : heard;
    this.#tell(answer);
    if ("review" in answer) return this.#hangUp();
    if ("refused" in answer) {
      this.#hangUp();
      return this.#askIn(retryDelay(answer));
    }
    this.#done = answer.done;
    this.#hasMoments ||= "moments" in answer;
    if (this.#isBehind && !(this.#hasMoments && this.#socket)) return void this.ask();
    this.#socket ??= this.#connect({
      message: (news) => this.#hear(news),
      state: (state) => this.#follow(state === "open"),
    });
    this.#follow(this.#isLinked);
  }

  /** @param {News} news */
  #hear(news) {
    if (news.type === "not-waiting") {
      this.#endings += 1;
      this.#hangUp();
      this.ask();
    } else if (news.type === "waiting") {
      this.#tell(news);
      setTimeout(() => {
        if (this.#isLinked && news.done > this.#done && !this.#hasMoments) this.ask();
      }, EARLY_MS);
    }
  }

  /** @param {boolean} isLinked */
  #follow(isLinked) {
    this.#isLinked = isLinked;
    if (isLinked) clearTimeout(this.#timer);
    else this.#askIn(POLL_MS);
  }

  /** @param {number} ms */
  #askIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.ask(), ms);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#socket?.close();
    [this.#socket, this.#isLinked] = [null, false];
  }
}
