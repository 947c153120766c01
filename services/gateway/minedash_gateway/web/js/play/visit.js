/** A stay in one room: shows the screen for its phase, and says what to do when it ends. */

import { lastSoloBoard, settings } from "../device/choices.js";
import { recordDays } from "../device/daily.js";
import { recordBestTime } from "../device/history/best-times.js";
import { recordGames } from "../device/history/recorder.js";
import { soloSave } from "../device/resume/saves.js";
import { rememberSeat, updateSeat } from "../device/resume/seats.js";
import { keepUnsentMoves } from "../device/resume/unsent-moves.js";
import { isSameBoard } from "../lib/boards.js";
import { report } from "../lib/problems.js";
import { t } from "../lib/text.js";
import { appPath, appUrl } from "../net/api.js";
import { countdownSeconds } from "../net/clock.js";
import { Session } from "../net/session.js";
import { changeHistory } from "../ui/history.js";
import { reportLink } from "../ui/link-banner.js";
import { finishedMatch } from "../ui/match/words.js";
import { withAnimalNames } from "../ui/players/animal-names.js";
import { isAgainstBots } from "../ui/players/racers.js";
import { problemText } from "../ui/problems.js";
import { show } from "../ui/stage.js";
import { toast } from "../ui/toast.js";
import { attemptedDay, entryByKey, resumeAttempt } from "./daily.js";
import { endOffer, lessonDialog } from "./lesson.js";
import { raceScreen } from "./race/screen.js";
import { botsStartScreen } from "./race-now.js";
import { keepSeatOnOffer, reportVisibility, stayAwake } from "./room/presence.js";
import { lobbyScreen } from "./screens/lobby.js";
import {
  closedScreen,
  connectingScreen,
  dailyClosedScreen,
  seatGoneScreen,
  secondTabScreen,
} from "./screens/notices.js";
import { dailyResultScreen } from "./screens/results/daily.js";
import { podiumScreen } from "./screens/results/podium.js";
import { standingsScreen } from "./screens/results/standings.js";
import { setupScreen } from "./screens/setup/screen.js";
import { summaryScreen } from "./screens/setup/summary.js";

/** @import {SessionState} from "../net/session-state.js" */
/** @import {Entry, Error as Refusal, RoomView, Welcome} from "../protocol/types.js" */
/** @import {Screen} from "../ui/stage.js" */
/** @import {App} from "./main.js" */

/**
 * @typedef {object} Arrival
 * @property {string | null} name For a new seat.
 * @property {boolean} [hasAskedToJoin] So a seat that has gone is replaced without a word.
 * @property {boolean} [wantsBots] It is for "Race now".
 * @property {boolean} [isDaily]
 */

/** @typedef {SessionState & {room: RoomView, seat: number, isHost: boolean}} RoomState */
/** @typedef {Screen & {update?: (state: RoomState) => void}} RoomScreen */

/** Refusals that another code or name may get past. */
const JOIN_FORM_ERRORS = ["room_not_found", "room_full", "room_locked", "bad_name", "too_large"];

const SCREENS = {
  lobby: lobbyScreen,
  setup: setupScreen,
  countdown: raceScreen,
  racing: raceScreen,
  standings: standingsScreen,
};

/**
 * @param {RoomState} state
 * @param {boolean} [wantsBots]
 */
function screenFor({ room, isHost }, wantsBots) {
  if (room.next_race === 1 && (wantsBots || isAgainstBots(room))) return botsStartScreen;
  if (room.phase === "standings" && room.race?.table?.day) return dailyResultScreen;
  if (finishedMatch(room)) return podiumScreen;
  return room.phase === "setup" && !isHost ? summaryScreen : SCREENS[room.phase];
}

/**
 * @param {App} app
 * @param {Entry} entry
 * @param {Arrival} arrival
 * @returns {() => void} Ends the visit, keeping the seat.
 */
