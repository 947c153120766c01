/** Before a race: how to join, who is here, and what the host has chosen. */

import { h, setText } from "../lib/dom.js";
import { describeRace, plural } from "../lib/format.js";
import { logo } from "../ui/controls.js";
import { avatar } from "../ui/racers.js";
import { joinPanel, shrinkToFit } from "./frame.js";

/** @import {RoomView, SeatView} from "../protocol/types.js" */

/** One more column is added past each of these. */
const PLAYERS_PER_LAYOUT = [6, 16];
const RULES =
  "Same minefield for all, and no guessing. Tap to uncover, hold to flag. Fastest wins.";

/** @param {RoomView} initial */
export function lobbyView({ code }) {
  const join = joinPanel(code);
  const title = h("h1");
  const next = h("p", { class: "muted" });
  const players = h("ul", { class: "tv-players" });
  const fit = shrinkToFit(players, 2);
  const el = h(
    "main",
    { class: "tv lobby" },
    h("div", { class: "welcome card" }, logo(), join.el),
    h("div", { class: "guests" }, title, next, players, h("p", { class: "rules muted" }, RULES)),
  );

  /** @param {RoomView} room */
  function update(room) {
    const { seats, options, phase, next_race } = room;
    join.update(room);
    setText(title, phase === "setup" ? `Race ${next_race}` : plural(seats.length, "player"));
    const choices = describeRace(options) + (options.hidden_boards ? " · boards hidden" : "");
    setText(next, phase === "setup" ? choices : "Waiting for the host to start");
    const columns = 1 + PLAYERS_PER_LAYOUT.filter((most) => seats.length > most).length;
    players.style.setProperty("--columns", String(columns));
    players.replaceChildren(...seats.map((seat) => player(seat, seat.seat === room.host)));
    fit();
  }

  return { el, update };
}

/**
 * @param {SeatView} seat
 * @param {boolean} isHost
 */
function player(seat, isHost) {
  const { name, bot, away, handicap_s, score } = seat;
  const notes = [
    isHost && "host",
    away && "away",
    handicap_s > 0 && `${handicap_s} s handicap`,
    score > 0 && plural(score, "pt"),
  ];
  return h(
    "li",
    { class: "card" },
    avatar(seat, bot ? "bot" : "human"),
    h(
      "div",
      { class: "grow" },
      h("p", { class: "name" }, name),
      h("small", {}, notes.filter(Boolean).join(" · ")),
    ),
  );
}
