/** A stay in one room: shows the screen for its phase, and keeps the device in step with it. */

import { recordBestTime } from "../device/best-times.js";
import { soloSave } from "../device/saves.js";
import { forgetSeat, rememberSeat } from "../device/seats.js";
import { changeSettings } from "../device/settings.js";
import { appPath, appUrl } from "../net/api.js";
import { Session } from "../net/session.js";
import { linkBanner } from "../ui/link-banner.js";
import { toast } from "../ui/toast.js";
import { raceScreen } from "./race/screen.js";
import { lobbyScreen } from "./screens/lobby.js";
import { closedScreen, connectingScreen, secondTabScreen } from "./screens/notices.js";
import { setupScreen } from "./screens/setup.js";
import { standingsScreen } from "./screens/standings.js";
import { show } from "./stage.js";

/** @import {SessionState} from "../net/session.js" */
/** @import {Entry, Error as Refusal, Welcome} from "../protocol/types.js" */
/** @import {App} from "./main.js" */
/** @import {Screen} from "./stage.js" */

const MENDED_IN_THE_FORM = ["room_not_found", "room_full", "room_locked", "bad_name", "too_large"];

const SCREENS = {
  lobby: lobbyScreen,
  setup: setupScreen,
  countdown: raceScreen,
  racing: raceScreen,
  standings: standingsScreen,
};

/**
 * @param {App} app
 * @param {Entry} entry
 * @param {string | null} name For a new seat.
 * @returns {() => void} Ends the visit, keeping the seat.
 */
export function startVisit(app, entry, name) {
  /** @type {Session} */
  const session = new Session(entry, (code) => {
    const asNewcomer = !session.state.welcome && soloSave.read()?.code !== code;
    return asNewcomer ? { type: "join", code, name } : soloSave.restoreEntry(code);
  });
  const banner = document.body.appendChild(linkBanner(session));
  const stops = [soloSave.follow(session), reportVisibility(session), session.subscribe(onChange)];
  /** @type {Screen} */
  let screen = connectingScreen(app);
  let shownKey = "";
  show(screen);

  /**
   * @param {SessionState} state
   * @param {SessionState} before
   */
  function onChange(state, before) {
    const { welcome, room, link, refusal } = state;
    if (link === "closed" && refusal) return onClosed(refusal, welcome);
    if (welcome && welcome.token !== before.welcome?.token) onSeated(welcome);
    if (!room || typeof welcome?.seat !== "number") return;
    if (room.race?.ending) recordBestTime(room.race, welcome.seat);

    const roomState = { ...state, room, seat: welcome.seat, isHost: room.host === welcome.seat };
    if (roomState.isHost && before.room && before.room.host !== room.host) {
      toast("You are now the host.");
    }
    const createScreen = SCREENS[room.phase];
    const key = `${welcome.token} ${createScreen.name} ${room.race?.race}`;
    if (key !== shownKey) {
      shownKey = key;
      screen = createScreen(app, session, roomState);
      show(screen);
    }
    screen.update?.(roomState);
  }

  /** @param {Welcome} welcome */
  function onSeated(welcome) {
    rememberSeat(welcome);
    if (entry.type === "join" && name) changeSettings({ name });
    const address = appUrl(`r/${welcome.code}`);
    if (appPath() || history.state) history.replaceState(null, "", address);
    else history.pushState(null, "", address);
  }

  /**
   * @param {Refusal} refusal
   * @param {Welcome | null} welcome
   */
  function onClosed(refusal, welcome) {
    end();
    const { code, token } = welcome ?? { code: "", token: null, ...entry };
    if (token && (refusal.code === "replaced" || refusal.code === "seat_in_use")) {
      show(secondTabScreen(app, refusal, { code, token }));
    } else if (code && !welcome && MENDED_IN_THE_FORM.includes(refusal.code)) {
      app.askForCode({ code, name, problem: refusal.message });
    } else {
      if (token && ["removed", "left", "bad_token"].includes(refusal.code)) forgetSeat(token);
      show(closedScreen(app, refusal));
    }
  }

  function end() {
    for (const stop of stops.splice(0)) stop();
    session.close();
    banner.remove();
  }

  return end;
}

/**
 * Tells the room when the page is out of sight, which pauses a game played alone.
 * @param {Session} session
 */
function reportVisibility(session) {
  /** @type {boolean | null} Null when the room may have missed it. */
  let told = false;
  function report() {
    if (session.state.link !== "online") {
      if (session.state.welcome) told = null;
    } else if (told !== document.hidden) {
      told = document.hidden;
      session.send({ type: "set_page_hidden", hidden: told });
    }
  }
  const unsubscribe = session.subscribe(report);
  document.addEventListener("visibilitychange", report);
  return () => {
    unsubscribe();
    document.removeEventListener("visibilitychange", report);
  };
}
