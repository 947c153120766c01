import { createBoard } from "../../../board/board.js";
import { settings } from "../../../device/choices.js";
import { bestTime } from "../../../device/history/best-times.js";
import { duePuzzles } from "../../../device/learning/puzzles.js";
import { soloSave } from "../../../device/resume/saves.js";
import { seatToOffer } from "../../../device/resume/seats.js";
import { h } from "../../../lib/dom.js";
import { formatTime, joinFacts, sizeName } from "../../../lib/format.js";
import { t, tParts } from "../../../lib/text.js";
import { appUrl } from "../../../net/api.js";
import { button, iconButton, logo, offerButton } from "../../../ui/controls.js";
import { icon } from "../../../ui/icons.js";
import { settingsButton } from "../../../ui/settings/dialog.js";
import { openHowToPlay } from "../../how-to-play.js";
import { lessonOffer } from "../../lesson.js";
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
  const cards = h(
    "div",
    { class: "stack cards" },
    daily.el,
    h("div", { class: "card-pair" }, learnCard(), statsCard()),
  );
  const news = h("div", { class: "news", role: "status" });
  const offer = lessonOffer();
  const motto = h("p", { class: "muted motto" }, t("home.motto"));
  const hero = h("div", { class: "hero" }, illustration(), news, offer ?? motto);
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

function illustration() {
  const board = createBoard({ label: t("home.picture") });
  board.draw(COVER_PICTURE);
  return h("div", { class: "illustration", "aria-hidden": true }, board.el);
}

function learnCard() {
  const count = duePuzzles(Date.now()).length;
  return pageCard(
    "learn",
    t("home.learn"),
    count ? t("home.due", { count }) : t("home.learn_note"),
  );
}

function statsCard() {
  const { solo_size: size } = settings.state;
  const best = bestTime("solo", size);
  const note =
    best === null
      ? t("home.stats_note")
      : joinFacts(sizeName(size), t("best.time", { time: formatTime(best, 2) }));
  return pageCard("stats", t("home.stats"), note);
}

/**
 * @param {string} path
 * @param {string} title
 * @param {string} note
 */
function pageCard(path, title, note) {
  const [b, small] = [
    h("b", { id: `${path}-title` }, title),
    h("small", { id: `${path}-note` }, note),
  ];
  const names = { "aria-labelledby": b.id, "aria-describedby": small.id };
  return h("a", { class: "card", href: appUrl(path), ...names }, b, small);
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
