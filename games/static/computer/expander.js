// Giving a leaf its children, each with a first score and a prior, as in
// games/ai/kernels/expand.py.

import { boardOfMove, DRAW, LOSS, State, UNDECIDED, WIN } from "./state.js";

/** @import { Evaluator } from "./evaluator.js" */
/** @import { Tree } from "./tree.js" */

// A move that scores this far below the best gets a sixteenth of its prior.
const PRIOR_WIDTH = 0.28;
const PRIOR_WIDTH_PER_DOUBT = 1.6;
export const PRIOR_VISITS = 6; // a move's pull has halved after this many visits

export class Expander {
  #tree;
  #evaluator;
  /** @type {Map<string, number>} for each position's key, the node that first expanded it */
  #expanded = new Map();
  /** The position after the child that is being scored. */
  #after = new State();

  /** @param {Tree} tree @param {Evaluator} evaluator */
  constructor(tree, evaluator) {
    this.#tree = tree;
    this.#evaluator = evaluator;
  }

  /**
   * The children are new, or are shared with the same position elsewhere in the tree.
   * @param {number} leaf @param {State} state the position after the leaf's move
   */
  expand(leaf, state) {
    const tree = this.#tree;
    const key = state.key();
    const twin = this.#expanded.get(key);
    if (twin !== undefined) {
      tree.firstChild[leaf] = tree.firstChild[twin];
      tree.childCount[leaf] = tree.childCount[twin];
      return;
    }
    this.#expanded.set(key, leaf);
    const moves = state.legalMoves();
    tree.firstChild[leaf] = tree.size;
    tree.childCount[leaf] = moves.length;
    for (const move of moves) this.#addChild(state, move);
    this.#shareOutPull(leaf);
  }

  /** @param {State} state @param {number} move */
  #addChild(state, move) {
    const tree = this.#tree;
    const child = tree.size++;
    const after = this.#after.copy(state).play(move);
    tree.move[child] = move;
    if (after.result !== UNDECIDED) {
      tree.prove(child, after.result, 1);
    } else if (after.canMakeLine()) {
      tree.prove(child, LOSS, 2);
    } else {
      const drawsAtBest = !after.mostBoards && after.canEndAllHope();
      tree.atLeast[child] = WIN - after.bestPossible(after.turn);
      tree.atMost[child] = drawsAtBest ? DRAW : after.bestPossible(state.turn);
      const score = 1 - this.#evaluator.evaluate(after, boardOfMove(move));
      tree.score[child] = tree.withinBounds(child, score);
      tree.doubt[child] = this.#evaluator.doubt;
    }
  }

  /**
   * The priors are a softmax of the scores, with a fourth power in place of the exponential.
   * @param {number} parent
   */
  #shareOutPull(parent) {
    const { score, doubt, pull, firstChild } = this.#tree;
    const end = this.#tree.endOfChildren(parent);
    const best = this.#tree.bestScore(parent);
    let total = 0;
    for (let child = firstChild[parent]; child < end; child++) {
      const width = PRIOR_WIDTH + PRIOR_WIDTH_PER_DOUBT * doubt[child];
      const nearness = width / (width + best - score[child]);
      pull[child] = nearness * nearness * nearness * nearness;
      total += pull[child];
    }
    for (let child = firstChild[parent]; child < end; child++) pull[child] /= total * PRIOR_VISITS;
  }
}
