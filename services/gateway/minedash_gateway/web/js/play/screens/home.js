import { soloSave } from "../../device/saves.js";
import { getSettings } from "../../device/settings.js";
import { h } from "../../lib/dom.js";
import { capitalise, formatTime } from "../../lib/format.js";
import { appUrl } from "../../net/api.js";
import { button, iconButton, logo } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { openSettings } from "../../ui/settings-dialog.js";
import { illustration, openHowToPlay } from "../how-to-play.js";

/** @import {Seat} from "../../device/seats.js" */
/** @import {IconName} from "../../ui/icons.js" */
/** @import {App} from "../main.js" */

const COVER_PICTURE = { width: 7, cells: [".F101F.", ".21012.", ".10001.", ".21112."].join("") };

/**
 * @param {App} app
 * @param {Seat | null} seatLeftBehind By the browser's Back, which a stray swipe can trigger.
 */
export function homeScreen(app, seatLeftBehind) {
  /** @param {"solo" | "race"} game */
  const create = (game) => app.enter({ type: "create", game, name: getSettings().name });
  const tools = h(
    "div",
    { class: "top-bar" },
    iconButton("help", "How to play", openHowToPlay),
    iconButton("settings", "Settings", openSettings),
  );
  const hero = h(
    "div",
    { class: "hero" },
    illustration(COVER_PICTURE),
    h("h1", {}, logo()),
    h("p", { class: "muted" }, "One minefield. No\u00a0guessing. Fastest\u00a0wins."),
  );
  const menu = h(
    "div",
    { class: "stack" },
    seatLeftBehind && seatLeftBehind.token !== soloSave.read()?.token
      ? offer(`Back to room ${seatLeftBehind.code}`, () => app.goToRoom(seatLeftBehind.code))
      : savedGameOffer(app),
    button("Play solo", () => create("solo"), { kind: "primary" }),
    h(
      "div",
      { class: "button-row" },
      button("Host a room", () => create("race")),
      button("Join a room", () => app.askForCode()),
    ),
    h(
      "div",
      { class: "button-row" },
      link("Classic", "classic", "grid"),
      link("Watch", "watch", "tv"),
    ),
  );
  return { el: h("main", { class: "screen home" }, tools, hero, menu) };
}

/** @param {App} app */
function savedGameOffer(app) {
  const saved = soloSave.read();
  const entry = soloSave.rejoinEntry();
  if (!saved || !entry) return null;
  const el = offer("Continue your game", () => app.enter(entry));
  el.append(" ", h("small", {}, `${capitalise(saved.size)} · ${formatTime(saved.clock_ms)}`));
  return el;
}

/**
 * @param {string} label
 * @param {() => void} accept
 */
function offer(label, accept) {
  const el = button(label, accept, { kind: "quiet", icon: "play" });
  el.classList.add("offer");
  return el;
}

/**
 * @param {string} label
 * @param {string} path
 * @param {IconName} iconName
 */
function link(label, path, iconName) {
  return h("a", { class: "button quiet", href: appUrl(path) }, icon(iconName), label);
}
