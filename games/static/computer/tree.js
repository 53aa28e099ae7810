// The search tree's memory, its proofs, and which move it prefers, as in tree.py and bounds.py of
// games/ai/kernels. A *node* is a move, and is an index into each of the tree's arrays. Its score
// and bounds are for the side that plays it.

import { DRAW, LOSS, MAX_MOVES, WIN } from "./state.js";

export const ROOT = 0;

/** How much a well-searched move is preferred to one with the same score. */
const VISIT_BONUS = 0.015;
/** The net is not asked about the root. This is a doubt of the middle game. */
const ROOT_DOUBT = 0.2;
/** Of two proven draws, the one that took longer to prove is the harder to hold. */
const TOIL_BONUS = 0.0001;
/** The pull of a move that needs no more visits. */
const RETIRED = -1e9;

export class Tree {
  /** How many nodes are in use. */
  size = 1;

  /** @param {number} capacity in nodes */
  constructor(capacity) {
    this.capacity = capacity;
    /** The mean of what was backed up, kept within the bounds. */
    this.score = new Float32Array(capacity);
    /** The net's, in the score that it first gave. */
    this.doubt = new Float32Array(capacity);
    /** Its claim to be explored: a prior that fades with each visit. */
    this.pull = new Float32Array(capacity);
    /** The expansions made at it or below it. */
    this.visits = new Int32Array(capacity);
    /** The replies lie side by side from here. Moves that reach the same position share them. */
    this.firstChild = new Int32Array(capacity);
    /** 0 until it is expanded. */
    this.childCount = new Int8Array(capacity);
    this.move = new Int8Array(capacity);
    /** Bounds on the result with perfect play: LOSS, DRAW or WIN. */
    this.atLeast = new Int8Array(capacity);
    this.atMost = new Int8Array(capacity);
    /** Once proven: the length of the proof's line, this move included. */
    this.plies = new Int8Array(capacity);

    this.score[ROOT] = DRAW / WIN;
    this.doubt[ROOT] = ROOT_DOUBT;
    this.atMost[ROOT] = WIN;
  }

  /** One past a node's last child. @param {number} node */
  endOfChildren(node) {
    return this.firstChild[node] + this.childCount[node];
  }

  /** @param {number} node */
  isProven(node) {
    return this.atLeast[node] === this.atMost[node];
  }

  /** @param {number} node @param {number} result @param {number} plies */
  prove(node, result, plies) {
    this.score[node] = result / WIN;
    this.atLeast[node] = this.atMost[node] = result;
    this.plies[node] = plies;
  }

  /** @param {number} node @param {number} score */
  withinBounds(node, score) {
    return Math.min(Math.max(score, this.atLeast[node] / WIN), this.atMost[node] / WIN);
  }

  /**
   * Take a node's bounds from its replies, and retire proven ones. Returns whether they changed.
   * @param {number} node
   */
  tightenBounds(node) {
    let atLeast = WIN;
    let atMost = WIN;
    for (let child = this.firstChild[node]; child < this.endOfChildren(node); child++) {
      atLeast = Math.min(atLeast, WIN - this.atMost[child]);
      atMost = Math.min(atMost, WIN - this.atLeast[child]);
      if (this.isProven(child)) this.pull[child] = RETIRED;
    }
    const changed = atLeast !== this.atLeast[node] || atMost !== this.atMost[node];
    this.atLeast[node] = atLeast;
    this.atMost[node] = atMost;
    if (this.isProven(node)) this.plies[node] = this.plies[this.#bestChild(node)] + 1;
    return changed;
  }

  /** The reply with the best score. @param {number} node */
  topScorer(node) {
    let top = this.firstChild[node];
    for (let child = top + 1; child < this.endOfChildren(node); child++) {
      if (this.score[child] > this.score[top]) top = child;
    }
    return top;
  }

  /** @param {number} node */
  bestScore(node) {
    return this.score[this.topScorer(node)];
  }

  /**
   * How much a move deserves to be played. Quick wins come first, and quick losses last.
   * @param {number} node @param {number} parent
   */
  merit(node, parent) {
    const { score, visits, plies } = this;
    if (this.atLeast[node] === WIN) return 3 - plies[node] / MAX_MOVES;
    if (this.atMost[node] === LOSS) return plies[node] / MAX_MOVES - 2;
    if (this.isProven(node)) {
      // It is no longer visited, yet is as certain as a score can be.
      const certainty = VISIT_BONUS * Math.log(visits[parent] + 3);
      return score[node] + certainty + TOIL_BONUS * Math.log(visits[node] + 1);
    }
    return score[node] + VISIT_BONUS * Math.log(Math.min(visits[node], visits[parent]) + 2);
  }

  /** @param {number} parent */
  #bestChild(parent) {
    let best = this.firstChild[parent];
    for (let child = best + 1; child < this.endOfChildren(parent); child++) {
      if (this.merit(child, parent) > this.merit(best, parent)) best = child;
    }
    return best;
  }
}
