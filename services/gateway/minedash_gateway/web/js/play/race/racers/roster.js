/** Over a team's board: who plays on it, as a key to its colours. */

import { h, keyedList, setContent } from "../../../lib/dom.js";
import { t } from "../../../lib/text.js";
import { nameLabel } from "../../../ui/players/names.js";
import { avatar, racerCondition, tint } from "../../../ui/players/racers.js";
import { conditionBadge } from "./tile.js";

/** @import {RacerView} from "../../../protocol/types.js" */
/** @import {Snapshot} from "../snapshot.js" */

/** @typedef {{racer: RacerView, snapshot: Snapshot}} Member */

/** In a larger team there is room only for the animals. */
const MOST_NAMED = 4;

export function roster() {
  const el = h("ul", { class: "roster", "aria-label": t("race.your_team"), tabindex: 0 });
  const show = keyedList(el, (/** @type {Member} */ { racer }) => racer.seat, createMember);
  let shown = "";

  /** @param {Snapshot} snapshot */
  function update(snapshot) {
    const { team, you, view, hasGallery, now } = snapshot;
    el.hidden = !you?.team || snapshot.isAlone || view === "rival" || hasGallery;
    if (!you || el.hidden) return;
    const members = [you, ...team.filter((racer) => racer !== you)];
    const facts = members.map((each) => [
      each.seat,
      each.name,
      each.animal,
      racerCondition(each, now),
    ]);
    if (shown === String(facts)) return;
    shown = String(facts);
    show(members.map((racer) => ({ racer, snapshot })));
  }

  return { el, update, tick: update };
}

/** @param {Member} member */
function createMember({ racer: { colour } }) {
  const badge = conditionBadge();
  const picture = h("span");
  const name = h("span");
  const el = tint(h("li", {}, picture, name, badge.el), colour);

  /** @param {Member} member */
  function update({ racer, snapshot: { you, team, now } }) {
    const condition = racerCondition(racer, now);
    setContent(picture, avatar(racer, racer.kind));
    setContent(name, racer === you ? t("race.you") : nameLabel(racer.name, team));
    name.className = team.length > MOST_NAMED && racer !== you ? "visually-hidden" : "name";
    badge.show(condition === "cleared" ? null : condition);
  }

  return { el, update };
}
