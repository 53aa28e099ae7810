// Sharing a win.

/** @import { GameController, Snapshot } from "./game-controller.js" */
import { copyText } from "../base/clipboard.js";
import { toast } from "../base/dialog.js";
import { element } from "../base/dom.js";
import { gettext, ngettext } from "../base/i18n.js";
import { outbox } from "../base/player-store.js";
import { replay } from "../board/rules.js";
import { ownMoves } from "./game-controller.js";
import { opponentOf } from "./names.js";

/** @type {Record<string, string>} */
const SQUARES = { x: "❌", o: "⭕" };

/** A sentence, the nine boards and a link. It has no name or rating. @param {GameController} controller */
export function shareWin({ game, seats }) {
  const { boards } = replay(game.variant, game.moves, game.start);
  const squares = [...boards].map((board) => SQUARES[board] ?? "⬛");
  const rows = [0, 3, 6].map((first) => squares.slice(first, first + 3).join(""));
  // A link to a game that the server lacks would not open.
  const link = location.origin + (outbox.find(`game ${game.id}`) ? "/" : `/play/${game.id}/`);
  share([boast(game, ownMoves(seats[0], game.moves.length)), ...rows, link].join("\n"));
}

/** @param {Snapshot} game @param {number} moves */
function boast(game, moves) {
  const { level, matched, assisted } = game;
  if (!level) return gettext("I won a game of Ultimate Tic-Tac-Toe.");
  if (assisted) return gettext("I beat the computer at Ultimate Tic-Tac-Toe, with some help.");
  if (matched) {
    return ngettext(
      "I beat the computer at Ultimate Tic-Tac-Toe in %(count)s move.",
      "I beat the computer at Ultimate Tic-Tac-Toe in %(count)s moves.",
      moves,
    );
  }
  return ngettext(
    "I beat %(name)s, a computer opponent, at Ultimate Tic-Tac-Toe in %(count)s move.",
    "I beat %(name)s, a computer opponent, at Ultimate Tic-Tac-Toe in %(count)s moves.",
    moves,
    { name: opponentOf(game).name },
  );
}

/** By the device's own sheet, or else the clipboard, or else by hand. @param {string} text */
async function share(text) {
  try {
    if (navigator.share) return await navigator.share({ text });
  } catch (error) {
    // The player has closed the sheet, or it is open already.
    if (["AbortError", "InvalidStateError"].includes(/** @type {Error} */ (error).name)) return;
  }
  if (await copyText(text)) toast(gettext("Your result is copied, ready to paste."));
  else showToCopy(text); // a page on plain HTTP has neither
}

/** @param {string} text */
function showToCopy(text) {
  const title = gettext("Copy your result");
  const field = element(
    "textarea",
    { class: "field", rows: "7", readonly: "", "aria-label": title },
    text,
  );
  const close = element("button", { class: "button" }, gettext("Close"));
  const form = element(
    "form",
    { method: "dialog", class: "stack" },
    element("h2", {}, title),
    field,
    close,
  );
  const dialog = element("dialog", { class: "question", "aria-label": title }, form);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  field.select();
}
