// The lobby's part of a play page: challenges, and calls to other games.

import { find } from "../base/dom.js";
import { showChallenges } from "./challenges.js";
import { showClassCalls } from "./class-calls.js";
import { tellOfGivenNames } from "./given-names.js";
import { Link } from "./link.js";
import { followLiveGames } from "./live-games.js";

const { thisGame } = find("[data-this-game]").dataset;
export const link = new Link(`/ws/lobby/${thisGame}/`);
showChallenges(link);
showClassCalls(link);
followLiveGames(link, thisGame);
tellOfGivenNames(link);
