/** The review: one player's board at any moment, with the next move marked and explained. */

import { createBoard } from "../board/board.js";
import { h } from "../lib/dom.js";
import { joinFacts } from "../lib/format.js";
import { t } from "../lib/text.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { plainName } from "../ui/players/names.js";
import { problemText } from "../ui/problems.js";
import { boardStandings } from "./chart.js";
import { commentary } from "./commentary.js";
import { Replay } from "./replay.js";
import { scrubber } from "./scrubber.js";

/** @import {Problem} from "../lib/problems.js" */
/** @import {Session} from "../net/session.js" */
/** @import {RaceView, Review, Standing} from "../protocol/types.js" */
/** @import {Position} from "./replay.js" */

/** Below this, digits cannot be read. */
const MIN_SQUARE_PX = 18;
/** Classic's Hard has to scroll on a phone anyway, so it may as well be larger. */
const WIDE = { columns: 30, minSquarePx: 24 };
/** Here a proof takes the place of the timeline, as `review.css` says, and so starts closed. */
const CRAMPED = "(max-height: 759px) and (orientation: portrait), (max-height: 599px)";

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
      joinFacts(t("units.place", { count: place, ordinal: true }), plainName(name)),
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
    const { replay, timeline, words } = showReplay(stage, review, standings, footer);
    const hit = atLastHit && you !== null && replay.lastHit(you);
    if (hit || !(autoplay || matchMedia(CRAMPED).matches)) words.open();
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
  const views = replay.views();
  const words = commentary({ views, width, team }, onStep);
  const timeline = scrubber({ review, replay, standings: boards, team }, onMove);
  timeline.el.append(board.zoomButton);
  /** @type {(Position & {isPlaying: boolean}) | undefined} */
  let shown;

  /**
   * @param {Position} position
   * @param {boolean} isPlaying
   */
  function onMove(position, isPlaying) {
    const { movesMade } = position;
    if (movesMade === shown?.movesMade && isPlaying === shown.isPlaying) return;
    shown = { ...position, isPlaying };
    const view = views[movesMade];
    words.show(view, isPlaying);
    drawBoard(position);
    board.centreOn(view.move ?? view.proof?.cell ?? review.steps[movesMade - 1]?.cell);
    if (!isPlaying) board.reveal(words.lit());
  }

  /** Whoever turns to a proof wants time to read it. */
  function onStep() {
    if (!shown) return;
    if (shown.isPlaying) timeline.setPlaying(false);
    drawBoard(shown);
    board.reveal(words.lit());
  }

  /** @param {Position} position */
  function drawBoard(position) {
    const { cells, move } = views[position.movesMade];
    const authors = team.length ? { codes: replay.authors(position, team), team } : undefined;
    board.draw({ width, cells, authors, highlights: words.highlights(), move });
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
      words.el,
      timeline.el,
      footer?.(review, standing),
    ),
  );
  return { replay, timeline, words };
}
