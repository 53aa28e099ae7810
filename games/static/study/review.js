// The review page. It follows the review's progress, and shows its key moments or its details.

/** @import { Progress } from "./review-queue.js" */
/** @import { Card } from "./verdict-card.js" */
import { toast } from "../base/dialog.js";
import { find, pageData, setText } from "../base/dom.js";
import { gettext, ngettext } from "../base/i18n.js";
import { preferences } from "../base/preferences.js";
import { titleOf } from "../base/requests.js";
import { Socket } from "../base/socket.js";
import { tellOtherTabs } from "../base/staleness.js";
import { Board } from "../board/board.js";
import { bindDetails } from "./details.js";
import { KeyMoments } from "./key-moments.js";
import { ASSISTED, bindCopyLink } from "./messages.js";
import { ReviewDetails } from "./review-details.js";
import { ReviewQueue } from "./review-queue.js";
import { VerdictCard } from "./verdict-card.js";

const STALLED_MS = 8000;
const REVIEWING = {
  title: gettext("Reviewing the game…"),
  text: gettext("The computer is going over every move."),
};
const STALLED = {
  title: gettext("Waiting for the computer"),
  text: gettext("Games in progress come first. The review carries on by itself."),
};
const NO_MOVES = {
  title: gettext("Nothing to review"),
  text: gettext("No move was played."),
};

const game = pageData("page-data");
const board = new Board(find(".board-frame"), {
  move: (move) => details.tryMove(move),
  wrongCell: (move) => view.explain(move),
  preview: () => {},
});
const card = new VerdictCard();
const moments = new KeyMoments(game, board, card);
const details = new ReviewDetails(game, board, card);
const bar = /** @type {HTMLProgressElement} */ (find("progress"));
let view = preferences.details ? details : moments;
/** @type {Card} */
let waiting = game.moves.length ? REVIEWING : NO_MOVES;
let stall = 0;

function changeView() {
  view.hide();
  view = preferences.details ? details : moments;
  view.show(waiting);
  card.keepHeight(false);
}

/** @param {Progress} progress */
function follow(progress) {
  if ("refused" in progress) {
    waitWith({ title: titleOf(progress), text: progress.message, tone: "warning" });
    return;
  }
  if ("moments" in progress) {
    moments.open(progress.moments, "faults" in progress ? progress.faults : null);
    tellOtherTabs();
    if (progress.assisted) toast(ASSISTED);
  }
  if ("review" in progress) {
    bar.hidden = true;
    details.open(progress.review);
    offerNextSteps(progress.exercises);
    waitWith(REVIEWING);
  } else if (progress.ahead) {
    waitWith(inQueue(progress.ahead));
  } else if (progress.done > bar.value || !stall) {
    bar.value = Math.max(bar.value, progress.done);
    waitWith(REVIEWING);
    stall = setTimeout(showWaiting, STALLED_MS, STALLED);
  } else {
    view.show(waiting);
  }
}

/** @param {Card} reason */
function waitWith(reason) {
  clearTimeout(stall);
  stall = 0;
  showWaiting(reason);
}

/** @param {Card} reason */
function showWaiting(reason) {
  waiting = reason;
  view.show(waiting);
}

/** @param {number} ahead @returns {Card} */
function inQueue(ahead) {
  const text = ngettext(
    "There is %(count)s game ahead of yours. Your review starts by itself.",
    "There are %(count)s games ahead of yours. Your review starts by itself.",
    ahead,
  );
  return { title: STALLED.title, text };
}

/** @param {number} exercises how many this game has given the viewer */
function offerNextSteps(exercises) {
  // Only those who played the game have these links.
  if (!document.querySelector(".next-steps")) return;
  const label = ngettext(
    "Practice: %(count)s exercise",
    "Practice: %(count)s exercises",
    exercises,
  );
  setText(find(".to-practice"), label);
  find(".to-practice").hidden = !exercises;
  find(".next-steps").hidden = false;
}

bindCopyLink();
bindDetails(changeView);
addEventListener("hashchange", () => view.show(waiting));
view.show(waiting);
if (game.moves.length) {
  const { url = "", socket = "" } = bar.dataset;
  new ReviewQueue(url, (listener) => new Socket(socket, listener), follow).ask();
}
