import { settings } from "../../../device/choices.js";
import { h, setContent } from "../../../lib/dom.js";
import { t, tParts } from "../../../lib/text.js";
import { button, choice, choiceGroup } from "../../../ui/controls.js";
import { describePenalty, penaltyName } from "../../../ui/match/options.js";
import { liveMatch, raceTitle } from "../../../ui/match/words.js";
import { nameText } from "../../../ui/players/names.js";
import { inviteButton } from "../../room/invite.js";
import { giveUpSeat } from "../../room/leave.js";
import { roomMenuButton } from "../../room/menu.js";
import { savedGameOffer, startRace } from "../../saved-game.js";
import { matchProgress } from "../match-progress.js";
import { hostActions, roomLayout } from "../room-layout.js";
import { boardChoices } from "./board-choice.js";
import { moreOptions } from "./more-options.js";
import { paceOption } from "./pace.js";
import { waysToPlay } from "./ways.js";

/** @import {Session} from "../../../net/session.js" */
/** @import {Penalty, RoomView, SeatView} from "../../../protocol/types.js" */
/** @import {App} from "../../main.js" */
/** @import {RoomScreen, RoomState} from "../../visit.js" */

/** @type {Penalty[]} */
const PENALTIES = ["freeze_3", "freeze_5", "freeze_10", "out"];
const AWAY_NAMED = 3;

/**
 * The host's. Guests have a summary instead.
 * @param {App} app
 * @param {Session} session
 * @param {RoomState} initial
 * @returns {RoomScreen}
 */
export function setupScreen(app, session, initial) {
  /** @param {RoomState} state */
  const titleOf = ({ room }) => (isSolo(room) ? t("setup.solo") : raceTitle(room));
  const title = h("h1", { class: "grow" }, titleOf(initial));
  const boards = boardChoices(session, () => {
    more.el.open = true;
    boards.othersEl.scrollIntoView({ block: "center" });
  });
  const penalties = PENALTIES.map((penalty) => {
    const choose = () => choosePenalty(session, penalty);
    return { penalty, ...choice("penalty", choose, h("b", {}, penaltyName(penalty))) };
  });
  const penaltyNote = h("small");
  const away = h("p", { class: "outcome warning", "aria-live": "polite" });
  const invite = inviteButton(session);
  const saved = savedGameOffer((entry) => {
    giveUpSeat(session);
    app.enter(entry);
  });
  const [ways, pace, match] = [waysToPlay(session), paceOption(), matchProgress()];
  const more = moreOptions(session, boards.othersEl);
  more.el.addEventListener("toggle", () => session.redraw());
  const actions = hostActions(
    "race",
    button(t("setup.start"), start, { kind: "primary" }),
    button(t("room.to_lobby"), () => session.send({ type: "open_lobby" })),
  );
  const el = roomLayout(app, session, {
    bar: [title, invite.el, roomMenuButton(app, session)],
    columns: [
      h("div", { class: "stack roomy" }, saved, match.news, boards.usualEl),
      h(
        "div",
        { class: "stack" },
        choiceGroup(
          t("setup.penalty"),
          h("div", { class: "button-row" }, ...penalties.map(({ el }) => el)),
        ),
        penaltyNote,
        ways.el,
        more.el,
        pace.el,
        match.table,
      ),
    ],
    foot: actions.el,
  });
  // Beside Start, where the host is sure to see it and it moves nothing.
  actions.el.prepend(away);

  let isStarting = false;
  async function start() {
    if (isStarting) return;
    isStarting = true;
    if (await boards.settle()) startRace(session);
    isStarting = false;
  }

  /** @param {RoomState} state */
  function update(state) {
    const { room } = state;
    const { options, seats } = room;
    setContent(title, titleOf(state));
    boards.update(state, more.el.open);
    for (const { penalty, input } of penalties) input.checked = penalty === options.penalty;
    setContent(penaltyNote, describePenalty(options.penalty, isSolo(room)));
    setContent(away, ...(isOneSided(room) ? [t("ways.one_team")] : describeAway(seats)));
    if (saved) saved.hidden = !isSolo(room);
    ways.el.hidden = isSolo(room);
    pace.el.hidden = !isSolo(room);
    invite.update(room);
    for (const part of [ways, pace, more, match, actions]) part.update(state);
  }

  return { el, update };
}

/** @param {RoomView} room */
function isSolo(room) {
  return room.seats.length === 1 && !liveMatch(room);
}

/** @param {RoomView} room */
function isOneSided({ options, seats }) {
  return options.teams > 1 && seats.length > 1 && seats.every(({ team }) => team === seats[0].team);
}

/**
 * What is chosen alone is remembered for the next solo game.
 * @param {Session} session
 * @param {Penalty} penalty
 */
function choosePenalty(session, penalty) {
  const { room } = session.state;
  if (!session.send({ type: "set_options", penalty }) || room?.seats.length !== 1) return;
  settings.change({ solo_penalty: penalty });
}

/** @param {SeatView[]} seats */
function describeAway(seats) {
  const away = seats.filter((seat) => seat.away);
  if (!away.length) return [];
  const names = away.slice(0, AWAY_NAMED).map(({ name }) => nameText(name));
  const count = away.length - names.length;
  return count
    ? tParts("setup.away_and_more", { names, count })
    : tParts("setup.away", { names, count: names.length });
}
