import { h, setContent } from "../../../lib/dom.js";
import { joinFacts } from "../../../lib/format.js";
import { t } from "../../../lib/text.js";
import { throwConfetti } from "../../../ui/confetti.js";
import { awardList, podium } from "../../../ui/match/podium.js";
import { matchTable } from "../../../ui/match/table.js";
import { formatName, matchHeadline, rowOf } from "../../../ui/match/words.js";
import { inviteButton } from "../../room/invite.js";
import { roomMenuButton } from "../../room/menu.js";
import { roomLayout } from "../room-layout.js";
import { howItWent, raceTable, whatNext } from "./parts.js";

/** @import {Session} from "../../../net/session.js" */
/** @import {MatchView} from "../../../protocol/types.js" */
/** @import {App} from "../../main.js" */
/** @import {RoomScreen, RoomState} from "../../visit.js" */

/**
 * The end of a match, with its last race unless the host had moved on from that.
 * @param {App} app
 * @param {Session} session
 * @param {RoomState} initial
 * @returns {RoomScreen}
 */
export function podiumScreen(app, session, { room, seat }) {
  const match = /** @type {MatchView} */ (room.match);
  const place = rowOf(match, seat)?.place ?? 1;
  // One board that is not cleared ends a knockout against the clock.
  const isBeaten = match.format === "knockout" && !match.winners?.length;
  const facts = joinFacts(
    formatName(match.format),
    match.played < match.races && !isBeaten && t("results.ended_early"),
    place > 1 && t("results.placed", { count: place, ordinal: true }),
  );
  const headline = h("h1", {}, ...matchHeadline(match, seat));
  const title = h("div", { class: "grow champion" }, headline, h("small", {}, facts));
  const honours = h("div", { class: "stack roomy honours" });
  const hasTable = match.teams !== 1 && (match.rows.length > 3 || match.format === "knockout");
  const ranking = h("div", { hidden: !hasTable });
  const race = room.race?.called_off ? null : room.race;
  const table = race && raceTable(session, race, seat);
  const lastRace =
    race &&
    h(
      "div",
      { class: "stack" },
      h("h2", { class: "caption" }, t("match.last_race")),
      table?.el,
      howItWent(session, race, seat),
    );
  const [invite, actions] = [inviteButton(session), whatNext(session)];
  const el = roomLayout(app, session, {
    bar: [title, invite.el, roomMenuButton(app, session)],
    columns: [honours, h("div", { class: "stack roomy" }, ranking, lastRace)],
    foot: actions.el,
  });
  el.classList.add("match-over");
  if (match.winners?.length) throwConfetti();

  /** @param {RoomState} state */
  function update(state) {
    const renamed = state.room.match ?? match;
    setContent(headline, ...matchHeadline(renamed, seat));
    setContent(honours, podium(renamed), awardList(renamed));
    setContent(ranking, matchTable(renamed, seat));
    table?.update(state);
    invite.update(state.room);
    actions.update(state);
  }

  return { el, update };
}
