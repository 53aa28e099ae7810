import "./page.js";
import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { offlineCache } from "../../games/static/base/player-store.js";
import { resultToSend } from "../../games/static/training/daily-words.js";
import { streakOn, withDay } from "../../games/static/training/recent-days.js";
import { stockedPuzzle, withDaysSolvedHere } from "../../games/static/training/stock.js";

const ON_TIME = { inStreak: true, inCalendar: true };
const LATE = { inStreak: false, inCalendar: true };
/** A streak that began long before the week that the server tells of. */
const RECENT = { days: { "2027-02-27": "on-time", "2027-02-28": "on-time" }, streak: 40 };

test("a day solved on the device adds to the server's streak once", () => {
  const once = withDay(RECENT, "2027-03-01", ON_TIME);
  deepEqual(withDay(once, "2027-03-01", ON_TIME), once);
  const days = ["2027-03-01", "2027-03-02", "2027-03-03"];
  deepEqual(
    days.map((day) => streakOn(once, day)),
    [41, 41, 0],
  );
});

test("after a missed day it starts again, and a late solve mends nothing", () => {
  const after = withDay(withDay(RECENT, "2027-03-01", LATE), "2027-03-02", ON_TIME);
  deepEqual([streakOn(after, "2027-03-02"), after.days["2027-03-01"]], [1, "late"]);
  deepEqual(withDay(RECENT, "2027-03-01", { inStreak: false }), RECENT);
});

test("yesterday's, solved in its last hour after today's, is in the streak too", () => {
  const todays = withDay({ days: {}, streak: 0 }, "2027-03-02", ON_TIME);
  equal(withDay(todays, "2027-03-01", ON_TIME).streak, 2);
});

function sent(facts) {
  const puzzle = { number: 8, url: "/puzzles/2027-01-01/" };
  const progress = { misses: [], hints: [], recent: RECENT, standing: { streak: 5 }, ...facts };
  return resultToSend(puzzle, progress, "https://cave.example").split("\n");
}

test("a result has the number, the tries, the hints, the streak and the link", () => {
  deepEqual(sent({ ...ON_TIME, misses: ["0 e5"], hints: [2], line: ["e1", "a5"] }), [
    "Ultimate Tic-Tac-Toe, daily puzzle 8",
    "🟨🟩 Solved on the second try",
    "Hints: 1 · Streak: 5",
    "https://cave.example/puzzles/2027-01-01/",
  ]);
});

test("it claims no more than is known", () => {
  const middle = (facts) => sent(facts).slice(1, -1);
  deepEqual(middle({ ...LATE, misses: Array(11).fill("") }), [
    `${"🟨".repeat(9)}🟩 Solved on try 12`,
    "Hints: 0 · After its day",
  ]);
  deepEqual(middle({ inStreak: false }), ["Solved with the solution", "Hints: 0"]);
  deepEqual(middle({ ...ON_TIME, misses: null, hints: null }), ["Solved!", "Streak: 5"]);
});

test("a stock from before there were results opens, and makes none up", () => {
  const [day, url] = ["2027-01-01", "/puzzles/2027-01-01/"];
  const attempt = { line: [], isScored: true, isSolved: true, inStreak: true };
  const dailies = [{ url, day, attempt }];
  offlineCache.keep("stock", { standing: { streak: 3 }, puzzles: [], dailies, attempts: {} });
  const puzzle = stockedPuzzle("/puzzles/daily/", day);
  const progress = withDaysSolvedHere(puzzle, puzzle.progress, day);
  equal(progress.standing.streak, 3);
  equal(resultToSend(puzzle, progress, ""), `Ultimate Tic-Tac-Toe\nSolved!\n${url}`);
});
