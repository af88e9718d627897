// Words the goal that the server states, as client/internal/text/goal.go does.

/** @import { ModeInfo } from "../net/api.js" */
/** @import { Frame, Goal } from "../protocol/frame.js" */
import { cellsPerSecond, minutes, named, t } from "./text.js";

const EDGES_WARNING_MS = 5000;

/**
 * How a round is won, then a sentence for each rule that applies. An old replay states no goal.
 * @param {Goal | undefined} goal
 * @param {number} [teams]
 */
export function goalLine(goal, teams = 0) {
  if (!goal) return "";
  const { trails, harmless, hunger, edges_every_ticks, points_per_trap, returns, crash_percent, seconds } = goal;
  const aim = aimOf(goal, teams);
  const back = goal.course ? t("goal.course_crash") : t("goal.returns");
  return sentences(
    aim && t("common.sentence", { words: aim[0].toUpperCase() + aim.slice(1) }),
    goal.rise && riseLine(goal.rise),
    trails && t("goal.trails"),
    harmless ? t("goal.harmless") : teams && t("team.mates_pass"),
    hunger && t("goal.hunger"),
    edges_every_ticks && t("goal.edges", { count: goal.edges_seconds ?? 0 }),
    points_per_trap && t("goal.traps", { count: points_per_trap }),
    goal.bonuses && t("goal.bonuses"),
    returns && (crash_percent ? t("goal.crash_costs", { percent: crash_percent }) : back),
    seconds && !goal.course && t("goal.time_limit", { time: minutes(seconds * 1000) }),
  );
}

/** @param {NonNullable<Goal["rise"]>} rise */
function riseLine({ start_ms, floor_ms, points }) {
  return t("goal.rise", { start: cellsPerSecond(start_ms), top: cellsPerSecond(floor_ms), points });
}

/**
 * @param {Goal} goal
 * @param {number} teams
 */
export function aimOf({ kind, points = 0, length = 0, course }, teams) {
  if (course) return t("goal.course", { foods: points });
  const aims = {
    points: teams ? t("team.first_to", { target: points }) : t("game.first_to", { target: points }),
    outlast: teams ? t("team.last_alive") : t("game.last_alive"),
    length: t("goal.length", { length }),
    score: t("goal.score"),
    endless: t("goal.endless"),
  };
  return aims[kind] ?? "";
}

/**
 * What a mode is like, and its goal.
 * @param {string} mode
 * @param {Goal | undefined} goal
 * @param {number} [teams]
 */
export function goalRules(mode, goal, teams) {
  return sentences(named("rules", mode, ""), goalLine(goal, teams));
}

/**
 * @param {ModeInfo} mode
 * @param {string} speed
 */
export function modeRules({ name, goals }, speed) {
  return goalRules(name, goals?.[speed] ?? goals?.normal);
}

/**
 * Counts the last seconds before the edges first close in, and is empty at all other times.
 * @param {Frame} frame
 */
export function edgesWarning({ goal, phase, tick, tick_ms }) {
  const left = ((goal?.edges_tick ?? 0) - tick) * tick_ms;
  const due = phase !== "lobby" && phase !== "over" && left > 0 && left <= EDGES_WARNING_MS;
  return due ? t("goal.edges_warning", { seconds: Math.ceil(left / 1000) }) : "";
}

/** @param {...(string | number | false | undefined)} all those that are empty are left out */
function sentences(...all) {
  return all.filter(Boolean).join(t("common.sentence_separator"));
}
