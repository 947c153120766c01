/** The review: one player's board at any moment, with the next move marked and explained. */

import { createBoard, proofHighlights } from "../board/board.js";
import { placeName } from "../board/square.js";
import { h, setAttribute, setContent } from "../lib/dom.js";
import { joinFacts } from "../lib/format.js";
import { t, tParts } from "../lib/text.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { nameText } from "../ui/names.js";
import { problemText } from "../ui/problems.js";
import { avatar } from "../ui/racers.js";
import { boardStandings } from "./chart.js";
import { Replay } from "./replay.js";
import { scrubber } from "./scrubber.js";

/** @import {Highlight} from "../board/board.js" */
/** @import {Problem} from "../lib/problems.js" */
/** @import {Session} from "../net/session.js" */
/** @import {RaceView, Review, Standing} from "../protocol/types.js" */
/** @import {Position} from "./replay.js" */

/** Below this, digits cannot be read. */
const MIN_SQUARE_PX = 18;
/** Classic's Hard has to scroll on a phone anyway, so it may as well be larger. */
const WIDE = { columns: 30, minSquarePx: 24 };

/** @type {[Highlight, string][]} */
const KEY = [
  ["tapped", t("review.key.move")],
  ["safe", t("review.key.safe")],
  ["evidence", t("review.key.evidence")],
  ["mine", t("review.key.mine")],
];

/**
 * @param {object} source
 * @param {Standing[]} source.standings
 * @param {(seat: number) => Promise<Review>} source.load Rejects with a `Problem`.
 * @param {number | null} [source.you] Shown first, if they raced.
 * @param {boolean} [source.autoplay]
 * @param {boolean} [source.atLastHit] Where `you`'s own board opens.
 * @param {(review: Review, standing: Standing) => Node | undefined} [source.footer]
 */
export function openReview({ standings, load, you = null, autoplay = false, atLastHit, footer }) {
  const boards = boardStandings(standings, you);
  const options = boards.map(({ seat, place, name }) =>
    h(
      "option",
      { value: seat, selected: seat === you },
      joinFacts(t("units.place", { count: place, ordinal: true }), name),
    ),
  );
  const player = h(
    "select",
    { class: "field", "aria-label": t("review.player"), translate: "no" },
    ...options,
  );
  player.hidden = boards.length === 1;
  player.addEventListener("change", showChosen);
  const stage = h("div", { class: "review-stage" });
  const dialog = openDialog(autoplay ? t("review.replay_title") : t("review.title"), stage);
  dialog.classList.add("review");
  dialog.querySelector("h2")?.after(player);

  // One request at a time, since answers need not come in order.
  let loading = Promise.resolve();

  function showChosen() {
    const waiting = h("p", { class: "review-notice muted", role: "status" }, t("review.analysing"));
    stage.replaceChildren(waiting);
    loading = loading.then(() => (waiting.isConnected ? loadInPlaceOf(waiting) : undefined));
  }

  /** @param {HTMLElement} waiting */
  async function loadInPlaceOf(waiting) {
    const review = await load(Number(player.value)).catch((/** @type {Problem} */ error) => error);
    if (!waiting.isConnected) return; // Closed, or another player was chosen meanwhile.
    if (review instanceof Error) {
      const problem = h("p", { class: "problem", role: "alert" }, problemText(review));
      const retry = button(t("review.try_again"), showChosen);
      stage.replaceChildren(h("div", { class: "review-notice stack" }, problem, retry));
      return;
    }
    const { replay, timeline } = showReplay(stage, review, standings, footer);
    const hit = atLastHit && you !== null && replay.lastHit(you);
    if (hit) timeline.stopAt(hit);
    else timeline.setPlaying(autoplay);
  }

  showChosen();
}

/**
 * Reviews the game that the session's room has just finished.
 * @param {Session} session
 * @param {(review: Review, standing: Standing, race: RaceView) => Node} [footer]
 * @param {boolean} [atLastHit]
 */
