// Words a series and its teams.

/** @import { Frame, Series, Standing } from "../protocol/frame.js" */
import { named, t } from "./catalogue.js";

/** @param {number} team from 1 */
export function teamName(team) {
  return named("team", `name_${team}`, String(team));
}

/** @param {Standing} standing of a snake or of a team */
export function standingName({ name, team = 0 }) {
  return name ?? teamName(team);
}

/**
 * Which round is being played or is about to be, or which has just ended. It is empty outside a series.
 * @param {Frame} frame
 */
export function roundLine({ series, phase }) {
  if (!series) return "";
  const { played, rounds, champions } = series;
  if (champions) return t("series.final");
  if (phase === "over" && played > 0) return t("series.after_round", { round: played, rounds });
  return t("series.round_of", { round: played + 1, rounds });
}

/**
 * What comes after a round of a series that goes on.
 * @param {Frame} frame
 */
export function nextLine({ series, mode: last, countdown }) {
  const mode = named("mode", series?.next ?? last);
  if (series?.held) return t("series.held");
  return countdown ? t("series.next_in", { mode, seconds: countdown }) : t("series.next", { mode });
}

/** @param {Series} series that has been decided */
export function championLine({ champions = [], standings = [], teams = [] }) {
  const first = teams.length > 0 ? teams.filter(({ place }) => place === 1) : undefined;
  const names = (first ?? standings.filter(({ id = 0 }) => champions.includes(id))).map(standingName);
  if (names.length === 1) return t("series.champion", { name: names[0] });
  return t("series.champions", { names: names.join(t("common.list_separator")) });
}

/** @param {Series} series */
export function tieBreakLine({ tie_break }) {
  const lines = { wins: t("series.tie_break_wins"), latest: t("series.tie_break_latest") };
  return (tie_break && lines[tie_break]) ?? "";
}
