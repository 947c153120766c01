/** The main page, at `/` and `/r/CODE`: which screen an address leads to. */

import { latestSeatInTab, rejoinEntry } from "../device/seats.js";
import { getSettings } from "../device/settings.js";
import { appPath, appUrl } from "../net/api.js";
import { NOT_A_CODE, parseCode } from "../net/links.js";
import { homeScreen } from "./screens/home.js";
import { joinScreen } from "./screens/join.js";
import { show } from "./stage.js";
import { startVisit } from "./visit.js";

/** @import {Entry} from "../protocol/types.js" */
/** @import {JoinForm} from "./screens/join.js" */

/**
 * @typedef {object} App Where a screen can send the player.
 * @property {() => void} goHome
 * @property {(form?: JoinForm) => void} askForCode
 * @property {(code: string, name?: string | null) => void} goToRoom To this device's seat, if any.
 * @property {(entry: Entry, name?: string | null) => void} enter
 */

let endVisit = () => {};

/** @type {App} */
const app = {
  goHome() {
    history.replaceState(null, "", appUrl(""));
    route();
  },
  askForCode(form) {
    endVisit();
    // An entry of its own, so that the browser's Back leads home.
    if (!appPath() && !history.state) history.pushState("join", "");
    show(joinScreen(app, form));
  },
  goToRoom(code, name = getSettings().name) {
    app.enter(rejoinEntry(code) ?? { type: "join", code, name }, name);
  },
  enter(entry, name = getSettings().name) {
    endVisit();
    endVisit = startVisit(app, entry, name);
  },
};

/** @param {PopStateEvent} [back] */
function route(back) {
  endVisit();
  const path = appPath();
  const code = parseCode(`/${path}`);
  if (code) app.goToRoom(code);
  else if (path) app.askForCode({ problem: NOT_A_CODE });
  else show(homeScreen(app, back ? latestSeatInTab() : null));
}

window.addEventListener("popstate", route);
route();
