// The standings of a series, and its podium.

/** @import { Frame, Series, Standing } from "../protocol/frame.js" */
import { paintSeat } from "../board/looks.js";
import { h } from "../dom.js";
import { standingName } from "../text/night.js";
import { t } from "../text/text.js";

const PODIUM_STEPS = 3;

/**
 * The teams' points, or else everyone's. A long list scrolls, and keeps the player's own line in view.
 * @param {Frame} frame
 * @param {Series} series
 * @param {number[]} yours
 */
export function table(frame, { standings = [], teams }, yours) {
  const ownTeams = frame.snakes.filter(({ id }) => yours.includes(id)).map(({ team }) => team);
  /** @param {Standing} standing */
  const isOwn = ({ id, team }) => (id ? yours.includes(id) : ownTeams.includes(team));
  const rows = (teams ?? standings).map((standing) => row(frame, standing, isOwn(standing)));
  return h(
    "ol",
    { className: `standings table ${teams ? "of-teams" : ""}`, ariaLabel: t("series.points"), tabIndex: 0 },
    ...rows,
  );
}

/**
 * @param {Frame} frame
 * @param {Standing} standing
 * @param {boolean} own
 */
function row(frame, standing, own) {
  const { place, color, points, gained, gone, bot } = standing;
  const badge = own ? t("badge.you") : gone ? t("badge.left") : bot ? t("badge.bot") : "";
  const element = h(
    "li",
    own ? "own" : gone ? "out" : "",
    h("span", "place", String(place)),
    h("span", "who", h("bdi", "", standingName(standing)), h("small", "", badge)),
    h("small", "gain", gained ? `+${gained}` : ""),
    h("b", "score", String(points)),
  );
  return paintSeat(element, frame, color);
}

/**
 * Says where the player stands, since on a phone the table may begin below the edge.
 * @param {Series} series
 * @param {number[]} yours
 */
export function ownPlaces({ standings = [], teams }, yours) {
  const own = teams ? [] : standings.filter(({ id = 0 }) => yours.includes(id));
  return own.map(({ name = "", place, points, gained }) => {
    const rank = t("series.own_place", { place, total: standings.length });
    const words = [yours.length > 1 && name, rank, t("result.points", { count: points })].filter(Boolean).join(" · ");
    return h("p", "own-place", words, !!gained && h("b", "change gain", `+${gained}`));
  });
}

/**
 * @param {Frame} frame
 * @param {Series} series that has been decided
 */
export function podium(frame, { standings = [], teams }) {
  const steps = (teams ?? standings).slice(0, PODIUM_STEPS).map((standing) => {
    const { place, color, points } = standing;
    const step = h(
      "li",
      "",
      h("bdi", "", standingName(standing)),
      h("small", "", t("result.points", { count: points })),
      h("b", "", String(place)),
    );
    // Those who share a place stand equally high.
    step.style.setProperty("--place", String(place));
    return paintSeat(step, frame, color);
  });
  return h("ol", "podium", ...steps);
}