export function startVisit(app, entry, { name, hasAskedToJoin, wantsBots, isDaily }) {
  /** @type {Session} */
  const session = new Session(withAnimalNames(entry), (lost, why) => {
    const { code, token } = lost;
    const isJoining = hasAskedToJoin && !session.state.welcome;
    const { animal } = settings.state;
    const join = /** @type {const} */ ({ type: "join", code, name, animal, former_token: token });
    const byKey = why.key === "bad_token" ? entryByKey(lost) : null;
    return soloSave.restoreEntry(code) ?? (isJoining ? withAnimalNames(join) : byKey);
  });
  const stops = [
    soloSave.follow(session),
    keepUnsentMoves(session, entry),
    reportLink(session),
    recordGames(session),
    session.subscribe(onChange),
    ...[reportVisibility, keepSeatOnOffer, stayAwake].map((follow) => follow(session)),
  ];
  /** @type {RoomScreen} */
  let screen = show(connectingScreen(app));
  let shownKey = "";
  let isPreparing = false;

  /**
   * @param {SessionState} state
   * @param {SessionState} before
   */
  function onChange(state, before) {
    const { welcome, room, link, refusal } = state;
    if (link === "closed" && refusal) return onClosed(refusal, welcome);
    if (welcome && welcome.token !== before.welcome?.token) onSeated(welcome);
    if (!room || typeof welcome?.seat !== "number") return;
    if (!before.room) bringChoices(room);
    // The day's board is dealt as its room opens, so there is no setup to show meanwhile.
    if (isPreparing || (!shownKey && room.phase === "setup" && room.dealing)) return;
    const day = attemptedDay(room.race);
    if (day && day !== attemptedDay(before.room?.race)) recordDays(day);
    if (room.race?.ending) recordBestTime(room.race, welcome.seat);

    const roomState = { ...state, room, seat: welcome.seat, isHost: room.host === welcome.seat };
    if (roomState.isHost && before.room && before.room.host !== room.host) {
      toast(t("room.now_host"));
    }
    const createScreen = screenFor(roomState, wantsBots);
    const key = `${welcome.token} ${createScreen.name} ${room.race?.race}`;
    if (key !== shownKey) {
      shownKey = key;
      const isRace = createScreen === raceScreen;
      if (isRace) endOffer();
      screen = show(createScreen(app, session, roomState), isRace ? undefined : lessonDialog());
    }
    // A paused race starts again with no change of screen.
    if (countdownSeconds(state.clock)) lessonDialog()?.close();
    screen.update?.(roomState);
  }

  /** @param {Welcome} welcome */
  function onSeated(welcome) {
    rememberSeat(welcome, entry.type === "join" ? entry.former_token : null);
    if (hasAskedToJoin && name) settings.change({ name });
    const address = appUrl(`r/${welcome.code}`);
    changeHistory(() => {
      if (appPath() || history.state) history.replaceState(null, "", address);
      else history.pushState(null, "", address);
    });
  }

  /**
   * A game played alone follows the device: its last board and penalty, its name and its animal.
   * @param {RoomView} room
   */
  function bringChoices(room) {
    const { solo_penalty: penalty, animal } = settings.state;
    const board = lastSoloBoard();
    const [own] = room.seats;
    const chosen = settings.state.name ?? own.name;
    if (room.race?.waits_for_player && (own.name !== chosen || (animal && own.animal !== animal))) {
      session.send({ type: "rename", name: chosen, animal });
    }
    const opensInSetup = entry.type === "create" && room.phase === "setup" && !room.dealing;
    if (!opensInSetup || (isSameBoard(room.options, board) && room.options.penalty === penalty))
      return;
    // Setup waits, so that its choices do not change under the player's eye.
    isPreparing = true;
    queueMicrotask(async () => {
      await session.request({ type: "set_options", ...board, penalty }, "room").catch(report);
      isPreparing = false;
      session.redraw();
    });
  }

  /**
   * @param {Refusal} refusal
   * @param {Welcome | null} welcome
   */
  function onClosed(refusal, welcome) {
    end();
    const { code, token } = welcome ?? { code: "", token: null, ...entry };
    if (token && (refusal.code === "replaced" || refusal.code === "seat_in_use")) {
      return show(secondTabScreen(app, refusal, { code, token }));
    }
    if (token) updateSeat(token, { seen_at: undefined });
    if (refusal.code === "attempt_running") resumeAttempt(app, String(refusal.params.code));
    else if (isDaily) show(dailyClosedScreen(app, refusal));
    else if (code && !welcome && JOIN_FORM_ERRORS.includes(refusal.code)) {
      app.askForCode({ code, name, problem: problemText(refusal) });
    } else if (token && (refusal.code === "removed" || refusal.code === "bad_token")) {
      show(seatGoneScreen(app, refusal, { code, token }));
    } else show(closedScreen(app, refusal));
  }

  function end() {
    for (const stop of stops.splice(0)) stop();
    session.close();
  }

  return end;
}
