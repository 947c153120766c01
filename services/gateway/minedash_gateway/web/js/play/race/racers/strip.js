/**
 * A tile for every board: along the top, or large, as the gallery. Yours comes first, and in a crowd
 * the leaders follow.
 */

import { h, keyedList } from "../../../lib/dom.js";
import { t } from "../../../lib/text.js";
import { nameLabel } from "../../../ui/players/names.js";
import { byProgress, placeSoFar } from "../../../ui/players/racers.js";
import { byTeam, teamName } from "../../../ui/players/teams.js";
import { createTile } from "./tile.js";

/** @import {RaceView} from "../../../protocol/types.js" */
/** @import {Snapshot} from "../snapshot.js" */
/** @import {Tile} from "./tile.js" */

/** So many fit on the narrowest phone, and can therefore keep their places. */
const ALWAYS_IN_VIEW = 5;
/** Rivals thaw by the clock, unannounced. */
const REFRESH_MS = 250;

/**
 * @param {RaceView} initial
 * @param {(seat: number | null) => void} follow
 */
export function strip(initial, follow) {
  const el = h("ul", { class: "strip", "aria-label": t("race.racers"), tabindex: 0 });
  const showTiles = keyedList(
    el,
    (/** @type {Tile} */ { racer }) => racer.team ?? `${racer.seat} ${racer.colour}`,
    ({ racer }) => createTile(initial, racer, follow),
  );
  let shownAt = 0;
  /** @type {number[]} */
  let seats = [];

  /** @param {Snapshot} snapshot */
  function orderOf({ race, canFollow }) {
    if (byTeam(race.racers).length <= ALWAYS_IN_VIEW) {
      return [...race.racers].sort((a, b) => (a.team ?? 0) - (b.team ?? 0));
    }
    if (!canFollow || !seats.length) return byProgress(race.racers);
    // A tile that can be tapped must stay where it is.
    const at = (/** @type {number} */ seat) => [...seats, seat].indexOf(seat);
    return [...race.racers].sort((a, b) => at(a.seat) - at(b.seat));
  }

  /** @param {Snapshot} snapshot */
  function update(snapshot) {
    const { race, you, team, now, isStill, hasRivals, hasGallery, room, watched } = snapshot;
    el.hidden = hasGallery ? isStill : !hasRivals;
    el.classList.toggle("gallery", hasGallery);
    shownAt = now;
    if (el.hidden) return;
    const rivals = orderOf(snapshot).filter((racer) => !team.includes(racer));
    seats = rivals.map(({ seat }) => seat);
    const boards = you ? [team, ...byTeam(rivals)] : byTeam(rivals);
    const tiles = boards.map((members) => {
      const racer = you && members === team ? you : members[0];
      const place = placeSoFar(racer, race.racers);
      /** @type {string | Element} */
      let caption = racer.team ? teamName(racer.team, race.teams) : nameLabel(racer.name, rivals);
      if (racer === you) caption = you.team ? t("race.your_team") : t("race.you");
      if (racer === you && boards.length > ALWAYS_IN_VIEW && you.percent)
        caption = t("race.you_placed", { count: place, ordinal: true });
      const isShown = members.includes(watched ?? you ?? racer);
      return { racer, members, caption, place, isShown, snapshot };
    });
    showTiles(tiles);
    el.style.setProperty("--share", String(Math.sqrt(race.width / race.height / tiles.length)));
    el.classList.toggle("concealed", isStill && room.phase === "racing");
  }

  return {
    el,
    update,
    /** @param {Snapshot} snapshot */
    tick(snapshot) {
      if (snapshot.now - shownAt > REFRESH_MS) update(snapshot);
    },
  };
}
