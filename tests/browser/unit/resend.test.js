import { CommandQueue } from "../../../services/gateway/minedash_gateway/web/js/net/command-queue.js";
import { MoveQueue } from "../../../services/gateway/minedash_gateway/web/js/net/move-queue.js";
import { equal, test } from "./harness.js";

const FIRST_ID = 70;

const load = async (file) =>
  Object.entries(await (await fetch(`../../transcripts/${file}`)).json());
const [MOVES, COMMANDS] = await Promise.all(["moves.json", "commands.json"].map(load));

/** Calls `act` for each step, at its time. A wrong result names the step. */
function play(name, steps, wait, act) {
  const start = performance.now();
  for (const step of steps) {
    wait(start + step.at - performance.now());
    const check = (actual, expected) => equal([name, step, actual], [name, step, expected]);
    act(step, () => wait(0), check);
  }
}

function playMoves(name, steps, wait) {
  const sent = [];
  const newQueue = () => new MoveQueue((move) => sent.push(move));
  let queue = newQueue();
  let token = null;
  play(name, steps, wait, (step, runTimers, check) => {
    token = step.receive?.token ?? token;
    if (step.receive) queue.receive(step.receive);
    if (step.disconnect) queue.disconnect();
    if (step.reload) {
      const { pending } = queue;
      queue.clear();
      queue = newQueue();
      queue.takeUp(pending, token);
    }
    for (let cell = 0; cell < (step.moves ?? 0); cell++) queue.add("flag", cell);
    if (step.move) queue.add(...step.move);
    runTimers();
    const moves = sent.splice(0);
    const fieldOfEach = (field) => moves.map((move) => move[field]);
    check(fieldOfEach("seq"), step.sent ?? []);
    if (step.cells) check(fieldOfEach("cell"), step.cells);
    if (step.pending)
      check(
        queue.pending.map(({ seq }) => seq),
        step.pending,
      );
    if (step.race) check([...new Set(queue.pending.map(({ race }) => race))], [step.race]);
  });
  queue.clear();
}

function playCommands(name, steps, wait) {
  const [given, sent, settled] = [[], [], []];
  const queue = new CommandQueue((command) => sent.push(command), FIRST_ID);
  play(name, steps, wait, (step, runTimers, check) => {
    if (step.receive) queue.receive(step.receive);
    if (step.disconnect) queue.disconnect();
    if (step.command) {
      const id = FIRST_ID + given.push(step.command) - 1;
      queue.add(step.command, (outcome) => settled.push([id, outcome]));
    }
    runTimers();
    check(
      sent.splice(0),
      (step.sent ?? []).map((id) => ({ ...given[id - FIRST_ID], id })),
    );
    check(Object.fromEntries(settled.splice(0)), step.settled ?? {});
  });
  queue.abandon();
}

test("the move queue passes the transcripts", (wait) => {
  for (const [name, steps] of MOVES) playMoves(name, steps, wait);
});

test("the command queue passes the transcripts", (wait) => {
  for (const [name, steps] of COMMANDS) playCommands(name, steps, wait);
});

test("a move names its race, number, action and cell", () => {
  const sent = [];
  const queue = new MoveQueue((move) => sent.push(move));
  queue.receive({ type: "board", race: 2, seq: 0, cells: "..." });
  queue.add("uncover", 5);
  equal(sent, [{ type: "move", race: 2, seq: 1, action: "uncover", cell: 5 }]);
});

test("an earlier page's moves are dropped if its seat is gone", () => {
  const queue = new MoveQueue(() => {});
  queue.takeUp([{ type: "move", race: 1, seq: 1, action: "flag", cell: 0 }], "old");
  queue.receive({ type: "welcome", token: "new" });
  equal(queue.pending, []);
});

test("a page that slept past a command's time does not send it on waking", () => {
  const log = [];
  const queue = new CommandQueue(({ type }) => log.push(type), FIRST_ID);
  queue.receive({ type: "welcome", token: "a" });
  queue.add({ type: "start_race" }, (outcome) => log.push(outcome));
  performance.now = () => 60_000;
  queue.receive({ type: "welcome", token: "a" });
  equal(log, ["start_race", "timed_out"]);
});
