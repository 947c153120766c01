import { settings } from "../../device/choices.js";
import { soloSave } from "../../device/saves.js";
import { seatToOffer } from "../../device/seats.js";
import { h } from "../../lib/dom.js";
import { t, tParts } from "../../lib/text.js";
import { appUrl } from "../../net/api.js";
import { button, iconButton, logo, offerButton } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { settingsButton } from "../../ui/settings-dialog.js";
import { illustration, openHowToPlay } from "../how-to-play.js";
import { savedGameOffer } from "../saved-game.js";

/** @import {IconName} from "../../ui/icons.js" */
/** @import {App} from "../main.js" */

const COVER_PICTURE = { width: 7, cells: [".F101F.", ".21012.", ".10001.", ".21112."].join("") };

/** @param {App} app */
export function homeScreen(app) {
  /** @param {"solo" | "race"} game */
  function create(game) {
    const { name, animal } = settings.state;
    app.enter({ type: "create", game, name, animal });
  }
  const tools = h(
    "div",
    { class: "top-bar" },
    iconButton("help", t("how_to_play.title"), openHowToPlay),
    settingsButton(),
  );
  const hero = h(
    "div",
    { class: "hero" },
    illustration(COVER_PICTURE),
    h("h1", {}, logo()),
    h("p", { class: "muted" }, t("home.motto")),
  );
  const menu = h(
    "div",
    { class: "stack" },
    roomOffer(app),
    savedGameOffer(app.enter),
    button(t("home.solo"), () => create("solo"), { kind: "primary" }),
    h(
      "div",
      { class: "button-row" },
      button(t("home.host"), () => create("race")),
      button(t("join.title"), () => app.askForCode()),
    ),
    h(
      "div",
      { class: "button-row" },
      link(t("home.classic"), "classic", "grid"),
      link(t("home.watch"), "watch", "tv"),
    ),
  );
  return { el: h("main", { class: "screen home" }, tools, hero, menu) };
}

/** @param {App} app */
function roomOffer(app) {
  const seat = seatToOffer(soloSave.read()?.token);
  if (!seat) return null;
  const code = h("span", { translate: "no" }, seat.code);
  return offerButton(() => app.goToRoom(seat.code), ...tParts("home.back_to_room", { code }));
}

/**
 * @param {string} label
 * @param {string} path
 * @param {IconName} iconName
 */
function link(label, path, iconName) {
  return h("a", { class: "button quiet", href: appUrl(path) }, icon(iconName), label);
}
