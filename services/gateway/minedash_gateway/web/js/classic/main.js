/** The page at `/classic`: finds the saved game or opens a new one, and keeps it saved. */

import { recordGames } from "../device/history/recorder.js";
import { noteOffered } from "../device/learning/progress.js";
import { savedGame } from "../device/resume/saves.js";
import { keepUnsentMoves } from "../device/resume/unsent-moves.js";
import { t } from "../lib/text.js";
import { Session } from "../net/session.js";
import { button } from "../ui/controls.js";
import { reportLink } from "../ui/link-banner.js";
import { notice } from "../ui/notice.js";
import { withAnimalNames } from "../ui/players/animal-names.js";
import { problemText } from "../ui/problems.js";
import { show } from "../ui/stage.js";
import { toast } from "../ui/toast.js";
import { classicScreen } from "./screen.js";

/** @import {Entry, Error as Refusal} from "../protocol/types.js" */

const NEW_ROOM = withAnimalNames({ type: "create", game: "classic" });
const saved = savedGame("classic", { keepsFinished: true });

/** @param {Entry} entry */
function play(entry = saved.rejoinEntry() ?? NEW_ROOM) {
  const session = new Session(entry, ({ code }) => saved.restoreEntry(code) ?? NEW_ROOM);
  const stops = [
    saved.follow(session),
    recordGames(session),
    keepUnsentMoves(session, entry),
    reportLink(session),
    session.subscribe(
      ({ clock }, before) => clock.running && !before.clock.running && noteOffered(),
    ),
  ];
  show(classicScreen(session));
  const unsubscribe = session.subscribe(({ link, refusal }) => {
    if (link !== "closed" || !refusal) return;
    for (const stop of [...stops, unsubscribe]) stop();
    onClosed(refusal);
  });
}

/** @param {Refusal} refusal */
function onClosed(refusal) {
  const { code } = refusal;
  const message = problemText(refusal);
  if (code === "bad_save") {
    toast(message);
    return play(NEW_ROOM);
  }
  const look = /** @type {const} */ ({ kind: "primary" });
  let way = button(t("classic.new_game"), () => play(NEW_ROOM), look);
  if (code === "replaced") way = button(t("common.play_in_this_tab"), () => play(), look);
  if (refusal.key === "closed_by_operator") way = button(t("classic.carry_on"), () => play(), look);
  if (code === "unsupported_protocol")
    way = button(t("common.reload"), () => location.reload(), look);
  show({ el: notice(message, way) });
}

play();
