import "./page.js";
import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { outbox } from "../../games/static/base/player-store.js";
import { ServerController } from "../../games/static/play/server-controller.js";
import { AGAINST_COMPUTER, recorder, snapshot } from "./factories.js";
import { FakeSocket } from "./fake-socket.js";
import { pass } from "./page.js";

const welcome = (game, seats = ["x"]) => ({ type: "welcome", seats, game });

/** A page that has loaded, and whose socket is still connecting. */
function load(game, seats) {
  const heard = recorder();
  let socket;
  const controller = new ServerController(welcome(game, seats), heard, (_path, listener) => {
    socket = new FakeSocket(listener);
    return socket;
  });
  return { controller, socket, heard };
}

function connect(game = snapshot(), seats = ["x"]) {
  const page = load(game, seats);
  page.socket.receive(welcome(game, seats));
  return page;
}

test("a move shows at once, and is sent with its ply and thinking time", () => {
  const { controller, socket, heard } = connect();
  pass(5000);
  socket.receive(snapshot(["e5", "e1"]));
  const changes = heard.changes;
  pass(1200);
  controller.play("a5");
  deepEqual(controller.moves, ["e5", "e1", "a5"]);
  deepEqual(controller.game.moves, ["e5", "e1"]);
  equal(heard.changes, changes + 1);
  deepEqual(socket.sent, [{ type: "move", move: "a5", ply: 2, think_ms: 1200 }]);
});

test("moves are sent one at a time, each when the one before is confirmed", () => {
  const { controller, socket, heard } = connect(snapshot(), ["x", "o"]);
  controller.play("e5");
  controller.play("e1");
  deepEqual(socket.log, ["e5@0"]);
  socket.receive(snapshot(["e5"]));
  deepEqual(controller.moves, ["e5", "e1"]);
  socket.receive(snapshot(["e5", "e1"]));
  deepEqual(socket.log, ["e5@0", "e1@1"]);
  deepEqual(heard.notices, []);
});

test("other news neither takes a move back nor sends it again", () => {
  const { controller, socket } = connect();
  controller.play("e5");
  socket.receive(snapshot([], { version: 1 }));
  deepEqual(controller.moves, ["e5"]);
  deepEqual(socket.log, ["e5@0"]);
});

test("a welcome has an unconfirmed move sent again", () => {
  const { controller, socket } = connect();
  controller.play("e5");
  socket.receive(welcome(snapshot()));
  deepEqual(socket.log, ["e5@0", "e5@0"]);
});

test("a welcome that holds the move confirms it", () => {
  const { controller, socket, heard } = connect();
  controller.play("e5");
  socket.receive(welcome(snapshot(["e5", "e1"])));
  deepEqual(controller.moves, ["e5", "e1"]);
  deepEqual(socket.log, ["e5@0"]);
  deepEqual(heard.notices, []);
});

test("a welcome without the player's seat is tried once more", () => {
  const { controller, socket } = connect();
  for (const _ of ["first", "second"]) {
    socket.receive(welcome(snapshot(), []));
    pass(3000);
  }
  deepEqual(controller.seats, []);
  equal(socket.reconnections, 1);
});

test("a refused move is taken back with the server's reason, and another can be played", () => {
  const { controller, socket, heard } = connect();
  controller.play("e5");
  socket.refuse("illegal");
  deepEqual(controller.moves, []);
  deepEqual(heard.notices, ["Refused: illegal"]);
  controller.play("a1");
  deepEqual(socket.log, ["e5@0", "a1@0"]);
});

test("a refused request leaves an unconfirmed move alone", () => {
  const { controller, socket, heard } = connect();
  controller.play("e5");
  socket.refuse("not-allowed", { request: "offer" });
  deepEqual(controller.moves, ["e5"]);
  deepEqual(heard.notices, ["Refused: not-allowed"]);
  equal(controller.linkProblem, "");
});

test("a refusal of the link itself is kept to be shown", () => {
  const { controller, socket } = connect();
  socket.refuse("limit", { request: undefined });
  equal(controller.linkProblem, "Refused: limit");
});

