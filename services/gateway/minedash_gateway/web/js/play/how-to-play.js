import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { appPath, appUrl } from "../net/api.js";
import { openDialog } from "../ui/dialog.js";
import { lessonButton } from "./lesson.js";

/** What the lesson leaves out, and a reminder of what it does not. */
const REFERENCE = [
  [t("how_to_play.goal_title"), t("how_to_play.goal")],
  [t("how_to_play.moves_title"), t("how_to_play.moves")],
  [t("how_to_play.mines_title"), t("how_to_play.mines")],
  [t("how_to_play.ways_title"), t("how_to_play.ways")],
  [t("how_to_play.keys_title"), t("how_to_play.keys")],
];

export function openHowToPlay() {
  const isInRoom = Boolean(appPath());
  const entries = REFERENCE.map(([title, text]) =>
    h("li", {}, h("h3", {}, title), h("small", {}, text)),
  );
  openDialog(
    t("how_to_play.title"),
    lessonButton(t("first_lesson.title"), t("first_lesson.offer_note")),
    !isInRoom && h("a", { class: "button quiet", href: appUrl("learn") }, t("how_to_play.more")),
    h("ul", { class: "stack reference" }, ...entries),
  );
}
