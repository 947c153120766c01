import { bestTime, recordBestTime } from "../../../device/history/best-times.js";
import { h, setContent } from "../../../lib/dom.js";
import { boardName, formatTime, joinFacts } from "../../../lib/format.js";
import { t, tParts } from "../../../lib/text.js";
import { statistics } from "../../../review/statistics.js";
import { icon } from "../../../ui/icons.js";
import { lastRaceTitle } from "../../../ui/match/words.js";
import { isAgainstBots } from "../../../ui/players/racers.js";
import { byTeam } from "../../../ui/players/teams.js";
import { onRestartKey } from "../../../ui/restart-key.js";
import { resultHeadline, resultTags } from "../../../ui/results/standings-list.js";
import { announce } from "../../../ui/toast.js";
import { inviteButton } from "../../room/invite.js";
import { roomMenuButton } from "../../room/menu.js";
import { nameInvitation } from "../../room/players.js";
import { startRace } from "../../saved-game.js";
import { matchProgress } from "../match-progress.js";
import { eveningLine, roomLayout } from "../room-layout.js";
import { howItWent, ownStanding, raceTable, whatNext } from "./parts.js";

/** @import {Session} from "../../../net/session.js" */
/** @import {RaceView, Standing} from "../../../protocol/types.js" */
/** @import {App} from "../../main.js" */
/** @import {RoomScreen, RoomState} from "../../visit.js" */

const ENDINGS = {
  finished: "",
  time_limit: t("results.time_limit"),
  host: t("results.ended_early"),
};

/**
 * @param {App} app
 * @param {Session} session
 * @param {RoomState} initial
 * @returns {RoomScreen}
 */
export function standingsScreen(app, session, { room, seat }) {
  const race = /** @type {RaceView} */ (room.race);
  const own = ownStanding(race, seat);
  const total = byTeam(race.standings ?? []).length;
  if (own && race.ranked && race.teams !== 1)
    announce(t("announce.placed", { count: own.place, ordinal: true, total }));

  const hasBotsOnly = isAgainstBots(room);
  // Not waiting for the bots is no early end.
  const isSkipped = hasBotsOnly && race.ending === "host" && own?.status === "cleared";
  const hadNoRivals =
    hasBotsOnly && own?.time_ms && race.standings?.every((each) => each === own || !each.taps);
  const facts = [
    race.scored && lastRaceTitle(room),
    boardName(race),
    own && own.place > 3 && t("results.placed", { count: own.place, ordinal: true }),
    race.ending &&
      !race.called_off &&
      !isSkipped &&
      (race.closing && race.ending === "time_limit" ? t("ways.closing") : ENDINGS[race.ending]),
  ];
  const headline = h("h1");
  /** @param {RaceView} renamed */
  const verdict = (renamed) =>
    resultHeadline(hadNoRivals ? { ...race, ranked: false } : renamed, seat);
  const title = h("div", { class: "grow verdict" }, headline, h("small", {}, joinFacts(...facts)));
  const [table, match] = [raceTable(session, race, seat), matchProgress()];
  table.el.hidden = !race.ranked && Boolean(own);
  const leader = h("p", { class: "muted evening" });
  const [invite, actions] = [inviteButton(session), whatNext(session)];
  // They came during the race, and so have seen no other invitation.
  const invitation = own?.late ? nameInvitation(session) : null;
  const canRestart = () => race.can_restart && session.state.room?.seats.length === 1;
  const keyHint = h(
    "small",
    { class: "key-hints" },
    h("span", {}, ...tParts("race.key_restart", { key: h("kbd", { translate: "no" }, "R") })),
  );
  actions.el.append(keyHint);
  const el = roomLayout(app, session, {
    bar: [title, invite.el, roomMenuButton(app, session)],
    columns: [
      h(
        "div",
        { class: "stack" },
        own && !race.ranked && timeCard(race, own),
        hadNoRivals ? h("p", { class: "warning" }, t("race_now.bots_absent")) : null,
        invitation?.el,
        match.news,
        table.el,
        leader,
        own && statistics(own, race),
      ),
      h(
        "div",
        { class: "stack roomy" },
        match.table,
        !race.called_off && howItWent(session, race, seat),
      ),
    ],
    foot: actions.el,
  });

  /** @param {RoomState} state */
  function update(state) {
    const hasEvening = race.scored && race.race > 1 && !state.room.match;
    setContent(headline, ...verdict(state.room.race ?? race));
    setContent(leader, ...(hasEvening ? eveningLine(state.room.seats) : []));
    keyHint.hidden = !canRestart();
    invite.update(state.room);
    for (const part of [invitation, match, table, actions]) part?.update(state);
  }

  setContent(headline, ...verdict(race));
  return { el, update, onHide: onRestartKey(() => canRestart() && startRace(session)) };
}

/**
 * @param {RaceView} race
 * @param {Standing} own
 */
function timeCard(race, own) {
  const { seat, time_ms: time, hits } = own;
  if (time === null) return null;
  const isRecord = recordBestTime(race, seat);
  const best = race.best_time_key === null ? null : bestTime(race.best_time_key, race.size);
  let verdict = race.size === "custom" ? t("best.custom") : t("best.hinted");
  if (isRecord) verdict = t("best.new");
  else if (race.counts_for_best && best !== null)
    verdict = t("best.yours", { time: formatTime(best, 2) });
  announce(t("announce.time", { time: formatTime(time, 2), verdict }));
  return h(
    "div",
    { class: isRecord ? "card solo-result record" : "card solo-result" },
    h("b", {}, formatTime(time, 2)),
    h("p", {}, isRecord && icon("trophy"), verdict),
    h("p", { class: "remarks" }, t("standings.hits", { count: hits }), ...resultTags(own)),
  );
}
