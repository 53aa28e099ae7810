// The lobby's part of any other page, for a visitor who is waiting for a game.

import { find } from "../base/dom.js";
import { showChallenges } from "./challenges.js";
import { Link } from "./link.js";
import { followLiveGames } from "./live-games.js";

const template = /** @type {HTMLTemplateElement} */ (find("#calls"));
template.replaceWith(template.content);
document.body.append(find(".calls"));
// It can wait, so it covers no board.
if (document.querySelector(".board-frame")) find("main").after(find(".days-notices"));

export const link = new Link("/ws/calls/");
showChallenges(link);
followLiveGames(link);
link.on("state", ({ challenges, live_games: games }) => {
  const isAsking = challenges.some((one) => !one.outcome && !one.incoming && one.pace === "live");
  find(".waiting-link").hidden = !isAsking && !games.some(({ waiting }) => waiting);
});
