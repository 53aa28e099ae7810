// A tournament on a big screen.

/** @import { Board } from "./protocol.js" */
import { element, find, setAttribute } from "../base/dom.js";
import { onEachShowing, recall } from "../base/storage.js";
import { nameTag, renderList } from "../lobby/list.js";
import { settingsKey } from "./draft.js";
import { followTournament, tournamentId } from "./live-updates.js";
import { nameOrAnonymous, renderStandings } from "./standings.js";

/** As many as can be read from the back. Before the start they are only names, in columns. */
const ROWS = { waiting: 42, running: 10, over: 10 };

/** Undefined until the first standings. @type {string | null | undefined} */
let successor;

followTournament((standings) => {
  // Only as it is made, so that these results can still be put on the wall afterwards.
  if (successor === null && standings.successor) find(".successor").click();
  successor = standings.successor;
  const { phase } = standings.tournament;
  setAttribute(find(".screen"), "data-phase", phase);
  renderStandings({ ...standings, own: null, rows: standings.rows.slice(0, ROWS[phase]) }, {});
  renderList(find(".top-boards"), standings.boards, drawBoard);
});

/** Its Start takes the settings that are saved, while the host's other tab may show others. */
function warnOfUnsaved() {
  document.querySelector(".unsaved")?.toggleAttribute("hidden", !recall(settingsKey(tournamentId)));
}
onEachShowing(warnOfUnsaved);
addEventListener("storage", warnOfUnsaved);

/** @param {Board} board */
function drawBoard({ x, o, svg }) {
  const picture = element("div");
  picture.innerHTML = svg; // the server's own drawing, which holds no player's text
  const names = [
    nameTag(nameOrAnonymous(x), { class: "glow x" }),
    nameTag(nameOrAnonymous(o), { class: "glow o" }),
  ];
  return element("li", {}, picture, element("p", {}, ...names));
}
