// The table of standings and the podium.

/** @import { Row, Standings } from "./protocol.js" */
import { element, find, setHidden } from "../base/dom.js";
import { formatNumber, gettext, ngettext, pgettext } from "../base/i18n.js";
import { nameTag, renderList } from "../lobby/list.js";

/** @type {Record<string, string>} */
const NOTES = {
  playing: pgettext("player", "playing"),
  paused: pgettext("player", "paused"),
  missed: pgettext("player", "paused"),
  away: pgettext("player", "away"),
  // Translators: They get no games, since they are in another hidden room or tournament.
  apart: pgettext("player", "in another group"),
  left: pgettext("player", "left"),
};

/** @param {string | null} name */
export const nameOrAnonymous = (name) => name ?? gettext("Anonymous");

/**
 * @typedef {object} Extras what a page adds to each row
 * @property {(row: Row) => string} [link]
 * @property {(row: Row) => HTMLElement[]} [controls]
 */

/** @param {Standings} standings @param {Extras} extras */
export function renderStandings({ rows, own, podium, tournament }, extras) {
  const isOver = tournament.phase === "over";
  const shown = rows.map((row) => ({
    ...row,
    status: isOver ? "" : row.status,
    isOwn: row.id === own?.row?.id,
  }));
  renderList(find(".standings tbody"), shown, (row) => drawRow(row, extras));
  setHidden(find(".podium"), !podium.length);
  const places = podium.map(({ id, rank, name, points }) => ({ id, rank, name, points }));
  renderList(find(".podium"), places, drawPlace);
}

/** @param {Row & { isOwn: boolean }} row @param {Extras} extras */
function drawRow(row, { link, controls }) {
  const name = nameTag(nameOrAnonymous(row.name), { id: `entry-${row.id}` });
  const note = element("small", { class: "muted" }, NOTES[row.status] ?? "");
  const record = [row.wins, row.draws, row.losses].map(formatNumber).join(" · ");
  return element(
    "tr",
    row.isOwn ? { "aria-current": "true" } : {},
    element("td", { class: "muted" }, formatNumber(row.rank)),
    element(
      "th",
      { scope: "row" },
      link ? element("a", { href: link(row) }, name) : name,
      " ",
      note,
    ),
    element("td", { class: "record muted" }, record),
    element("td", { class: "points" }, formatNumber(row.points)),
    ...(controls ? [element("td", { class: "controls" }, ...controls(row))] : []),
  );
}

/** @param {Pick<Row, "rank" | "name" | "points">} place */
function drawPlace({ rank, name, points }) {
  return element(
    "li",
    {},
    nameTag(nameOrAnonymous(name)),
    element("span", { class: "muted" }, ngettext("%(count)s point", "%(count)s points", points)),
    element("b", {}, formatNumber(rank)),
  );
}
