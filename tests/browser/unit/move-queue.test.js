import { MoveQueue } from "../../../services/gateway/minedash_gateway/web/js/net/move-queue.js";
import { MOVE_WINDOW } from "../../../services/gateway/minedash_gateway/web/js/protocol/constants.js";
import { equal, test } from "./harness.js";

const board = (seq, fields) => ({ race: 1, seq, cells: "...", ...fields });

/** A queue whose board is in play, with this many moves made. `sent` gives their new numbers. */
function playing(moves) {
  const log = [];
  const queue = new MoveQueue((move) => log.push(move.seq));
  queue.acknowledge(board(0));
  for (let cell = 0; cell < moves; cell++) queue.add("flag", cell);
  return { queue, sent: () => log.splice(0) };
}

test("moves are numbered, and sent at once", () => {
  const { queue, sent } = playing(2);
  equal(sent(), [1, 2]);
  equal(queue.pending[1], { type: "move", race: 1, seq: 2, action: "flag", cell: 1 });
});

test("a move is sent again each second until it is acknowledged", (wait) => {
  const { queue, sent } = playing(2);
  wait(1000);
  equal(sent(), [1, 2, 1, 2]);
  queue.acknowledge(board(1));
  wait(999);
  equal(sent(), []);
  wait(1);
  equal(sent(), [2]);
  queue.acknowledge(board(2));
  wait(60_000);
  equal([sent(), queue.pending], [[], []]);
});

test("moves past the window wait their turn, and none is dropped", () => {
  const { queue, sent } = playing(MOVE_WINDOW + 4);
  equal(sent().length, MOVE_WINDOW);
  queue.acknowledge(board(2));
  equal(sent(), [MOVE_WINDOW + 1, MOVE_WINDOW + 2]);
  equal(queue.pending.length, MOVE_WINDOW + 2);
});

test("nothing is sent until the board is back in play", (wait) => {
  const { queue, sent } = playing(1);
  queue.holdUntilBoard();
  queue.add("flag", 1);
  queue.acknowledge(board(0, { cells: null }));
  wait(5000);
  equal(sent(), [1]);
  queue.acknowledge(board(0));
  equal(sent(), [1, 2]);
});

test("moves for an earlier race are dropped, and numbering starts again", () => {
  const { queue, sent } = playing(2);
  queue.acknowledge(board(0, { race: 2 }));
  queue.add("uncover", 5);
  equal(sent(), [1, 2, 1]);
  equal(queue.pending, [{ type: "move", race: 2, seq: 1, action: "uncover", cell: 5 }]);
});

test("a rate limit is waited out", (wait) => {
  const { queue, sent } = playing(1);
  queue.refused({ code: "rate_limited", retry_after_ms: 3000 });
  wait(2999);
  equal(sent(), [1]);
  wait(1);
  equal(sent(), [1]);
});

test("a gap is filled at once, but a run of refusals brings no flood", (wait) => {
  const { queue, sent } = playing(2);
  sent();
  for (let refusals = 0; refusals < 10; refusals++) {
    queue.refused({ code: "out_of_sequence" });
    wait(10);
  }
  equal(sent(), [1, 2]);
});

test("a new page sends only those of an earlier page's moves that did not land", () => {
  const sent = [];
  const queue = new MoveQueue((move) => sent.push(move.seq));
  queue.takeUp(playing(3).queue.pending);
  equal(sent, []);
  queue.acknowledge(board(1));
  queue.add("flag", 9);
  equal(sent, [2, 3, 4]);
});
