// One day of the course, as its page and a run's result both show it. protocol/daily.go defines the answer.
/** @import { Child } from "../dom.js" */
/** @import { Answers } from "../net/api.js" */
/** @import { Ghost } from "./ghosts.js" */
/** @import { Cell } from "../protocol/frame.js" */
import { h, say } from "../dom.js";
import { get } from "../net/api.js";
import { copyButton } from "../room/invitation.js";
import { cells, table } from "../screens/table.js";
import { setting } from "../settings.js";
import { raceTime, t } from "../text/text.js";

/**
 * @typedef {{place: number, name: string, millis: number, you?: boolean}} Row
 *
 * @typedef {object} CourseDay
 * @property {string} day
 * @property {number} seconds_left
 * @property {string} [url]
 * @property {number} tick_ms
 * @property {Cell[]} walls
 * @property {number} players
 * @property {Row[]} table
 * @property {{place?: number, ticks?: number, millis?: number, tries: number}} [you]
 * @property {number} streak
 * @property {number} best_streak
 * @property {Ghost[]} ghosts the quickest first
 *
 * @typedef {CourseDay & {endsAt: number}} Day
 */

const MINUTE_MS = 60_000;
const REFRESH_MS = 10_000;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/**
 * @param {string} day empty for today
 * @param {number} rows
 * @returns {Promise<Day>}
 */
export async function fetchDay(day, rows) {
  const answer = await get("daily", { day, limit: String(rows) });
  return { ...answer, endsAt: Date.now() + 1000 * answer.seconds_left };
}

/**
 * Calls refresh now and then while the page is seen, one call at a time, and when it is seen again.
 * @param {() => unknown} refresh
 * @param {AbortSignal} signal
 */
export function keepFresh(refresh, signal) {
  if (signal.aborted) return;
  let busy = false;
  const poll = async () => {
    if (busy || document.hidden) return;
    busy = true;
    await refresh();
    busy = false;
  };
  const timer = setInterval(poll, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", poll, { signal });
}

/** @param {Answers["info"]} info */
export function courseMode({ modes, unlisted = [] }) {
  return [...modes, ...unlisted].find((mode) => mode.daily);
}

/**
 * What a list says of a run: its time, or else how far it came.
 * @param {{score: number, millis?: number}} run
 */
export function runFigure({ score, millis }) {
  return millis ? raceTime(millis) : t("course.foods", { count: score });
}

/**
 * The player's best, place and streak.
 * @param {Day} day
 */
export function standing({ you, players, streak }) {
  const figures = [
    [t("course.your_best"), you?.millis ? raceTime(you.millis) : "–"],
    [t("scores.place"), you?.place ? t("result.place_of", { place: you.place, total: players }) : "–"],
    [t("course.streak_title"), t("course.days", { count: streak })],
  ];
  return h("dl", "numbers", ...figures.map(([label, value]) => h("div", "", h("dt", "", label), h("dd", "", value))));
}

/**
 * The day's table, with the player after it if they are further down.
 * @param {Day} day
 */
export function dayTable({ table: listed, you }) {
  const rows = [...listed];
  if (you?.place && !rows.some((row) => row.you))
    rows.push({ place: you.place, name: setting("name"), millis: you.millis ?? 0, you: true });
  const lines = rows.map(({ place, name, millis, you }) => {
    const who = h("span", "", h("b", "", h("bdi", "", name)), you && h("small", "", ` ${t("badge.you")}`));
    return Object.assign(cells(String(place), who, h("b", "", raceTime(millis))), { className: you ? "own" : "" });
  });
  const element = table(["#", t("common.name"), t("game.time")], h("tbody", "", ...lines));
  element.classList.add("times");
  return element;
}

/**
 * The line to paste into a chat, with a button that copies it. There is none until the player has a place.
 * @param {Day} day
 * @returns {Child}
 */
export function resultLine({ day, you, players, streak, url }) {
  if (!you?.place) return undefined;
  /** @param {string} link */
  const line = (link) =>
    t("course.result", {
      day,
      time: raceTime(you.millis ?? 0),
      place: you.place ?? 0,
      total: players,
      streak,
      link,
    }).trim();
  const link = url && !LOOPBACK.test(new URL(url).hostname) ? `${url}/#today` : "";
  const shown = h("code", "", line(setting("hideInvitation") ? "" : link));
  return h("div", "result-line", shown, copyButton(t("course.copy"), line(link)));
}

/**
 * Counts down to the next course for as long as it is on the page.
 * @param {Day} day
 * @param {() => void} [ended]
 */
export function nextCourse({ endsAt }, ended) {
  const element = h("p", "note");
  const show = () => {
    const left = endsAt - Date.now();
    const minutes = Math.ceil(left / MINUTE_MS);
    say(
      element,
      left > 0 ? t("course.next", { hours: Math.floor(minutes / 60), minutes: minutes % 60 }) : t("course.new"),
    );
    if (left > 0) setTimeout(() => element.isConnected && (show() || ended?.()), left % MINUTE_MS || MINUTE_MS);
    return left > 0;
  };
  show();
  return element;
}
