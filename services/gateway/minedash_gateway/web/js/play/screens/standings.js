import { bestTime, recordBestTime } from "../../device/best-times.js";
import { settings } from "../../device/choices.js";
import { h, setContent } from "../../lib/dom.js";
import { boardName, formatTime, joinFacts } from "../../lib/format.js";
import { report } from "../../lib/problems.js";
import { t, tParts } from "../../lib/text.js";
import { publicUrl } from "../../net/links.js";
import { progressChart } from "../../review/chart.js";
import { openRoomReview } from "../../review/dialog.js";
import { statistics } from "../../review/statistics.js";
import { button } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { openRename } from "../../ui/name-form.js";
import { nameText } from "../../ui/names.js";
import { onRestartKey } from "../../ui/restart-key.js";
import { openShareDialog } from "../../ui/share-dialog.js";
import {
  calledOffNote,
  resultHeadline,
  resultTags,
  standingsList,
} from "../../ui/standings-list.js";
import { announce } from "../../ui/toast.js";
import { inviteButton } from "../invite.js";
import { roomMenuButton } from "../room-menu.js";
import { startRace } from "../saved-game.js";
import { hostActions, roomLayout } from "./room-layout.js";

/** @import {Problem} from "../../lib/problems.js" */
/** @import {Session} from "../../net/session.js" */
/** @import {RaceView, SeatView, Standing} from "../../protocol/types.js" */
/** @import {App} from "../main.js" */
/** @import {RoomScreen, RoomState} from "../visit.js" */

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
  const standings = race.called_off ? [] : (race.standings ?? []);
  const own = standings.find((standing) => standing.seat === seat);
  if (own && race.ranked)
    announce(t("announce.placed", { count: own.place, ordinal: true, total: standings.length }));

  const facts = [
    race.scored && t("race.title", { number: race.race }),
    boardName(race),
    own && own.place > 3 && t("results.placed", { count: own.place, ordinal: true }),
    race.ending && !race.called_off && ENDINGS[race.ending],
  ];
  const headline = h("h1");
  const title = h("div", { class: "grow verdict" }, headline, h("small", {}, joinFacts(...facts)));
  const list = h("div", { hidden: !race.ranked && Boolean(own) });
  const leader = h("p", { class: "muted evening" });
  const afterRace = h("section", { class: "stack" });
  afterRace.append(
    h("h2", { class: "caption" }, t("common.how_it_went")),
    progressChart(standings, race.clock_ms, seat),
    button(own ? t("results.review_mine") : t("results.review"), () => openRoomReview(session)),
    shareButton(session),
  );
  const invite = inviteButton(session);
  const actions = nextBoard(session);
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
        list,
        leader,
        own && statistics(own, race),
      ),
      !race.called_off && afterRace,
    ],
    foot: actions.el,
  });

  /** @param {RoomState} state */
  function update(state) {
    const seats = race.scored ? state.room.seats : [];
    const renamed = state.room.race ?? race;
    setContent(headline, ...resultHeadline(renamed, seat));
    setContent(
      list,
      race.called_off
        ? calledOffNote()
        : standingsList(renamed.standings ?? [], { you: seat, seats }),
    );
    setContent(leader, ...(race.race > 1 ? eveningLine(seats) : []));
    keyHint.hidden = !canRestart();
    invite.update(state.room);
    actions.update(state);
  }

  setContent(headline, ...resultHeadline(race, seat));
  return { el, update, onHide: onRestartKey(() => canRestart() && startRace(session)) };
}

/** @param {Session} session */
function nextBoard(session) {
  return hostActions(
    "board",
    button(t("results.new_board"), () => startRace(session), { kind: "primary" }),
    button(t("room.to_lobby"), () => session.send({ type: "open_lobby" })),
    button(t("results.to_setup"), () => session.send({ type: "open_setup" })),
  );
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

/** @param {SeatView[]} seats */
function eveningLine(seats) {
  const top = Math.max(0, ...seats.map(({ score }) => score));
  const leaders = seats.filter(({ score }) => score === top);
  if (!top) return [];
  if (leaders.length > 1)
    return tParts("results.leaders", {
      count: leaders.length,
      points: t("results.points", { count: top }),
    });
  return tParts("results.leader", { name: nameText(leaders[0].name), count: top });
}

/** @param {Session} session */
function shareButton(session) {
  let isSharing = false;
  async function share() {
    if (isSharing) return;
    isSharing = true;
    await shareRace(session);
    isSharing = false;
  }
  const why = t("results.why_name");
  const onTap = () =>
    settings.state.name ? share() : openRename(session, { why, onSaved: share });
  return button(t("results.challenge"), onTap, { kind: "quiet", icon: "ghost" });
}

/** @param {Session} session */
async function shareRace(session) {
  try {
    const { share } = await session.request({ type: "share_race" }, "shared");
    openShareDialog({
      title: t("results.challenge"),
      detail: t("results.challenge_detail"),
      url: await publicUrl(`c/${share}`),
    });
  } catch (error) {
    report(/** @type {Problem} */ (error));
  }
}