export function openRoomReview(session, footer, atLastHit) {
  const { room, welcome } = session.state;
  const race = room?.race;
  if (!race?.standings) return;
  openReview({
    standings: race.standings,
    footer: (review, standing) => footer?.(review, standing, race),
    load: (seat) => session.request({ type: "get_review", seat }, "review"),
    you: welcome?.seat,
    atLastHit,
  });
}

/**
 * Opens the review at the player's last hit, where its proof shows.
 * @param {Session} session
 */
export function whyMineButton(session) {
  return button(t("review.why"), () => openRoomReview(session, undefined, true), { icon: "mine" });
}

/**
 * @param {HTMLElement} stage
 * @param {Review} review
 * @param {Standing[]} standings
 * @param {Parameters<typeof openReview>[0]["footer"]} footer
 */
function showReplay(stage, review, standings, footer) {
  const { width, missing, missing_moves } = review;
  const boards = boardStandings(standings, review.seat);
  const [standing] = boards.filter(({ seat }) => seat === review.seat);
  const team = standings.filter((each) => standing.team && each.team === standing.team);
  const replay = new Replay(review, standing);
  const minSquarePx = width < WIDE.columns ? MIN_SQUARE_PX : WIDE.minSquarePx;
  const board = createBoard({ label: t("review.board"), minSquarePx });
  const place = h("span", { class: "visually-hidden" });
  const reason = h("span");
  const headline = h("b");
  const author = h("p", { class: "made-by", hidden: !team.length });
  const commentary = h(
    "div",
    { class: "commentary card" },
    author,
    headline,
    h("p", {}, place, reason),
  );
  const key = KEY.map(([highlight, label]) =>
    h("small", {}, h("i", { class: "square", "data-highlight": highlight }), label),
  );
  const timeline = scrubber({ review, replay, standings: boards, team }, draw);
  let drawnMoves = -1;

  /**
   * @param {Position} position
   * @param {boolean} isPlaying
   */
  function draw(position, isPlaying) {
    setAttribute(commentary, "aria-live", isPlaying ? "off" : "polite");
    if (position.movesMade === drawnMoves) return;
    drawnMoves = position.movesMade;
    const view = replay.view(position);
    const { cells, proof, move } = view;
    const highlights = proof ? proofHighlights(proof) : new Map();
    if (proof && view.isMistake) highlights.set(proof.cell, "mine");
    const isShownSafe = !view.isMistake && move === proof?.cell;
    if (move !== undefined && !isShownSafe) highlights.set(move, "tapped");
    const authors = team.length ? { codes: replay.authors(position, team), team } : undefined;
    board.draw({ width, cells, authors, highlights, move });
    board.centreOn(move ?? proof?.cell ?? review.steps[drawnMoves - 1]?.cell);
    setContent(place, proof ? t("review.place", { place: placeName(proof.cell, width) }) : "");
    setContent(reason, view.reason);
    setContent(headline, view.headline);
    setContent(author, ...madeBy(team.find(({ seat }) => seat === view.seat)));
    headline.classList.toggle("problem", view.isWarning);
  }

  stage.replaceChildren(
    board.el,
    h(
      "div",
      { class: "review-side" },
      missing &&
        h(
          "small",
          { class: "missing" },
          t(`review.missing.${missing_moves}`, { defaultValue: missing }),
        ),
      h(
        "div",
        { class: "review-tools" },
        h("div", { class: "review-key", "aria-hidden": true }, ...key),
        board.zoomButton,
      ),
      commentary,
      timeline.el,
      footer?.(review, standing),
    ),
  );
  return { replay, timeline };
}

/** @param {Standing | undefined} player Whoever was removed from the race is not named. */
function madeBy(player) {
  if (!player) return [];
  const words = tParts("review.made_by", { name: nameText(player.name) });
  return [avatar(player, player.kind), h("span", { class: "name" }, ...words)];
}
