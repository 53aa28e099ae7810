// Reads uploads as JSON, and prints what a device makes of the solo rating after each.

import { readFileSync } from "node:fs";
import "../../computer/page-with-ladder.js";
import { afterGame } from "../../../games/static/play/stakes.js";

let report = { at: 0, solo: null, peak: 0, games: {} };
const reports = JSON.parse(readFileSync(0, "utf8")).map((game) => {
  report = afterGame(afterGame(report, game), game);
  return report;
});
process.stdout.write(JSON.stringify(reports));
