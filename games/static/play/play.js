// The play page's entry point for a live or watched game.

import { pageData } from "../base/dom.js";
import { openPlayerStore } from "../base/player-store.js";
import { openServerGame } from "./open-game.js";

await openPlayerStore();
openServerGame(pageData("welcome"));
