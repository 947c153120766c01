/** The main page, at `/` and `/r/CODE`: which screen an address leads to. */

import { settings } from "../device/choices.js";
import { entryTo } from "../device/resume/seats.js";
import { t } from "../lib/text.js";
import { appPath, appUrl } from "../net/api.js";
import { parseCode } from "../net/links.js";
import { changeHistory, onBackOrForward } from "../ui/history.js";
import { show } from "../ui/stage.js";
import { followDailyLink } from "./daily.js";
import { homeScreen } from "./screens/home/screen.js";
import { joinScreen } from "./screens/join.js";
import { startVisit } from "./visit.js";

/** @import {Entry} from "../protocol/types.js" */
/** @import {JoinForm} from "./screens/join.js" */
/** @import {Arrival} from "./visit.js" */

/**
 * @typedef {object} App Where a screen can send the player.
 * @property {() => void} goHome
 * @property {(form?: JoinForm) => void} askForCode
 * @property {(code: string, arrival?: Arrival) => void} goToRoom To this device's seat, if any.
 * @property {(entry: Entry, arrival?: Arrival) => void} enter
 */

let endVisit = () => {};

/** @type {App} */
const app = {
  goHome() {
    endVisit();
    show(homeScreen(app));
    changeHistory(() => history.replaceState(null, "", appUrl("")));
  },
  askForCode(form) {
    endVisit();
    show(joinScreen(app, form));
    // An entry of its own, so that the browser's Back leads home.
    changeHistory(() => !appPath() && !history.state && history.pushState("join", ""));
  },
  goToRoom(code, arrival = { name: settings.state.name }) {
    app.enter(entryTo(code, arrival.name, settings.state.animal), arrival);
  },
  enter(entry, arrival = { name: settings.state.name }) {
    endVisit();
    endVisit = startVisit(app, entry, arrival);
  },
};

function route() {
  endVisit();
  const path = appPath();
  const code = parseCode(`/${path}`);
  if (followDailyLink(app, code)) return;
  if (code) app.goToRoom(code);
  else if (path) app.askForCode(path === "r/" ? {} : { problem: t("join.not_a_code") });
  else show(homeScreen(app));
}

onBackOrForward(route);
// What the home page offers may have changed while it was in the back-forward cache.
window.addEventListener("pageshow", ({ persisted }) => {
  if (persisted && document.querySelector(".home")) route();
});
route();
