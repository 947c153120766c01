/** Setup as a guest sees it: what the host has chosen, with nothing to tap. */

import { h, setContent } from "../../../lib/dom.js";
import { describeShape, joinFacts, sizeName } from "../../../lib/format.js";
import { t } from "../../../lib/text.js";
import {
  describeClosing,
  describeFormat,
  describePenalty,
  describeTeams,
  hasClosingTime,
  penaltyName,
  teamsName,
} from "../../../ui/match/options.js";
import { formatName, raceTitle } from "../../../ui/match/words.js";
import { nameText } from "../../../ui/players/names.js";
import { helpFacts } from "../../../ui/players/racers.js";
import { lessonOffer } from "../../lesson.js";
import { inviteButton } from "../../room/invite.js";
import { roomMenuButton } from "../../room/menu.js";
import { nameInvitation } from "../../room/players.js";
import { matchProgress } from "../match-progress.js";
import { hostActions, roomLayout } from "../room-layout.js";
import { teamRosters } from "./teams.js";

/** @import {Child} from "../../../lib/dom.js" */
/** @import {Session} from "../../../net/session.js" */
/** @import {SeatView} from "../../../protocol/types.js" */
/** @import {App} from "../../main.js" */
/** @import {RoomScreen, RoomState} from "../../visit.js" */

/**
 * @param {App} app
 * @param {Session} session
 * @param {RoomState} initial
 * @returns {RoomScreen}
 */
export function summaryScreen(app, session, initial) {
  const title = h("h1", { class: "grow" }, raceTitle(initial.room));
  const facts = h("dl", { class: "summary" });
  const rosters = h("div", { class: "card" });
  const chosen = h(
    "section",
    { class: "stack", "aria-label": t("summary.title") },
    h("h2", { class: "caption" }, t("summary.title")),
    facts,
  );
  const [invite, invitation] = [inviteButton(session), nameInvitation(session)];
  const [match, actions] = [matchProgress(), hostActions("race")];
  const el = roomLayout(app, session, {
    bar: [title, invite.el, roomMenuButton(app, session)],
    columns: [
      h("div", { class: "stack roomy" }, lessonOffer(), invitation.el, match.news, chosen),
      h("div", { class: "stack roomy" }, rosters, match.table),
    ],
    foot: actions.el,
  });

  /** @param {RoomState} state */
  function update(state) {
    const { room, seat } = state;
    setContent(title, raceTitle(room));
    setContent(facts, ...choices(state));
    rosters.hidden = room.options.teams < 2;
    setContent(rosters, teamRosters(room, seat));
    invite.update(room);
    for (const part of [invitation, match, actions]) part.update(state);
  }

  return { el, update };
}

/**
 * Whatever is off goes unsaid.
 * @param {RoomState} state
 */
function choices({ room: { options, seats }, seat }) {
  const { size, time_limit_s, penalty, format, teams, closing_s: seconds } = options;
  const own = seats.find((each) => each.seat === seat);
  const others = seats.filter((each) => each !== own && helpText(each));
  const limit = time_limit_s && t("setup.limit", { minutes: time_limit_s / 60 });
  return [
    fact(t("setup.board"), sizeName(size), joinFacts(describeShape(options), limit)),
    fact(t("setup.penalty"), penaltyName(penalty), describePenalty(penalty)),
    own &&
      helpText(own) &&
      fact(
        t("summary.for_you"),
        helpText(own),
        own.handicap_s > 0 && t("summary.handicap_note"),
        own.gentle && t("summary.gentle_note"),
        own.hints && t("summary.hints_note"),
      ),
    format !== "single" && fact(t("ways.format"), formatName(format), describeFormat(options)),
    teams > 0 && fact(t("ways.teams"), teamsName(teams), describeTeams(teams)),
    hasClosingTime(options) &&
      fact(t("ways.closing"), t("units.seconds", { seconds }), describeClosing(seconds)),
    options.hidden_boards &&
      fact(t("summary.rivals"), t("options.hidden_on"), t("options.hidden_note")),
    others.length > 0 &&
      fact(
        t("summary.for_others"),
        null,
        ...others.map((each) =>
          h("span", {}, h("b", {}, nameText(each.name)), " · ", helpText(each)),
        ),
      ),
  ];
}

/** @param {SeatView} player */
function helpText(player) {
  return joinFacts(...helpFacts(player));
}

/**
 * @param {string} term
 * @param {string | null} value
 * @param {Child[]} notes
 */
function fact(term, value, ...notes) {
  const lines = notes.map((note) => note && h("small", {}, note));
  return h("div", {}, h("dt", {}, term), h("dd", {}, value && h("b", {}, value), ...lines));
}
