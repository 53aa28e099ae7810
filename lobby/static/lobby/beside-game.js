// The lobby's part of a play page: challenges, and calls to other games.

import { TOAST_MS } from "../base/dialog.js";
import { element, find, setText } from "../base/dom.js";
import { showChallenges } from "./challenges.js";
import { tellOfGivenNames } from "./given-names.js";
import { Link } from "./link.js";
import { followLiveGames } from "./live-games.js";

const { thisGame } = find("[data-this-game]").dataset;
export const link = new Link(`/ws/lobby/${thisGame}/`);
showChallenges(link);
followLiveGames(link, thisGame);

/** A line in the status card, where unlike a toast it covers no button. */
export const addStatusNote = () =>
  find(".status").appendChild(element("p", { class: "status-note", role: "status" }));

const nameNote = addStatusNote();
let timer = 0;
tellOfGivenNames(link, (text) => {
  setText(nameNote, text);
  clearTimeout(timer);
  timer = setTimeout(() => setText(nameNote, ""), TOAST_MS);
});