test("a repeated move is confirmed in silence, and the next one follows", () => {
  const { controller, socket, heard } = connect(snapshot(), ["x", "o"]);
  controller.play("e5");
  controller.play("e1");
  socket.refuse("repeated", { game: snapshot(["e5"]) });
  deepEqual(controller.moves, ["e5", "e1"]);
  deepEqual(socket.log, ["e5@0", "e1@1"]);
  deepEqual(heard.notices, []);
});

for (const [code, request] of [
  ["try-again", "move"],
  ["too-fast", undefined],
]) {
  test(`after ${code}, a move stays and is sent again a second later`, () => {
    const { controller, socket, heard } = connect();
    controller.play("e5");
    socket.refuse(code, { request });
    pass(999);
    deepEqual(socket.log, ["e5@0"]);
    pass(1);
    deepEqual(socket.log, ["e5@0", "e5@0"]);
    deepEqual(controller.moves, ["e5"]);
    deepEqual(heard.notices, []);
  });
}

for (const [what, game] of Object.entries({
  "another tab has moved": snapshot(["e5", "e1", "a2"]),
  "earlier moves were undone": snapshot([], { version: 3 }),
  "the game has ended": snapshot(["e5", "e1"], { version: 3, reason: "time", result: "o" }),
})) {
  test(`a move is taken back when ${what}`, () => {
    const { controller, socket, heard } = connect(snapshot(["e5", "e1"]));
    controller.play("a5");
    socket.receive(game);
    deepEqual(controller.moves, game.moves);
    deepEqual(heard.notices, ["The game had moved on, so a5 was taken back."]);
    deepEqual(socket.log, ["a5@2"]);
  });
}

test("an older version is ignored", () => {
  const { controller, socket } = connect(snapshot(["e5", "e1"]));
  socket.receive(snapshot(["e5"]));
  deepEqual(controller.moves, ["e5", "e1"]);
});

test("the computer's reply waits until half a second after the player's move", () => {
  const { controller, socket } = connect(snapshot([], AGAINST_COMPUTER));
  controller.play("e5");
  pass(100);
  socket.receive(snapshot(["e5"], AGAINST_COMPUTER));
  deepEqual(controller.game.moves, ["e5"]);
  socket.receive(snapshot(["e5", "e1"], AGAINST_COMPUTER));
  pass(399);
  deepEqual(controller.moves, ["e5"]);
  pass(1);
  deepEqual(controller.moves, ["e5", "e1"]);
});

test("a person's reply shows at once", () => {
  const { controller, socket } = connect();
  controller.play("e5");
  socket.receive(snapshot(["e5", "e1"]));
  deepEqual(controller.moves, ["e5", "e1"]);
});

test("a request does not overtake a move", () => {
  const { controller, socket } = connect(snapshot(), ["x", "o"]);
  controller.play("e5");
  controller.play("e1");
  controller.request({ type: "resign" });
  deepEqual(socket.log, ["e5@0"]);
  socket.receive(snapshot(["e5"]));
  socket.receive(snapshot(["e5", "e1"]));
  deepEqual(socket.log, ["e5@0", "e1@1", "resign"]);
});

test("a move and a request wait for the link, and keep their order", () => {
  const { controller, socket } = load(snapshot());
  controller.play("e5");
  controller.request({ type: "resign" });
  socket.receive(welcome(snapshot()));
  deepEqual(socket.log, ["e5@0", "resign"]);
});

test("a suggestion is passed on as a hint", () => {
  const { socket, heard } = connect();
  socket.receive({ type: "suggestion", move: "e5", ply: 0 });
  deepEqual(heard.hints, [["e5", 0]]);
});

test("an unsent move outlives a reload, and is forgotten once confirmed", () => {
  load(snapshot()).controller.play("e5");
  const { controller, socket } = connect();
  deepEqual(controller.moves, ["e5"]);
  deepEqual(socket.log, ["e5@0"]);
  socket.receive(snapshot(["e5"]));
  deepEqual(outbox.all(), []);
});

