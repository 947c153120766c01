/** The big screen, at `/watch` and `/watch/CODE`. It asks for a code, then needs nobody. */

import { keepAwake } from "../device/wake-lock.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { appPath, appUrl } from "../net/api.js";
import { parseCode } from "../net/links.js";
import { Session } from "../net/session.js";
import { onBackOrForward } from "../ui/history.js";
import { reportLink } from "../ui/link-banner.js";
import { finishedMatch } from "../ui/match/words.js";
import { notice } from "../ui/notice.js";
import { cheerList } from "../ui/players/cheers.js";
import { problemText } from "../ui/problems.js";
import { show } from "../ui/stage.js";
import { codeEntry } from "./code-entry.js";
import { footer } from "./footer.js";
import { lobbyView } from "./lobby.js";
import { podiumView } from "./podium.js";
import { raceView } from "./race/view.js";
import { resultsView } from "./results.js";
import { play } from "./sound.js";

/** @import {SessionState} from "../net/session-state.js" */
/** @import {RoomView} from "../protocol/types.js" */
/** @import {SoundName} from "./sound.js" */

/**
 * @typedef {object} View
 * @property {HTMLElement} el
 * @property {HTMLElement} line For the middle of the footer.
 * @property {SoundName | null} [sound] To play as it appears.
 * @property {(room: RoomView, state: SessionState) => void} update
 */

const VIEWS = {
  lobby: lobbyView,
  setup: lobbyView,
  countdown: raceView,
  racing: raceView,
  standings: resultsView,
};
/** Long enough that gateways half-way through an upgrade cause no storm of reloads. */
const RELOAD_AFTER_MS = 2000;

let stopWatching = () => {};

/** @param {{code?: string, problem?: string}} [form] */
function askForCode(form) {
  stopWatching();
  const entry = codeEntry((code) => {
    history.pushState(null, "", appUrl(`watch/${code}`));
    route();
  }, form);
  show(entry);
}

/** @param {string} code */
function watch(code) {
  const session = new Session({ type: "watch", code });
  const stopReporting = reportLink(session);
  const another = h("a", { class: "button quiet", href: appUrl("watch") }, t("tv.another_room"));
  const cheers = cheerList(session.state.cheers);
  show({ el: notice(t("common.connecting"), another) });
  /** @type {View} */
  let view;
  let shownKey = "";
  let reloadTimer = 0;

  const unsubscribe = session.subscribe((state, before) => {
    const { room, link, refusal, outdated } = state;
    const isRacing = room?.phase === "countdown" || room?.phase === "racing";
    if (refusal?.code === "unsupported_protocol" || (outdated && room && !isRacing)) {
      reloadTimer ||= setTimeout(() => location.reload(), RELOAD_AFTER_MS);
    } else if (link === "closed")
      return askForCode({ code, problem: refusal ? problemText(refusal) : undefined });
    if (!room) return;
    const createView = finishedMatch(room) ? podiumView : VIEWS[room.phase];
    const key = `${createView.name} ${room.race?.race}`;
    if (key !== shownKey) {
      view = createView(room);
      view.el.append(footer(view.line, cheers.el));
      show(view);
      if (view.sound) play(view.sound);
    }
    shownKey = key;
    if (state.cheers !== before.cheers) cheers.update(state);
    else view.update(room, state);
  });
  keepAwake(true);
  stopWatching = () => {
    unsubscribe();
    session.close();
    stopReporting();
    clearTimeout(reloadTimer);
    keepAwake(false);
  };
}

function route() {
  stopWatching();
  const code = parseCode(`/${appPath()}`);
  if (code) watch(code);
  else askForCode(appPath() === "watch" ? {} : { problem: t("join.not_a_code") });
}

onBackOrForward(route);
route();
