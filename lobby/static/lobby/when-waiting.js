// Runs on every page that has no lobby socket of its own, and opens one only for a visitor who waits.

import { find } from "../base/dom.js";
import { isAfterBack, onChangeOf, recall } from "../base/storage.js";

const listen = () => import("./calls.js");
const listenIfNowWaiting = () => recall("waiting") && listen();

if (find("#calls").hasAttribute("data-waiting")) listen();

// The wait may have begun after this page was made: in another tab, or before Back led here.
onChangeOf("waiting", listenIfNowWaiting);
addEventListener("pageshow", (showing) => isAfterBack(showing) && listenIfNowWaiting());
