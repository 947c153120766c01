/** Before a race: how to join, who is here, and what the host has chosen. */

import { h, setContent } from "../lib/dom.js";
import { describeRace, joinFacts } from "../lib/format.js";
import { t } from "../lib/text.js";
import { logo } from "../ui/controls.js";
import { nameLabel } from "../ui/names.js";
import { avatar } from "../ui/racers.js";
import { joinPanel, shrinkToFit } from "./frame.js";

/** @import {RoomView, SeatView} from "../protocol/types.js" */

/** One more column is added past each of these. */
const PLAYERS_PER_LAYOUT = [6, 16];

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
    h(
      "div",
      { class: "guests" },
      title,
      next,
      players,
      h("p", { class: "rules muted" }, t("tv.rules")),
    ),
  );

  /** @param {RoomView} room */
  function update(room) {
    const { seats, options, phase, next_race } = room;
    join.update(room);
    setContent(
      title,
      phase === "setup"
        ? t("race.title", { number: next_race })
        : t("room.players", { count: seats.length }),
    );
    const choices = joinFacts(
      describeRace(options),
      options.hidden_boards && t("tv.boards_hidden"),
    );
    setContent(next, phase === "setup" ? choices : t("tv.waiting"));
    const columns = 1 + PLAYERS_PER_LAYOUT.filter((most) => seats.length > most).length;
    players.style.setProperty("--columns", String(columns));
    setContent(players, ...seats.map((seat) => player(seat, room)));
    fit();
  }

  return { el, update };
}

/**
 * @param {SeatView} seat
 * @param {RoomView} room
 */
function player(seat, { host, seats }) {
  const { name, bot, away, handicap_s, score } = seat;
  const notes = [
    seat.seat === host && t("tv.host"),
    away && t("tv.away"),
    handicap_s > 0 && t("room.handicap", { seconds: handicap_s }),
    score > 0 && t("units.points", { count: score }),
  ];
  return h(
    "li",
    { class: "card" },
    avatar(seat, bot ? "bot" : "human"),
    h(
      "div",
      { class: "grow" },
      h("p", { class: "name" }, nameLabel(name, seats)),
      h("small", {}, joinFacts(...notes)),
    ),
  );
}
