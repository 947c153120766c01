/** Who is on which team, and the host's dialog for changing that. */

import { h, keyedList, setAttribute, setContent } from "../../../lib/dom.js";
import { joinFacts } from "../../../lib/format.js";
import { t } from "../../../lib/text.js";
import { button } from "../../../ui/controls.js";
import { openDialog } from "../../../ui/dialog.js";
import { liveMatch } from "../../../ui/match/words.js";
import { nameLabel, plainName } from "../../../ui/players/names.js";
import { seatAvatar, teamBadge, teamTag, tint } from "../../../ui/players/racers.js";
import { lineUp, teamColour } from "../../../ui/players/teams.js";

/** @import {Session} from "../../../net/session.js" */
/** @import {RoomView, SeatView} from "../../../protocol/types.js" */

/**
 * The player's own team comes first.
 * @param {RoomView} room
 * @param {number} you
 */
export function teamRosters(room, you) {
  const own = room.seats.find(({ seat }) => seat === you)?.team;
  const teams = lineUp(room).sort((a, b) => Number(b.team === own) - Number(a.team === own));
  const rosters = teams.map(({ team, name, members }) =>
    h(
      "li",
      {},
      h(
        "p",
        { class: "row" },
        teamBadge(team),
        h("b", {}, name),
        team === own && h("span", { class: "tag" }, t("ways.your_team")),
      ),
      h(
        "p",
        { class: "teammates" },
        ...members.map((player) =>
          h(
            "span",
            { class: "teammate" },
            seatAvatar(player),
            h("span", { class: "name" }, nameLabel(player.name, room.seats)),
          ),
        ),
        !members.length && h("small", {}, t("ways.empty_team")),
      ),
    ),
  );
  return h("ul", { class: "stack rosters", "aria-label": t("ways.teams") }, ...rosters);
}

/**
 * The rows keep the order of the seats, so that none moves under the finger.
 * @param {Session} session
 */
export function openTeamsEditor(session) {
  const sizes = h("p", { class: "team-sizes", role: "status" });
  const list = h("ul", { class: "seat-options" });
  const showRows = keyedList(
    list,
    (/** @type {{player: SeatView, room: RoomView}} */ { player }) => player.seat,
    ({ player, room }) => editorRow(session, player.seat, room),
  );
  const balance = button(t("ways.balance"), () => session.send({ type: "balance_teams" }));
  const note = h("small");
  const done = button(t("ways.done"), () => dialog.close(), { kind: "primary" });
  const foot = h(
    "div",
    { class: "stack dialog-foot" },
    sizes,
    h("div", { class: "button-row" }, balance, done),
  );
  const dialog = openDialog(t("ways.teams"), list, note, foot);

  function update() {
    const { room } = session.state;
    if (!room) return;
    const tags = lineUp(room).map(({ team, name, members }) =>
      teamTag(team, joinFacts(name, String(members.length))),
    );
    setContent(sizes, ...tags);
    showRows(room.seats.map((player) => ({ player, room })));
    balance.hidden = Boolean(liveMatch(room));
    const upkeep = room.options.teams_arranged ? t("ways.arranged") : t("ways.kept_level");
    setContent(note, balance.hidden ? t("ways.points_stay") : upkeep);
  }

  dialog.addEventListener("close", session.subscribe(update));
  update();
}

/**
 * @param {Session} session
 * @param {number} seat
 * @param {RoomView} initial
 */
function editorRow(session, seat, initial) {
  const options = lineUp(initial).map(({ team, name }) => h("option", { value: team }, name));
  const move = () => session.send({ type: "set_team", seat, team: Number(select.value) });
  /** @type {HTMLSelectElement} */
  const select = h("select", { onchange: move }, ...options);
  const [face, who] = [h("span"), h("span", { class: "grow name" })];
  return {
    el: h("li", { class: "row" }, face, who, select),
    /** @param {{player: SeatView, room: RoomView}} row */
    update({ player, room }) {
      const { name, team } = player;
      setContent(face, seatAvatar(player));
      setContent(who, nameLabel(name, room.seats));
      setAttribute(select, "aria-label", t("ways.team_for", { name: plainName(name) }));
      select.value = String(team);
      if (team) tint(select, teamColour(team));
    },
  };
}
