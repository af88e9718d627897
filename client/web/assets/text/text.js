// Words what several screens say.

/** @import { Frame, Snake } from "../protocol/frame.js" */
import { Refusal } from "../net/refusal.js";
import { snakeOf } from "../protocol/frame.js";
import { named, t, translated } from "./catalogue.js";
import { teamName } from "./night.js";

export { named, t };

const SECRET_ENDING = /--[a-z2-7]{16}\b/gi;

/**
 * @param {{goals?: object}} [mode] without one, the speeds that all modes have
 * @returns {[string, string][]} each speed, or level of bot, with its title
 */
export function speeds(mode) {
  return Object.keys({ easy: 0, normal: 0, hard: 0, ...mode?.goals }).map((speed) => [speed, named("speed", speed)]);
}

/**
 * @param {{name: string}[]} modes
 * @returns {[string, string][]} each with its title
 */
export function modeNames(modes) {
  return modes.map(({ name }) => [name, named("mode", name)]);
}

/** @param {number} tickMS */
export function cellsPerSecond(tickMS) {
  return (Math.round(10_000 / tickMS) / 10).toFixed(1);
}

/** @param {number} millis */
export function raceTime(millis) {
  return t("merit.seconds", { number: (millis / 1000).toFixed(1) });
}

/**
 * What a list ranks by. Points are a bare number, and so is a unit that only a newer server knows.
 * @param {number} number
 * @param {string} [unit]
 */
export function merit(number, unit) {
  if (unit === "seconds") return t("merit.seconds", { number });
  return unit === "ticks" ? t("merit.ticks", { count: number }) : String(number);
}

/**
 * @param {string} [reason]
 * @param {boolean} [countsOnMap]
 */
export function unrankedMark(reason = "", countsOnMap = false) {
  if (countsOnMap) return t("scores.counts_on_map");
  const why = named("unranked", reason, "");
  return why ? t("scores.unranked_because", { reason: why }) : t("scores.unranked");
}

/** @param {{mode: string, speed: string}} game */
export function gameTitle({ mode, speed }) {
  return `${named("mode", mode)} · ${named("speed", speed)}`;
}

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof Refusal)) return String(error);
  const { code, message, reason } = error;
  // The server's own words say more than a code can, to those who read English.
  const worded = named("refused", reason, "") || named("error", code, code, { detail: message });
  const usual = (!translated(`error.${code}`) && message) || worded;
  return named("browser_error", code, usual).replace(SECRET_ENDING, "");
}

/**
 * Says what killed a snake, or nothing if it lives.
 * @param {Frame} frame
 * @param {Snake} snake
 * @param {number} you
 */
export function crashLine(frame, { id, name, death, shield }, you) {
  if (!death) return "";
  const killer = snakeOf(frame, death.by) ?? frame.results?.find((result) => result.id === death.by);
  const other = !killer ? t("game.another_snake") : killer.id === you ? t("badge.you") : killer.name;
  if (id === you) {
    const crash = named("own_crash", death.cause, t("game.you_crashed"), { other });
    return shield ? t("bonus.saved_you", { crash }) : crash;
  }
  const crash = named("crash", death.cause, t("game.crashed", { name }), { name, other });
  return shield ? t("bonus.saved", { crash }) : crash;
}

/** @param {Frame} frame */
export function outcome(frame) {
  const entries = frame.results ?? frame.snakes;
  const winners = frame.winners.flatMap((winner) => entries.find(({ id }) => id === winner) ?? []);
  const teams = new Set(winners.flatMap(({ team }) => team || []));
  const names = teams.size > 0 ? [...teams].map(teamName) : winners.map(({ name }) => name);
  if (names.length === 0) return t("result.game_over");
  if (names.length === 1) return t("result.winner", { name: names[0] });
  return t("result.tie", { names: names.join(t("common.list_separator")) });
}

/** @param {number} milliseconds */
export function minutes(milliseconds) {
  const seconds = Math.ceil(Math.max(milliseconds, 0) / 1000);
  return `${Math.floor(seconds / 60)}:${twoDigits(seconds % 60)}`;
}

/**
 * The local time, as in 2026-12-25 14:03:09.
 * @param {string} at
 */
export function localTime(at) {
  const time = new Date(at);
  const day = [time.getFullYear(), time.getMonth() + 1, time.getDate()].map(twoDigits).join("-");
  return `${day} ${[time.getHours(), time.getMinutes(), time.getSeconds()].map(twoDigits).join(":")}`;
}

/** @param {number} number */
function twoDigits(number) {
  return String(number).padStart(2, "0");
}

/**
 * A room's name without the secret ending of a private one.
 * @param {string} room
 */
export function roomTitle(room) {
  return room.replace(SECRET_ENDING, "");
}

/**
 * Whether a name is a private room's, or what is left of one. A public room of that name would list most of the secret.
 * @param {string} room
 */
export function looksPrivate(room) {
  return room.includes("--");
}

/** @param {string} [name] */
export function mapName(name) {
  return name ? named("map", name) : t("setup.no_map");
}
