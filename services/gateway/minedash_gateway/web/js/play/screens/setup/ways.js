/** The host's choice of format, teams and closing time, folded away until it is wanted. */

import { h, setContent } from "../../../lib/dom.js";
import { joinFacts } from "../../../lib/format.js";
import { t } from "../../../lib/text.js";
import { MAX_TEAMS } from "../../../protocol/constants.js";
import { button, choice, choiceGroup, disclosure } from "../../../ui/controls.js";
import {
  chosenWays,
  describeClosing,
  describeFormat,
  describeTeams,
  teamsName,
} from "../../../ui/match/options.js";
import { formatName, liveMatch } from "../../../ui/match/words.js";
import { endMatchButton } from "../../room/end-match.js";
import { openTeamsEditor, teamRosters } from "./teams.js";

/** @import {Session} from "../../../net/session.js" */
/** @import {OptionsView} from "../../../protocol/types.js" */
/** @import {RoomState} from "../../visit.js" */

/** @type {OptionsView["format"][]} */
const FORMATS = ["single", "knockout", "match_3", "match_5", "match_7"];
const TEAM_COUNTS = Array.from({ length: MAX_TEAMS + 1 }, (_, teams) => teams);
/** @type {OptionsView["closing_s"][]} */
const CLOSING_TIMES = [0, 30, 60];

/** @param {Session} session */
export function waysToPlay(session) {
  /**
   * @template {"format" | "teams" | "closing_s"} Name
   * @param {Name} name
   * @param {string} legend
   * @param {OptionsView[Name][]} values
   * @param {(value: OptionsView[Name]) => string} label
   */
  function option(name, legend, values, label) {
    const radios = values.map((value) => {
      const choose = () => session.send({ type: "set_options", [name]: value });
      return { value, ...choice(name, choose, h("b", {}, label(value))) };
    });
    const row = h("div", { class: `choices of-${values.length}` }, ...radios.map(({ el }) => el));
    const note = h("small");
    const el = choiceGroup(legend, h("div", { class: "stack" }, row, note));
    /**
     * @param {OptionsView} options
     * @param {string} meaning
     */
    function update(options, meaning) {
      for (const { value, input } of radios) input.checked = value === options[name];
      setContent(note, meaning);
    }
    return { el, update };
  }

  const format = option("format", t("ways.format"), FORMATS, formatName);
  const teams = option("teams", t("ways.teams"), TEAM_COUNTS, (count) =>
    count ? teamsName(count) : t("ways.no_teams"),
  );
  const closing = option("closing_s", t("ways.closing"), CLOSING_TIMES, (seconds) =>
    seconds ? t("units.seconds", { seconds }) : t("ways.no_closing"),
  );
  const locked = h(
    "div",
    { class: "stack" },
    h("p", { class: "warning" }, t("ways.locked")),
    endMatchButton(session),
  );
  const rosters = h("div");
  const lineUp = h(
    "div",
    { class: "stack" },
    button(t("ways.change_teams"), () => openTeamsEditor(session), { icon: "edit" }),
    rosters,
  );
  const inUse = h("small");
  const el = disclosure(
    [h("b", {}, t("ways.title")), " ", inUse],
    h("div", { class: "stack roomy" }, locked, format.el, teams.el, lineUp, closing.el),
  );
  el.className = "card ways";

  /** @param {RoomState} state */
  function update({ room, seat }) {
    const { options } = room;
    const chosen = joinFacts(...chosenWays(options));
    setContent(inUse, chosen || t("ways.note"));
    inUse.classList.toggle("warning", Boolean(chosen));
    format.update(options, describeFormat(options));
    teams.update(options, describeTeams(options.teams));
    closing.update(options, describeClosing(options.closing_s));
    locked.hidden = !liveMatch(room);
    format.el.disabled = teams.el.disabled = !locked.hidden;
    lineUp.hidden = options.teams < 2;
    closing.el.hidden = options.teams === 1;
    setContent(rosters, teamRosters(room, seat));
  }

  return { el, update };
}
