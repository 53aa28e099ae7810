// Best-first search: descend by PUCT, score all of a leaf's moves, and back up the best. It follows
// games/ai/kernels/puct.py, but serves one position only, and stops rather than prune a full tree.

import { Expander, PRIOR_VISITS } from "./expander.js";
import { LOSS, MAX_MOVES, State, WIN } from "./state.js";
import { ROOT, Tree } from "./tree.js";

/** @import { Evaluator } from "./evaluator.js" */

/**
 * @typedef {object} ScoredMove
 * @property {number} move
 * @property {number} merit what moves are ranked by
 * @property {boolean} proven whether its result with perfect play is known
 */

const EXPLORATION = 0.21;
const EXPLORATION_PER_DOUBT = 1.65;
const DECIDED_DAMPING = 0.8; // the share of exploration that a sure win or loss goes without
const RECENCY = 2; // a new score counts this many times as much as in a plain mean
const FIRST_SCORE_VISITS = 5.3; // slows the mean's first steps away from the net's own score
const LEAST_DOUBT = 0.02; // added to two doubts that are compared
const WINNERS_CURSE = 0.15; // the best of several guesses is too high by this much of its doubt
const INERTIA = 0.1; // the share of a node's mean in the score that it passes up
const FORGIVENESS = 0.83; // the share of a move's regret that its parent is spared

const MAX_NODES = 1_000_000; // of 25 bytes each
const NO_NODE = -1;
const NO_URGENCY = -1;

export class Search {
  /** How many leaves have been expanded. */
  expansions = 0;

  #limit;
  #tree;
  #expander;
  #rootState;
  #leafState = new State();
  /** [ply]: the nodes from the root to the leaf */
  #path = new Int32Array(MAX_MOVES + 1).fill(ROOT);
  /** [ply]: how far that node's score lay below its best sibling's */
  #regrets = new Float32Array(MAX_MOVES + 1);

  /** @param {State} state @param {Evaluator} evaluator @param {number} limit in expansions */
  constructor(state, evaluator, limit) {
    this.#limit = limit;
    this.#tree = new Tree(Math.min(1 + limit * MAX_MOVES, MAX_NODES));
    this.#expander = new Expander(this.#tree, evaluator);
    this.#rootState = state;
  }

  /**
   * Expand up to this many more leaves. Returns false once the search is over: it has reached its
   * limit, filled its tree, or proven every move.
   * @param {number} expansions
   */
  grow(expansions) {
    const tree = this.#tree;
    const goal = Math.min(this.expansions + expansions, this.#limit);
    for (; this.expansions < goal; this.expansions++) {
      if (tree.size + MAX_MOVES > tree.capacity) return false;
      const depth = this.#descend();
      const leaf = this.#path[depth];
      // Then another order of moves has settled this line, and its bounds are out of date.
      const isDeadEnd = tree.childCount[leaf] > 0;
      if (!isDeadEnd) this.#expander.expand(leaf, this.#leafState);
      else if (leaf === ROOT && tree.isProven(ROOT)) return false;
      this.#backUp(depth, isDeadEnd);
    }
    return this.expansions < this.#limit;
  }

  /** The mover's expected score, once a leaf has been expanded. */
  get score() {
    return this.#tree.bestScore(ROOT);
  }

  /** Every legal move, once a leaf has been expanded. @returns {ScoredMove[]} */
  scoredMoves() {
    const tree = this.#tree;
    return Array.from({ length: tree.childCount[ROOT] }, (_, i) => {
      const node = tree.firstChild[ROOT] + i;
      return { move: tree.move[node], merit: tree.merit(node, ROOT), proven: tree.isProven(node) };
    });
  }

  /** Fill in the path to the most urgent leaf, and its position. Returns its depth. */
  #descend() {
    const tree = this.#tree;
    const state = this.#leafState.copy(this.#rootState);
    // Alpha-beta's window: what the mover, and the other side, can already be sure of.
    let assured = LOSS;
    let otherAssured = LOSS;
    for (let depth = 0; ; depth++) {
      const node = this.#path[depth];
      if (!tree.isProven(node)) assured = Math.max(assured, WIN - tree.atMost[node]);
      // A side that has only a draw to play for needs just one way to it, so it does not explore.
      const choice = this.#mostUrgent(node, assured, otherAssured === LOSS);
      if (choice === NO_NODE) return depth;
      this.#path[depth + 1] = choice;
      this.#regrets[depth + 1] = tree.bestScore(node) - tree.score[choice];
      state.play(tree.move[choice]);
      [assured, otherAssured] = [otherAssured, assured];
    }
  }

  /**
   * The reply to visit next, of those that could beat the assured result, or else NO_NODE.
   * @param {number} node @param {number} assured @param {boolean} explores
   */
  #mostUrgent(node, assured, explores) {
    const { score, doubt, pull, visits, atMost, firstChild } = this.#tree;
    const lead = 2 * score[node] - 1;
    const exploration = explores ? EXPLORATION + EXPLORATION_PER_DOUBT * doubt[node] : 0;
    const openness = 1 - DECIDED_DAMPING * lead * lead;
    const curiosity = exploration * openness * Math.sqrt(visits[node] + 2);
    const end = this.#tree.endOfChildren(node);
    let choice = NO_NODE;
    let topUrgency = NO_URGENCY;
    for (let child = firstChild[node]; child < end; child++) {
      const urgency = score[child] + curiosity * pull[child];
      if (urgency > topUrgency && atMost[child] > assured) {
        choice = child;
        topUrgency = urgency;
      }
    }
    return choice;
  }

  /**
   * Carry the score of the leaf's best reply, and any tighter bounds, up to the root.
   * @param {number} leafDepth @param {boolean} renewAllBounds
   */
  #backUp(leafDepth, renewAllBounds) {
    const tree = this.#tree;
    const reply = tree.topScorer(this.#path[leafDepth]);
    const doubt = tree.doubt[reply] + LEAST_DOUBT;
    let score = tree.score[reply] - WINNERS_CURSE * tree.doubt[reply];
    let boundsChanged = true;
    for (let depth = leafDepth; depth >= 0; depth--) {
      const node = this.#path[depth];
      const visits = ++tree.visits[node];
      tree.pull[node] *= 1 - 1 / (visits + PRIOR_VISITS);
      if (boundsChanged || renewAllBounds) boundsChanged = tree.tightenBounds(node);
      score = tree.withinBounds(node, 1 - score);
      // A score counts for more if the net was surer of it than of this node's.
      const ownDoubt = tree.doubt[node] + LEAST_DOUBT;
      const trust = (2 * ownDoubt) / (ownDoubt + doubt);
      const step = ((RECENCY * trust) / (visits + FIRST_SCORE_VISITS)) * (score - tree.score[node]);
      tree.score[node] = tree.withinBounds(node, tree.score[node] + step);
      // The parent is hardly to blame for a move that was tried only to explore it.
      score += INERTIA * (tree.score[node] - score) + FORGIVENESS * this.#regrets[depth];
    }
  }
}
