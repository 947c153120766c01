import { h, setAttribute, setContent } from "../../lib/dom.js";
import { joinFacts } from "../../lib/format.js";
import { t, tParts, wrapWords } from "../../lib/text.js";
import { MAX_SEATS } from "../../protocol/constants.js";
import { button, iconButton, logo } from "../../ui/controls.js";
import { liveMatch } from "../../ui/match/words.js";
import { settingsButton } from "../../ui/settings/dialog.js";
import { openHowToPlay } from "../how-to-play.js";
import { lessonOffer } from "../lesson.js";
import { inviteCard } from "../room/invite.js";
import { lockToggle, nameInvitation, playerList } from "../room/players.js";
import { matchProgress } from "./match-progress.js";
import { eveningLine, hostActions, roomLayout } from "./room-layout.js";

/** @import {Session} from "../../net/session.js" */
/** @import {BotLevel} from "../../protocol/types.js" */
/** @import {App} from "../main.js" */
/** @import {RoomScreen, RoomState} from "../visit.js" */

/** @type {BotLevel[]} */
const BOT_LEVELS = ["easy", "medium", "hard"];

/**
 * @param {App} app
 * @param {Session} session
 * @param {RoomState} initial
 * @returns {RoomScreen}
 */
export function lobbyScreen(app, session, { room: { code } }) {
  const count = h("h2", { class: "caption", "aria-live": "polite" });
  const [players, lock] = [playerList(session), lockToggle(session)];
  const [invitation, match] = [nameInvitation(session), matchProgress()];
  const leader = h("p", { class: "muted evening" });
  const botButtons = BOT_LEVELS.map((level) => {
    const add = () => session.send({ type: "add_bot", level });
    const el = button(t(`lobby.bots.${level}.button`), add, { kind: "quiet" });
    setAttribute(el, "aria-label", t(`lobby.bots.${level}.label`));
    return el;
  });
  const addBot = h(
    "div",
    { class: "stack" },
    h("h2", { class: "caption" }, t("lobby.add_bot")),
    h("div", { class: "button-row bots" }, ...botButtons),
  );
  const start = button(t("lobby.start"), () => session.send({ type: "open_setup" }), {
    kind: "primary",
  });
  const actions = hostActions("game", start);
  const el = roomLayout(app, session, {
    bar: [
      h(
        "h1",
        { class: "grow lobby-title" },
        ...wrapWords(tParts("lobby.title", { logo: logo() }), "span", "visually-hidden"),
      ),
      iconButton("help", t("how_to_play.title"), openHowToPlay),
      settingsButton(session),
    ],
    // The list comes last, so that no button moves as it grows.
    columns: [
      h(
        "div",
        { class: "stack roomy" },
        lessonOffer(),
        invitation.el,
        inviteCard(code),
        lock.el,
        addBot,
      ),
      h("div", { class: "stack" }, match.news, count, players.el, leader, match.table),
    ],
    foot: actions.el,
  });

  /** @param {RoomState} state */
  function update(state) {
    const { room, isHost } = state;
    setContent(
      count,
      joinFacts(t("room.players", { count: room.seats.length }), room.locked && t("lobby.locked")),
    );
    players.update(room);
    lock.update(room);
    addBot.hidden = !isHost;
    for (const add of botButtons) add.disabled = room.seats.length >= MAX_SEATS;
    setContent(leader, ...eveningLine(room.seats));
    setContent(start, liveMatch(room) ? t("match.go_on") : t("lobby.start"));
    for (const part of [invitation, match, actions]) part.update(state);
  }

  return { el, update };
}
