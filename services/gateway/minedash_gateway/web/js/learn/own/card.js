/** The hub's card: how many puzzles are ready, or when the next are, or how to come by one. */

import { duePuzzles, puzzlesItem } from "../../device/learning/puzzles.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { icon } from "../../ui/icons.js";
import { hubCard } from "../hub-card.js";
import { comingBack, discardDamaged } from "./deck.js";
import { startRun } from "./run.js";
import { comeBackText } from "./words.js";

export function ownPuzzlesCard() {
  discardDamaged();
  const title = t("own_puzzles.title");
  const count = duePuzzles(Date.now()).length;
  if (count) {
    const detail = t("own_puzzles.ready", { count });
    return hubCard({ icon: "mine", title, detail, onOpen: startRun, isNext: true });
  }
  const { kept, learnt } = puzzlesItem.read();
  const [next] = comingBack(kept, Date.now());
  const detail = next ? comeBackText(next) : t("own_puzzles.empty");
  const praise = learnt.length > 0 && t("own_puzzles.learnt", { count: learnt.length });
  const words = [h("b", {}, title), " ", h("small", {}, detail, " ", praise)];
  return h(
    "div",
    { class: "card row hub-card" },
    icon(next ? "check" : "mine"),
    h("span", { class: "grow" }, ...words),
  );
}
