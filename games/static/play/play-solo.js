// The play page's entry point for the player's own computer or two-player game.

import { pageData } from "../base/dom.js";
import { openPlayerStore } from "../base/player-store.js";
import { openSoloGame } from "./open-solo-game.js";
import { cacheReport } from "./solo-report-cache.js";

await openPlayerStore();
const welcome = pageData("welcome");
if (welcome.game.level) cacheReport(pageData("solo"));
openSoloGame(welcome);
