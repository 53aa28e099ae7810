// The analysis board. The address always holds its lines, and the place in them.

import { toast } from "../base/dialog.js";
import { element, find, pageData, setAttribute, setText } from "../base/dom.js";
import { gettext, ngettext, pgettext } from "../base/i18n.js";
import { post, titleOf } from "../base/requests.js";
/** @import { Position } from "../board/rules.js" */
/** @import { Advice, Answer } from "./adviser.js" */
/** @import { Action } from "./action-button.js" */
/** @import { Card } from "./verdict-card.js" */
import { Board } from "../board/board.js";
import { viewOf } from "../board/board-view.js";
import { MoveList } from "../board/move-list.js";
import { replay } from "../board/rules.js";
import { toPlay, whyNot, whyOver } from "../board/words.js";
import { ActionButton } from "./action-button.js";
import { Adviser } from "./adviser.js";
import { BestLines } from "./best-lines.js";
import { fenOf } from "./draft.js";
import { linkTo } from "./links.js";
import { bindCopyLink, whyNotNow } from "./messages.js";
import { offerToPlayOn } from "./play-on.js";
import { openBoard } from "./saved-boards.js";
import { cellScores, numbered, standing } from "./scores.js";
import { SetUp } from "./set-up.js";
import { VerdictCard } from "./verdict-card.js";

// Translators: Said of a move in the list, where another line of play branches off.
const FORK = { symbol: "+", meaning: gettext("has a variation") };

const link = pageData("page-data");
const { variant, start } = link;
const first = replay(variant, [], start).turn;
let { variations, keep } = openBoard(link, new URLSearchParams(location.search), history.state);
const setUp = new SetUp(() => {
  render();
  history.replaceState(entry(), "");
});
const board = new Board(find(".board-frame"), {
  move: (move) => (setUp.setting ? setUp.tap(move) : change(() => variations.play(move))),
  wrongCell: (move) => toast(whyNot(replay(variant, variations.played, start), move) ?? ""),
  preview: () => {},
});
const moveList = new MoveList(find(".study"), (ply) => {
  if (!setUp.setting) change(() => variations.seek(ply));
});
const card = new VerdictCard();
const bestLines = new BestLines((moves) =>
  change(() => {
    for (const move of moves) variations.play(move);
  }),
);
/** @type {Adviser<Advice>} */
const adviser = new Adviser(
  (fields, timeoutMs) => post(find(".study").dataset.url ?? "", fields, { timeoutMs }),
  render,
);
const removeButton = new ActionButton(find(".remove-variation"));

/** @param {string[]} line @returns {Record<string, string>} */
function fieldsOf(line) {
  return { variant, ...(start && { fen: start }), moves: line.join(" ") };
}

/** @param {() => void} edit */
function change(edit) {
  edit();
  render();
  writeAddress();
}

/** What this entry of the tab's history holds. A position half set up outlives a reload in it. */
function entry() {
  return { ...keep(), setting: setUp.setting };
}

/** @returns {number} how many variations it has no room for */
function writeAddress() {
  const { query, leftOut } = linkTo(link, variations);
  history.replaceState(entry(), "", `?${query}`);
  return leftOut;
}

function render() {
  const draft = setUp.render();
  if (draft) {
    board.render(draft);
    return;
  }
  const { played, current, ply } = variations;
  const position = replay(variant, played, start);
  const answer = position.outcome ? null : adviser.about(fieldsOf(played));
  const advice = answer && "options" in answer ? answer : null;
  board.render(
    viewOf(position, {
      mayMove: true,
      lastMove: played.at(-1),
      result: position.outcome?.result,
      scores: cellScores(advice?.options ?? []),
    }),
  );
  const marks = current.map((_, index) => (variations.forksAt(index) ? FORK : null));
  moveList.render(current, ply, { first, marks });
  card.render(verdictOn(position, answer));
  bestLines.render(advice, position.turn, longerThink(advice, fieldsOf(played)));
  renderVariations();
  offerToPlayOn(position, played);
}

/** @param {Position} position @param {Answer | null} answer @returns {Card} */
function verdictOn(position, answer) {
  if (position.outcome) {
    const { result } = position.outcome;
    const title =
      result === "draw"
        ? pgettext("result", "Draw")
        : gettext("%(side)s wins", { side: result.toUpperCase() });
    const text = [whyOver(position), gettext("Step back to try something else.")].join(" ");
    return { title, text, tone: result };
  }
  const title = toPlay(position);
  if (!answer) return { title, text: gettext("Thinking…"), tone: position.turn };
  if ("refused" in answer) return { title: titleOf(answer), text: answer.message, tone: "warning" };
  return { title, text: standing(answer.options[0], position.turn), tone: position.turn };
}

/**
 * @param {Advice | null} advice
 * @param {Record<string, string>} fields
 * @returns {Action | undefined} nothing if it has been done, or could add nothing
 */
function longerThink(advice, fields) {
  if (!advice || advice.isLonger || advice.book) return undefined;
  if (advice.options.every(({ proof }) => proof)) return undefined;
  if (adviser.isThinkingLonger(fields)) return { label: gettext("Thinking…") };
  const run = async () => {
    const thinking = adviser.thinkLonger(fields);
    render();
    const refusal = await thinking;
    if (refusal) toast(whyNotNow(refusal));
  };
  return { label: gettext("Think longer"), run: adviser.isThinkingLonger() ? undefined : run };
}

function renderVariations() {
  const list = find(".variation-list");
  while (list.children.length > variations.all.length) list.lastElementChild?.remove();
  for (const [index, line] of variations.all.entries()) {
    const chip = list.children[index] ?? list.appendChild(newChip(index));
    const branch = index && variations.branchOf(index);
    // Translators: The first line of play, from which the variations branch off.
    setText(chip, index ? numbered(line[branch], branch, first) : gettext("Main line"));
    setAttribute(chip, "aria-pressed", String(index === variations.chosen));
  }
  list.hidden = variations.all.length === 1;
  find(".no-variations").hidden = !list.hidden;
  const run = () => change(() => variations.removeCurrent());
  const removal = { label: gettext("Delete this variation"), run };
  removeButton.render(variations.chosen ? removal : undefined, String(variations.all.length));
}

/** @param {number} index */
function newChip(index) {
  const chip = element("button", { type: "button", class: "chip" });
  chip.addEventListener("click", () => change(() => variations.choose(index)));
  return chip;
}

// Back or Forward. A later page may have added to this board.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  const shown = { ...link, moves: variations.current, ply: variations.ply };
  ({ variations, keep } = openBoard(shown, new URLSearchParams(location.search), history.state));
  render();
});
// A link within the page makes an entry whose address would fall behind the board.
addEventListener("popstate", () => history.state && writeAddress());
find(".open-set-up").addEventListener("click", () =>
  setUp.open({ variant, fen: fenOf(replay(variant, variations.played, start)) }),
);
bindCopyLink(() => {
  const leftOut = writeAddress();
  if (!leftOut) return null;
  return ngettext(
    "It has no room for %(count)s of your variations.",
    "It has no room for %(count)s of your variations.",
    leftOut,
  );
});
// An address whose position was refused opens with that position ready to be mended.
const refused = link.draft && { variant, fen: link.draft };
setUp.show(history.state ? (history.state.setting ?? null) : refused);
