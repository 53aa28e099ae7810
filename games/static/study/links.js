// Writes the analysis board's address, which games/study/analysis/links.py reads.
// Chat programs drop punctuation from the end of a link, and cut a long one. So it ends in a letter
// or a digit, and `lines` comes before `moves`, which is then all that a small cut can take.

/** @import { Variations } from "./variations.js" */

const END = "end";

/**
 * @param {{ variant: string, start: string | null, linkRoom: number }} board
 * @param {Variations} variations
 * @returns {{ query: URLSearchParams, leftOut: number }} with how many lines found no room
 */
export function linkTo({ variant, start, linkRoom }, variations) {
  const { all, chosen, current, ply } = variations;
  const written = all.map((line, index) => {
    if (index === 0) return line.join("");
    const branch = variations.branchOf(index);
    return `${variations.parentOf(index) + 1}at${branch}${line.slice(branch).join("")}`;
  });
  const lines = () => [...written, END].join("-");
  while (written.length > 1 && lines().length > linkRoom) written.pop();

  const query = new URLSearchParams({ variant });
  if (start) query.set("fen", start);
  if (all.length > 1) query.set("lines", lines());
  if (current.length) query.set("moves", current.join(" "));
  if (ply < current.length || (start && !current.length)) query.set("ply", String(ply));
  // The line on show is in `moves`, even if `lines` has no room for it.
  return { query, leftOut: all.length - written.length - Number(chosen >= written.length) };
}
