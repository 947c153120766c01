/** Moves that the server has not answered, kept so that closing the page does not lose them. */

import { whenPutAway } from "../lifecycle.js";
import { hasUnknownField, storedItem } from "../storage.js";

/** @import {Session} from "../../net/session.js" */
/** @import {Entry, Move} from "../../protocol/types.js" */

const MOST_SEATS = 4;
const MOVE_FIELDS = ["type", "race", "seq", "action", "cell", "flags"];

const item = storedItem({
  key: "unsent-moves",
  version: 1,
  noun: "unsent_moves",
  empty: /** @type {{token: string, moves: Move[]}[]} */ ([]),
  holdsUnknown: (seats) =>
    seats.some(
      (/** @type {{moves: Move[]}} */ seat) =>
        hasUnknownField(seat, ["token", "moves"]) ||
        seat.moves.some((move) => hasUnknownField(move, MOVE_FIELDS)),
    ),
  isValid: (seats) =>
    seats.every((/** @type {{moves: Move[]}} */ { moves }) =>
      moves.every(({ type, seq }) => type === "move" && Number.isInteger(seq)),
    ),
});

/**
 * Hands the session what its seat left unsent, and keeps what it leaves in turn.
 * @param {Session} session Not yet connected.
 * @param {Entry} entry
 * @returns {() => void} Stops.
 */
export function keepUnsentMoves(session, entry) {
  let token = entry.type === "rejoin" ? entry.token : null;
  const unsent = item.read().find((seat) => seat.token === token);
  if (unsent) session.takeUp(unsent.moves);
  let isStored = Boolean(unsent);

  function keep() {
    const { welcome, unanswered: moves } = session.state;
    if (!isStored && !moves.length) return;
    const others = item
      .read()
      .filter((seat) => seat.token !== token && seat.token !== welcome?.token);
    token = welcome?.token ?? token;
    isStored = moves.length > 0;
    const seats = [...(token && isStored ? [{ token, moves }] : []), ...others];
    if (seats.length) item.write(seats.slice(0, MOST_SEATS));
    else item.clear();
  }

  // While the link is good, an answer comes too soon to be worth a write.
  const unsubscribe = session.subscribe(({ link }) => (isStored || link !== "online") && keep());
  const stopWatching = whenPutAway(keep);
  return () => {
    keep();
    unsubscribe();
    stopWatching();
  };
}
