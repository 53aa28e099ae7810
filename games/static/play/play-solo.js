// The play page's entry point for the player's own computer or two-player game.

import { pageData } from "../base/dom.js";
import { openPlayerStore } from "../base/player-store.js";
import { openSoloGame } from "./open-solo-game.js";

await openPlayerStore();
openSoloGame(pageData("welcome"));
