// Chooses the language, and words what several screens say.

/** @import { Frame, Snake } from "../protocol/frame.js" */
import { Refusal } from "../net/refusal.js";
import { snakeOf } from "../protocol/frame.js";
import { setting } from "../settings.js";
import { en } from "./en.js";
import { zh } from "./zh.js";

const language = [setting("language"), ...navigator.languages].find((tag) => /^(en|zh)\b/.test(tag));

/** Every phrase, in the player's language. */
export const t = language?.startsWith("zh") ? zh : en;

/**
 * Shows a name that this page doesn't know, such as a newer server's mode, as it is.
 * @param {Record<string, string>} names
 * @param {string} name
 */
export function named(names, name) {
  return Object.hasOwn(names, name) ? names[name] : name;
}

/** @param {{mode: string, speed: string}} game */
export function gameTitle({ mode, speed }) {
  return `${named(t.modes, mode)} · ${named(t.speeds, speed)}`;
}

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof Refusal)) return String(error);
  return t.errors[error.code] ?? (error.message || error.code);
}

/**
 * Says what killed a snake, or nothing if it lives.
 * @param {Frame} frame
 * @param {Snake} snake
 * @param {number} you
 */
export function crashLine(frame, { id, name, death }, you) {
  if (!death) return "";
  const killer = death.by === you && you !== 0 ? t.youObject : (snakeOf(frame, death.by)?.name ?? t.someone);
  return t.crash(id === you ? undefined : name, death.cause, killer);
}

/** @param {Frame} frame */
export function outcome(frame) {
  const names = frame.winners.flatMap((id) => snakeOf(frame, id)?.name ?? []);
  return names.length === 0 ? t.gameOver : t.winners(names);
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
  return room.replace(/--\w{16}$/, "");
}
