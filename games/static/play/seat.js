// A player's card beside the board.

/** @import { GameController } from "./game-controller.js" */
/** @import { Mark, Position } from "../board/rules.js" */
import { find, setHidden, setText } from "../base/dom.js";
import {
  asChange,
  asFigure,
  formatNumber,
  gettext,
  language,
  ngettext,
  numberFormat,
} from "../base/i18n.js";
import { drawMark } from "../board/marks.js";
import { boardsWon } from "../board/rules.js";
import { countedDown } from "./game-controller.js";
import { levelName, plainName, roleOf } from "./names.js";

const LOW_TIME_MS = 20_000;
const HOUR_MS = 3_600_000;

const formatTenths = numberFormat({ minimumFractionDigits: 1 });
const formatTwoDigits = numberFormat({ minimumIntegerDigits: 2 });

/**
 * Show who plays a side, and their clock.
 * @param {HTMLElement} card
 * @param {GameController} controller
 * @param {Position} position the latest one
 * @param {Mark} side
 */
export function renderSeat(card, controller, position, side) {
  const { game } = controller;
  if (!card.classList.contains(side)) {
    card.classList.remove("x", "o");
    card.classList.add(side);
    find(".mark", card).replaceWith(drawMark(side));
  }
  // A bot's label stands apart here, so that a long name cannot push it out of sight.
  setText(find(".seat-name", card), plainName(game, side));
  setHidden(find(".seat-bot", card), !game[side].bot);
  setText(
    find(".seat-detail", card),
    details(controller, position, side).filter(Boolean).join(" · "),
  );
  const playing = !game.reason && !position.outcome;
  const thinking = playing && game.computer_side === side && position.turn === side;
  setHidden(find(".thinking", card), !thinking);

  const clock = find(".clock", card);
  const banked = game[side].clock_ms;
  setHidden(clock, banked === null);
  if (banked === null) return;
  const running = game.running_clock === side;
  const untilFlag = countedDown(controller, game.clock_starts_in_ms + banked);
  const ms = running ? Math.min(banked, untilFlag) : banked;
  clock.classList.toggle("running", running);
  clock.classList.toggle("in-words", ms >= HOUR_MS);
  clock.classList.toggle("low", ms < LOW_TIME_MS);
  setText(clock, formatClock(ms));
}

/** @param {GameController} controller @param {Position} position @param {Mark} side */
function details(controller, position, side) {
  const { game } = controller;
  const seat = game[side];
  // Not in the device's old copy, nor of a player who has been deleted.
  const isKnown = game.mode === "online" && !seat.stand_in;
  const presence = isKnown && (seat.away ? gettext("○ Away") : gettext("● Online"));
  const hasRematches = game.mode === "online" && !game.ladder;
  const isSeries = hasRematches && game.x.series_score + game.o.series_score > 0;
  const won = boardsWon(position, side);
  // Translators: How many of the nine boards this player has won.
  const boards = ngettext("%(count)s board", "%(count)s boards", won);
  const change = seat.rating_change === null ? "" : ` (${asChange(seat.rating_change)})`;
  const roles = { you: gettext("You"), computer: levelName(game), named: presence };
  const role = roles[roleOf(controller, side)];
  return [
    role,
    seat.rating && asFigure(seat.rating) + change,
    // Translators: The points that this player has from a run of rematches.
    isSeries && gettext("score %(points)s", { points: formatPoints(seat.series_score) }),
    // The line has room for this or a change of rating, but not both.
    // A count of none is said only to keep the line from being empty.
    seat.rating_change === null && (won > 0 || !role) && boards,
  ];
}

/** @param {number} points */
function formatPoints(points) {
  if (points === 0.5) return "½";
  return formatNumber(Math.floor(points)) + (Number.isInteger(points) ? "" : "½");
}

/** @param {number} all */
function formatHours(all) {
  const parts = Object.entries({ day: Math.floor(all / 24), hour: all % 24 });
  // Arabic's narrow "day" is a bare letter, which nobody writes.
  const unitDisplay = language === "ar" ? "short" : "narrow";
  const said = parts
    .filter(([, count]) => count)
    .map(([unit, count]) => numberFormat({ style: "unit", unit, unitDisplay })(count));
  return new Intl.ListFormat(language, { type: "unit", style: "narrow" }).format(said);
}

/** @param {number} ms */
function formatClock(ms) {
  // As in the list of turns, or a fresh one would seem to have lost an hour.
  if (ms >= 23.5 * HOUR_MS) return formatHours(Math.round(ms / HOUR_MS));
  if (ms >= HOUR_MS) return formatHours(Math.floor(ms / HOUR_MS));
  if (ms < 10_000) return formatTenths(Math.floor(ms / 100) / 10);
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  return `${formatNumber(minutes)}:${formatTwoDigits(seconds % 60)}`;
}
