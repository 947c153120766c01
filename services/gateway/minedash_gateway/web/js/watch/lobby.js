/** Before a race: how to join, who is here, and what the host has chosen. */

import { h, setContent } from "../lib/dom.js";
import { describeRace, joinFacts } from "../lib/format.js";
import { t } from "../lib/text.js";
import { logo } from "../ui/controls.js";
import { chosenWays } from "../ui/match/options.js";
import { liveMatch, raceTitle, rowOf, rowResult, stakes } from "../ui/match/words.js";
import { nameLabel } from "../ui/players/names.js";
import { helpFacts, needsBotTag, seatAvatar, tint } from "../ui/players/racers.js";
import { lineUp, teamColour } from "../ui/players/teams.js";
import { joinPanel, shrinkToFit } from "./frame.js";

/** @import {MatchRow, RoomView, SeatView} from "../protocol/types.js" */

/** One more column is added past each of these. */
const PLAYERS_PER_LAYOUT = [6, 16, 27];
/** Past this, each team's list has two columns. */
const MOST_TEAM_ROWS = 8;

/** @param {RoomView} initial */
export function lobbyView({ code }) {
  const join = joinPanel(code);
  const title = h("h1");
  const next = h("p", { class: "muted" });
  const roster = h("div", { class: "tv-roster" });
  const line = h("p", { class: "tv-note" });
  const fit = shrinkToFit(roster, 2);
  const el = h(
    "main",
    { class: "tv lobby" },
    h("div", { class: "welcome card" }, logo(), join.el),
    h("div", { class: "guests" }, title, next, roster),
  );

  /** @param {RoomView} room */
  function update(room) {
    const { seats, options, phase } = room;
    const match = liveMatch(room);
    const isSetup = phase === "setup";
    join.update(room);
    const heading = isSetup ? raceTitle(room) : t("room.players", { count: seats.length });
    setContent(title, heading);
    const ways = chosenWays(options).filter((way) => way !== heading);
    const hidden = options.hidden_boards && t("tv.boards_hidden");
    const choices = joinFacts(...ways, describeRace(options), hidden);
    setContent(next, isSetup ? choices : t("tv.waiting"));
    const atStake = match ? stakes(match) : [];
    setContent(line, atStake.length ? h("b", {}, ...atStake) : h("small", {}, t("tv.rules")));
    roster.classList.toggle("teams", options.teams > 1);
    const columns = 1 + PLAYERS_PER_LAYOUT.filter((most) => seats.length > most).length;
    setContent(roster, ...(options.teams > 1 ? teamLists(room) : [list(seats, columns, room)]));
    fit();
  }

  return { el, line, update };
}

/** @param {RoomView} room */
function teamLists(room) {
  const teams = lineUp(room);
  // The teams stand two abreast.
  const rows =
    Math.max(...teams.map(({ members }) => members.length)) * Math.ceil(teams.length / 2);
  return teams.map(({ team, name, members }) => {
    const row = room.match?.rows.find((each) => each.team === team);
    const title = h("h2", {}, joinFacts(name, standing(row, room)));
    const players = list(members, rows > MOST_TEAM_ROWS ? 2 : 1, room);
    return tint(h("section", {}, title, players), teamColour(team));
  });
}

/**
 * @param {SeatView[]} seats
 * @param {number} columns
 * @param {RoomView} room
 */
function list(seats, columns, room) {
  const el = h("ul", { class: "tv-players" }, ...seats.map((seat) => player(seat, room)));
  el.style.setProperty("--columns", String(columns));
  return el;
}

/**
 * @param {SeatView} seat
 * @param {RoomView} room
 */
function player(seat, room) {
  const { host, seats, match } = room;
  const { name, away, score } = seat;
  const notes = [
    needsBotTag(seat) && t("tv.bot"),
    seat.seat === host && t("tv.host"),
    away && t("tv.away"),
    ...helpFacts(seat),
    match
      ? !match.teams && standing(rowOf(match, seat.seat), room)
      : score > 0 && t("units.points", { count: score }),
  ];
  return h(
    "li",
    { class: "card" },
    seatAvatar(seat),
    h(
      "div",
      { class: "grow" },
      h("p", { class: "name" }, nameLabel(name, seats)),
      h("small", {}, joinFacts(...notes)),
    ),
  );
}

/**
 * In a match, its score stands in for the evening's.
 * @param {MatchRow | null | undefined} row
 * @param {RoomView} room
 */
function standing(row, { match }) {
  return match && (row ? rowResult(row, match) : t("tv.watching"));
}
