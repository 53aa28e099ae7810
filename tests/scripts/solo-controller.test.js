import "./page.js";
import { deepEqual, equal, match as matches, notEqual } from "node:assert/strict";
import { test } from "node:test";
import { refresh } from "../../games/static/base/device-store.js";
import { flushOutbox } from "../../games/static/base/outbox-sender.js";
import { outbox } from "../../games/static/base/player-store.js";
import { preferences } from "../../games/static/base/preferences.js";
import { legalMoves } from "../../games/static/board/rules.js";
import { SoloController } from "../../games/static/play/solo-controller.js";
import { AGAINST_COMPUTER, recorder, snapshot, WON_BY_O } from "./factories.js";
import { FakeSocket } from "./fake-socket.js";
import { pass } from "./page.js";

const TWO_PLAYERS = { mode: "same-device", assisted: false };
const firstLegal = { move: async (position) => legalMoves(position)[0] };

function open(moves, facts = TWO_PLAYERS, computer = firstLegal) {
  const [heard, game] = [recorder(), snapshot(moves, facts)];
  const seats = game.level ? ["x"] : ["x", "o"];
  const page = { heard, movedTo: [], welcome: { type: "welcome", seats, game } };
  const connect = (_path, listener) => {
    page.socket = new FakeSocket(listener);
    return page.socket;
  };
  const movedOn = (id) => page.movedTo.push(id);
  page.controller = new SoloController({ seats, game }, heard, { computer, connect, movedOn });
  page.socket.receive(page.welcome);
  return page;
}

/** Let time go by a second at a time, with the promises that it settles. */
async function wait(seconds) {
  for (let second = 0; second < seconds; second++) {
    await new Promise(setImmediate);
    pass(1000);
  }
  await new Promise(setImmediate);
}

const kept = () => outbox.find("game game")?.json;

test("while the link is up, the server plays", async () => {
  const { controller, socket } = open([], AGAINST_COMPUTER);
  controller.play("e5");
  socket.receive(snapshot(["e5"], AGAINST_COMPUTER));
  await wait(10);
  deepEqual([controller.link, controller.moves, kept()], ["open", ["e5"], undefined]);
  deepEqual(new Set(socket.log), new Set(["e5@0", "sync"]));
});

test("when it drops, the device takes over the move that was on its way, and replies", async () => {
  const { controller, socket } = open([], AGAINST_COMPUTER);
  controller.play("e5");
  socket.drop();
  await wait(1);
  deepEqual(
    [controller.link, controller.game.moves, kept().moves],
    ["offline", ["e5", "e1"], ["e5", "e1"]],
  );
  equal(controller.game.replied_on_device, true);
  equal(outbox.all().length, 1);
});

test("a link that is open but confirms nothing is given up after a few seconds", async () => {
  const { controller } = open([]);
  controller.play("e5");
  await wait(3);
  equal(controller.link, "open");
  await wait(1);
  deepEqual([controller.link, kept().moves], ["offline", ["e5"]]);
});

test("a link that returns before the device has replied leaves the reply to the server", async () => {
  const { controller, socket, welcome } = open(["e5"], AGAINST_COMPUTER);
  socket.drop();
  await wait(1);
  socket.receive(welcome);
  await wait(2);
  deepEqual([controller.link, controller.moves, kept()], ["open", ["e5"], undefined]);
});

test("the device keeps the game until the server has all of it", () => {
  const { controller, socket, welcome } = open(["e5"]);
  socket.drop();
  controller.play("e1");
  socket.receive(welcome);
  deepEqual([controller.link, controller.moves], ["offline", ["e5", "e1"]]);
  outbox.discard("game game");
  socket.receive(snapshot(["e5", "e1"], TWO_PLAYERS));
  deepEqual([controller.link, controller.moves, socket.sent], ["open", ["e5", "e1"], []]);
});

test("a page that is loaded with more in the outbox carries on from there", () => {
  const first = open(["e5"]);
  first.socket.drop();
  first.controller.play("e1");
  const { controller } = open(["e5"]);
  controller.play("a9");
  deepEqual([kept().moves, kept().revision], [["e5", "e1", "a9"], 2]);
});

test("undo goes back to the player's turn, and remembers the line that the server has", async () => {
  const { controller, socket } = open(["e5", "e1"], AGAINST_COMPUTER);
  socket.drop();
  controller.play("a9");
  controller.request({ type: "undo" });
  await wait(2);
  deepEqual(controller.moves, ["e5", "e1"]);
  controller.request({ type: "undo" });
  deepEqual(
    [controller.moves, controller.game.assisted, kept().undone[0]],
    [[], true, ["e5", "e1", "a9"]],
  );
});

