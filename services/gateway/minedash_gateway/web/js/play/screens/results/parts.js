/** What the standings and the podium both have. */

import { settings } from "../../../device/choices.js";
import { rememberSent } from "../../../device/sent-challenges.js";
import { h, setContent } from "../../../lib/dom.js";
import { report } from "../../../lib/problems.js";
import { t } from "../../../lib/text.js";
import { appUrl } from "../../../net/api.js";
import { publicUrl } from "../../../net/links.js";
import { progressChart } from "../../../review/chart.js";
import { button } from "../../../ui/controls.js";
import { icon } from "../../../ui/icons.js";
import { cheerBar } from "../../../ui/players/cheers.js";
import { isAgainstBots } from "../../../ui/players/racers.js";
import { calledOffNote, standingsList } from "../../../ui/results/standings-list.js";
import { openRename } from "../../../ui/settings/name-form.js";
import { openShareDialog } from "../../../ui/share-dialog.js";
import { raceAgain } from "../../race-now.js";
import { startRace } from "../../saved-game.js";
import { hostActions } from "../room-layout.js";
import { reviewButton } from "./review-button.js";

/** @import {Problem} from "../../../lib/problems.js" */
/** @import {Session} from "../../../net/session.js" */
/** @import {MatchView, RaceView} from "../../../protocol/types.js" */
/** @import {RoomState} from "../../visit.js" */

/**
 * Undefined for someone who had no board, and in a race that was called off.
 * @param {RaceView} race
 * @param {number} seat
 */
export function ownStanding({ called_off, standings }, seat) {
  return called_off ? undefined : standings?.find((standing) => standing.seat === seat);
}

/**
 * The race's list, under the question that someone who was put out is left with.
 * @param {Session} session
 * @param {RaceView} race
 * @param {number} seat
 */
export function raceTable(session, race, seat) {
  const own = ownStanding(race, seat);
  // Not by status, which is the team's if it went on to clear.
  const wasOut = race.ranked && race.penalty === "out" && own?.hits && !own.gentle;
  const why = wasOut ? reviewButton(session, t("review.why"), { atLastHit: true }) : null;
  const list = h("div");
  return {
    el: h("div", { class: "stack" }, why, list),
    /** @param {RoomState} state */
    update({ room }) {
      const context = { you: seat, seats: race.scored ? room.seats : [], match: room.match };
      const renamed = room.race?.standings ?? [];
      setContent(list, race.called_off ? calledOffNote() : standingsList(renamed, context));
    },
  };
}

/**
 * @param {Session} session
 * @param {RaceView} race
 * @param {number} seat
 */
export function howItWent(session, race, seat) {
  const review = ownStanding(race, seat) ? t("results.review_mine") : t("results.review");
  const { day, share } = race.table ?? {};
  const table = { class: "button quiet", href: appUrl(`c/${share}`) };
  return h(
    "section",
    { class: "stack" },
    h("h2", { class: "caption" }, t("common.how_it_went")),
    progressChart(race.standings ?? [], race.clock_ms, seat),
    reviewButton(session, review),
    share && h("a", table, icon("trophy"), t("results.challenge_table")),
    !day && shareButton(session),
  );
}

/**
 * The cheers, and the host's ways on.
 * @param {Session} session
 */
export function whatNext(session) {
  const next = button("", () => startRace(session), { kind: "primary" });
  const actions = hostActions(
    "board",
    next,
    button(t("room.to_lobby"), () => session.send({ type: "open_lobby" })),
    button(t("results.to_setup"), () => session.send({ type: "open_setup" })),
  );
  const cheers = cheerBar(session);
  const again = raceAgain(session);
  actions.el.prepend(cheers.el, again.el);
  return {
    el: actions.el,
    /** @param {RoomState} state */
    update(state) {
      setContent(next, nextLabel(state.room.match));
      again.el.hidden = !isAgainstBots(state.room);
      cheers.el.hidden = state.room.seats.length === 1 || !again.el.hidden;
      cheers.update(state);
      again.update(state.room);
      actions.update(state);
    },
  };
}

/** @param {MatchView | null} match */
function nextLabel(match) {
  if (!match) return t("results.new_board");
  if (match.winners) return t("match.again");
  return match.deciding ? t("match.deciding") : t("match.next_race");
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
  const { room, welcome } = session.state;
  const standings = room?.race?.standings ?? [];
  try {
    const { share } = await session.request({ type: "share_race" }, "shared");
    rememberSent(share, standings.find(({ seat }) => seat === welcome?.seat) ?? standings[0]);
    openShareDialog({
      title: t("results.challenge"),
      detail: t("results.challenge_detail"),
      url: await publicUrl(`c/${share}`),
    });
  } catch (error) {
    report(/** @type {Problem} */ (error));
  }
}
