import { bestTime } from "../../../device/best-times.js";
import { settings } from "../../../device/choices.js";
import { soloSave } from "../../../device/saves.js";
import { seatToOffer } from "../../../device/seats.js";
import { h } from "../../../lib/dom.js";
import { formatTime, joinFacts, sizeName } from "../../../lib/format.js";
import { t, tParts } from "../../../lib/text.js";
import { appUrl } from "../../../net/api.js";
import { button, iconButton, logo, offerButton } from "../../../ui/controls.js";
import { icon } from "../../../ui/icons.js";
import { settingsButton } from "../../../ui/settings-dialog.js";
import { illustration, openHowToPlay } from "../../how-to-play.js";
import { savedGameOffer } from "../../saved-game.js";
import { tellIfBeaten } from "./beaten.js";
import { dailyCard } from "./daily-card.js";

/** @import {IconName} from "../../../ui/icons.js" */
/** @import {App} from "../../main.js" */

const COVER_PICTURE = { width: 7, cells: [".F101F.", ".21012.", ".10001.", ".21112."].join("") };

/**
 * What the server says fills places that are kept for it, so that no button moves.
 * @param {App} app
 */
export function homeScreen(app) {
  /**
   * @param {"solo" | "race"} game
   * @param {{wantsBots?: boolean}} [wish]
   */
  function create(game, wish) {
    const { name, animal } = settings.state;
    app.enter({ type: "create", game, name, animal }, { name, ...wish });
  }
  const bar = h(
    "div",
    { class: "top-bar" },
    h("h1", { class: "grow" }, logo()),
    iconButton("help", t("how_to_play.title"), openHowToPlay),
    settingsButton(),
  );
  const daily = dailyCard();
  const cards = h("div", { class: "stack cards" }, daily.el, statsCard());
  const news = h("div", { class: "news", role: "status" });
  const motto = h("p", { class: "muted motto" }, t("home.motto"));
  const hero = h("div", { class: "hero" }, illustration(COVER_PICTURE), news, motto);
  const menu = h(
    "div",
    { class: "stack menu" },
    roomOffer(app),
    savedGameOffer(app.enter),
    h(
      "div",
      { class: "button-row" },
      button(t("home.solo"), () => create("solo"), { kind: "primary" }),
      button(t("home.race_now"), () => create("race", { wantsBots: true }), { kind: "primary" }),
    ),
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
  tellIfBeaten(news);
  return { el: h("main", { class: "screen home" }, bar, cards, hero, menu), onHide: daily.stop };
}

function statsCard() {
  const { solo_size: size } = settings.state;
  const best = bestTime("solo", size);
  const note =
    best === null
      ? t("home.stats_note")
      : joinFacts(sizeName(size), t("best.time", { time: formatTime(best, 2) }));
  const names = { "aria-labelledby": "stats-title", "aria-describedby": "stats-note" };
  return h(
    "a",
    { class: "card row", href: appUrl("stats"), ...names },
    h(
      "span",
      { class: "grow" },
      h("b", { id: "stats-title" }, t("home.stats")),
      h("small", { id: "stats-note" }, note),
    ),
    icon("next"),
  );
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