test("after a reload, an unsent move is dropped if it no longer fits or the seat is gone", () => {
  outbox.keep("unsent game", { json: { confirmed: 0, moves: ["e5", "e1"] } });
  deepEqual(load(snapshot()).controller.moves, ["e5", "e1"]);
  deepEqual(load(snapshot(["a1"])).controller.moves, ["a1"]);
  deepEqual(load(snapshot(), []).controller.moves, []);
});

const TWO = ["e5", "e1"];
const OFFERED = { offer: "draw", offer_by: "o" };
const OVER = { reason: "resignation", result: "o", version: 3 };

for (const [request, before, done] of [
  [{ type: "resign" }, {}, OVER],
  [{ type: "abort" }, {}, OVER],
  [{ type: "claim" }, {}, OVER],
  [{ type: "offer", kind: "draw", number: 1 }, {}, { offer: "draw", offer_by: "x", version: 3 }],
  [{ type: "offer", kind: "rematch", number: 1 }, OVER, { ...OVER, rematch: "next" }],
  [{ type: "accept", kind: "draw", number: 1 }, OFFERED, { ...OVER, offer_number: 1 }],
  [{ type: "decline", number: 1 }, OFFERED, { offer_number: 1, version: 3 }],
  [{ type: "undo", ply: 2 }, {}, { moves: [], version: 3 }],
]) {
  test(`${request.kind ?? ""} ${request.type} is sent again until the game shows its effect`, () => {
    const { controller, socket } = connect(snapshot(TWO, before));
    controller.request(request);
    socket.receive(snapshot(TWO, before));
    deepEqual(socket.sent, [request]);
    socket.receive(welcome(snapshot(TWO, before)));
    deepEqual(socket.sent, [request, request]);
    socket.receive(welcome(snapshot(TWO, done)));
    deepEqual([socket.sent.length, controller.requests], [2, []]);
  });
}

test("a request outlives a reload, and a refusal ends it", () => {
  load(snapshot(TWO)).controller.request({ type: "claim" });
  const { controller, socket, heard } = connect(snapshot(TWO));
  deepEqual(socket.log, ["claim"]);
  socket.refuse("too-early", { request: "claim" });
  deepEqual([controller.requests, heard.notices], [[], ["Refused: too-early"]]);
});

test("a request that the server could not take is sent again a second later", () => {
  const { controller, socket } = connect(snapshot(TWO));
  controller.request({ type: "resign" });
  socket.refuse("try-again", { request: "resign" });
  pass(1000);
  deepEqual(socket.log, ["resign", "resign"]);
});

test("an undo that was lost with its move follows it again", () => {
  const { controller, socket } = connect();
  controller.play("e5");
  controller.request({ type: "undo", ply: 1 });
  socket.receive(welcome(snapshot()));
  deepEqual(socket.log, ["e5@0", "undo", "e5@0", "undo"]);
});

test("a welcome is believed even if its version is lower, and the player is told", () => {
  const { controller, socket, heard } = connect(snapshot([...TWO, "a9", "i3"]));
  controller.play("c7");
  socket.receive(welcome(snapshot(TWO)));
  deepEqual(controller.moves, TWO);
  equal(heard.notices.at(-1), "The server has gone back to an earlier point in this game.");
  socket.receive(snapshot([...TWO, "a1"]));
  deepEqual(controller.moves, [...TWO, "a1"]);
});

test("an account that has lost its seat is told so, after a reload too, until it is back", () => {
  const { controller, socket } = connect();
  socket.receive(welcome(snapshot(), []));
  equal(controller.wasSignedOut, false, "a sign-in may be half done");
  socket.receive(welcome(snapshot(), []));
  equal(controller.wasSignedOut, true);
  equal(load(snapshot(), []).controller.wasSignedOut, true);
  equal(load(snapshot([], { id: "another" }), []).controller.wasSignedOut, false);
  socket.receive(welcome(snapshot()));
  equal(controller.wasSignedOut, false);
});

test("a guest, who has nothing to sign in to, is not told to", (context) => {
  context.after(() => Object.assign(document, { cookie: "" }));
  Object.assign(document, { cookie: "identity=guest-1" });
  connect();
  equal(load(snapshot(), []).controller.wasSignedOut, false);
});
