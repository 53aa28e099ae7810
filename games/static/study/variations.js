// The lines of an analysis board, and the place in them.

/**
 * The lines of play on the analysis board, and a place in one of them.
 * A move that leaves every known line starts a new one, so nothing is ever overwritten.
 */
export class Variations {
  /**
   * @param {string[][]} all the main line first
   * @param {number} chosen
   * @param {number} ply
   */
  constructor(all, chosen, ply) {
    this.all = all;
    this.chosen = chosen;
    this.ply = ply;
  }

  get current() {
    return this.all[this.chosen];
  }

  /** The moves that lead to the position on the board. */
  get played() {
    return this.current.slice(0, this.ply);
  }

  /** @param {number} ply */
  seek(ply) {
    this.ply = ply;
  }

  /** @param {string} move */
  play(move) {
    const path = [...this.played, move];
    /** @param {string[]} line */
    const follows = (line) => shared(line, path) === path.length;
    if (this.ply === this.current.length) this.all[this.chosen] = path;
    if (!this.all.some(follows)) this.all.push(path);
    if (!follows(this.current)) this.chosen = this.all.findIndex(follows);
    this.ply += 1;
  }

  /** Go to the end of these moves, in whichever line has them. @param {string[]} moves */
  open(moves) {
    const same = this.all.findIndex((line) => String(line) === String(moves));
    if (same >= 0) this.chosen = same;
    this.ply = 0;
    for (const move of moves) this.play(move);
  }

  /** Go to the move at which a line becomes its own. @param {number} index */
  choose(index) {
    const parting = index ? this.branchOf(index) : shared(this.all[0], this.current);
    this.chosen = index;
    this.ply = Math.min(parting + 1, this.current.length);
  }

  removeCurrent() {
    const [removed] = this.all.splice(this.chosen, 1);
    const kept = this.all.map((line) => shared(line, removed));
    this.ply = Math.max(...kept);
    this.chosen = kept.indexOf(this.ply);
  }

  /** The index of a variation's first move that no earlier line has. @param {number} index */
  branchOf(index) {
    return Math.max(...this.all.slice(0, index).map((line) => shared(line, this.all[index])));
  }

  /** The first line that has all of a variation's earlier moves. @param {number} index */
  parentOf(index) {
    const branch = this.branchOf(index);
    return this.all.findIndex((line) => shared(line, this.all[index]) === branch);
  }

  /** Whether another line has a different move here. @param {number} index */
  forksAt(index) {
    return this.all.some((line) => line.length > index && shared(line, this.current) === index);
  }
}

/** How many moves two lines begin with in common. @param {string[]} a @param {string[]} b */
export function shared(a, b) {
  const parting = a.findIndex((move, index) => move !== b[index]);
  return parting < 0 ? a.length : parting;
}
