/** A hint in two steps: where to look, and then the proof. */

import { proofHighlights } from "../../board/board.js";
import { isOpen } from "../../board/cells.js";
import { proofText } from "../../board/proof-text.js";
import { placeName } from "../../board/square.js";
import { h, setContent } from "../../lib/dom.js";
import { report } from "../../lib/problems.js";
import { t } from "../../lib/text.js";
import { FLAG } from "../../protocol/constants.js";
import { button } from "../../ui/controls.js";
import { confirmThen } from "../../ui/dialog.js";
import { announce } from "../../ui/toast.js";

/** @import {Highlight} from "../../board/board.js" */
/** @import {Problem} from "../../lib/problems.js" */
/** @import {Session} from "../../net/session.js" */
/** @import {Proof} from "../../protocol/types.js" */
/** @import {Snapshot} from "./snapshot.js" */

/**
 * @param {Session} session
 * @param {() => void} redraw
 * @param {(cells: number[]) => void} reveal
 */
export function hints(session, redraw, reveal) {
  /** @type {Proof | null} */
  let proof = null;
  let isExplained = false;
  let isAsking = false;
  const text = h("p", { class: "grow" });
  const why = button(t("hint.why"), ask);
  const el = h("div", { class: "hint", hidden: true }, text, why);

  /** @param {number} cell */
  const place = (cell) => placeName(cell, session.state.room?.race?.width ?? 1);

  /** The first of a run says what it costs. Those that the host has allowed cost nothing. */
  function ask() {
    const race = session.state.room?.race;
    if (!race || isAsking) return;
    if (race.hinted || !race.can_hint) return showHint();
    const detail = race.counts_for_best ? t("hint.costs_best") : t("hint.is_marked");
    confirmThen(
      { title: t("hint.title"), detail, action: t("hint.show"), kind: "primary" },
      showHint,
    );
  }

  async function showHint() {
    isExplained = proof !== null;
    isAsking = true;
    try {
      proof ??= (await session.request({ type: "get_hint" }, "hint")).proof;
      reveal(isExplained ? [...proof.numbers, proof.cell] : proof.numbers);
      const lookAt = t("hint.look_at", { places: proof.numbers.map(place) });
      announce(
        isExplained
          ? t("hint.is_safe", {
              place: place(proof.cell),
              proof: explain(proof, session.state),
            })
          : lookAt,
      );
    } catch (error) {
      report(/** @type {Problem} */ (error));
    }
    isAsking = false;
    redraw();
  }

  /** @param {Snapshot} snapshot */
  function update(snapshot) {
    const { cells, canHint } = snapshot;
    if (proof && (!canHint || (cells && isOpen(cells[proof.cell])))) proof = null;
    el.hidden = !proof || !cells;
    if (!proof) return;
    why.hidden = isExplained;
    const lookAt = t("hint.look_round", { count: proof.numbers.length });
    setContent(text, isExplained ? explain(proof, snapshot) : lookAt);
  }

  /** @returns {Map<number, Highlight>} */
  function highlights() {
    if (proof && isExplained) return proofHighlights(proof);
    return new Map(proof?.numbers.map((number) => [number, "area"]));
  }

  return { el, ask, update, highlights };
}

/**
 * @param {Proof} proof
 * @param {Pick<Snapshot, "cells" | "board">} position
 */
function explain(proof, { cells, board }) {
  const text = proofText(proof);
  if (cells?.[proof.cell] !== FLAG) return text;
  return board?.authors
    ? t("hint.lift_team_flag", { proof: text })
    : t("hint.lift_flag", { proof: text });
}