test("the game ends on the board, or with the resignation of the right side", () => {
  for (const [facts, moves, result] of [
    [TWO_PLAYERS, ["e5"], "x"],
    [AGAINST_COMPUTER, ["e5"], "o"],
  ]) {
    const { controller, socket } = open(moves, facts);
    controller.request({ type: "resign" });
    socket.drop();
    deepEqual([controller.game.result, controller.game.reason], [result, "resignation"]);
    outbox.discard("game game");
  }
  const { controller, socket } = open(WON_BY_O.slice(0, -1));
  socket.drop();
  controller.play(WON_BY_O.at(-1));
  deepEqual([controller.game.result, controller.game.reason], ["o", "line"]);
});

test("a rematch's first move is the loser's, and it keeps the rules and leaves the first game in the outbox", async () => {
  const { controller, socket, movedTo } = open(["e5"], {
    ...AGAINST_COMPUTER,
    variant: "most-boards",
  });
  socket.drop();
  controller.request({ type: "resign" });
  controller.request({ type: "offer", kind: "rematch" });
  await wait(1);
  const [first, second] = outbox.all().map(({ content }) => content.json);
  deepEqual([controller.seats, movedTo, socket.state], [["x"], [second.id], "closed"]);
  deepEqual([second.variant, second.level, second.moves], ["most-boards", 3, []]);
  notEqual(first.key, second.key);
});

test("a rematch that the server was asked for begins on the device under the same id", async () => {
  const lost = { ...AGAINST_COMPUTER, result: "o", reason: "resignation" };
  const { controller, socket, movedTo } = open(["e5"], lost);
  controller.request({ type: "offer", kind: "rematch" });
  const [{ game_id }] = controller.requests;
  socket.drop();
  await wait(1);
  matches(game_id, /^\w{12}$/);
  deepEqual(movedTo, [game_id]);
});

test("after the player's win, the computer moves first", async () => {
  const won = { ...AGAINST_COMPUTER, computer_side: "x", result: "o", reason: "line" };
  const { controller, socket } = open(WON_BY_O, won);
  socket.drop();
  controller.request({ type: "offer", kind: "rematch" });
  await wait(1);
  deepEqual([controller.seats, controller.moves], [["o"], ["a1"]]);
});

test("a hint makes the game assisted", async () => {
  const { controller, socket, heard } = open(["e5"]);
  socket.drop();
  controller.request({ type: "hint" });
  await wait(0);
  deepEqual([heard.hints, kept().assisted, controller.requests], [[["e1", 1]], true, []]);
});

test("under Save-Data the computer is not fetched until that is allowed", async (context) => {
  navigator.connection = { saveData: true };
  context.after(() => delete navigator.connection);
  const { controller, socket } = open(["e5"], AGAINST_COMPUTER);
  socket.drop();
  await wait(2);
  matches(controller.linkProblem, /not on this device yet/);
  preferences.downloadComputer = true;
  await wait(7);
  deepEqual([controller.link, controller.moves], ["offline", ["e5", "e1"]]);
});

test("a browser that stores nothing plays on, and says that it cannot keep the game", async () => {
  const { controller, socket } = open([]);
  socket.drop();
  controller.play("e5");
  await wait(0);
  deepEqual(controller.moves, ["e5"]);
  matches(controller.linkProblem, /cannot keep the game/);
});

test("a move in another tab shows in this one", async () => {
  const [here, there] = [open([]), open([])];
  for (const { socket } of [here, there]) socket.drop();
  there.controller.play("e5");
  await refresh();
  deepEqual(here.controller.moves, ["e5"]);
});

/** Send the outbox to a server that answers with this game. */
async function upload(context, game) {
  Object.assign(document, { cookie: "identity=guest-1; csrftoken=token" });
  context.mock.method(globalThis, "fetch", async () => Response.json({ game }));
  await flushOutbox();
}

test("once the upload is answered, the server plays on from the same position", async (context) => {
  const facts = { ...TWO_PLAYERS, id: "uploaded" };
  const { controller, socket, welcome, movedTo } = open([], facts);
  socket.drop();
  controller.play("e5");
  await upload(context, snapshot(["e5"], facts));
  socket.receive({ ...welcome, game: snapshot(["e5"], facts) });
  controller.play("e1");
  deepEqual([controller.link, movedTo, socket.log], ["open", [], ["e1@1"]]);
});

test("a game that also went on elsewhere continues here as a second game", async (context) => {
  const { controller, socket, movedTo } = open([], { ...TWO_PLAYERS, id: "first" });
  socket.drop();
  controller.play("e5");
  await upload(context, snapshot(["e5"], { ...TWO_PLAYERS, id: "second" }));
  deepEqual([controller.game.id, controller.moves, movedTo], ["second", ["e5"], ["second"]]);
});

test("the device times each turn that it saw begin, and an undo starts the turn again", async () => {
  const { controller, socket } = open(["e5"]);
  socket.drop();
  for (const [seconds, move] of [
    [2, "e1"],
    [3, "a9"],
    [4, "i5"],
  ]) {
    await wait(seconds);
    controller.play(move);
  }
  await wait(9);
  controller.request({ type: "undo", ply: 4 });
  await wait(1);
  controller.play("i1");
  equal(JSON.stringify(kept().think_ms), "[null,null,3000,1000]");
});
