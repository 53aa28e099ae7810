// The button that prints its page.

import { find } from "../base/dom.js";

find("[data-print]").addEventListener("click", () => print());
