// The play page's entry point for a game with days per move.

import { pageData } from "../base/dom.js";
import { openPlayerStore } from "../base/player-store.js";
import { openDaysGame } from "./open-days-game.js";

await openPlayerStore();
openDaysGame(pageData("welcome"));
