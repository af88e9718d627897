// What several of the big screen's views say.

/** @import { Session } from "../net/session.js" */
/** @import { Frame, Snake } from "../protocol/frame.js" */
import { nextLine } from "../text/night.js";
import { t } from "../text/text.js";

const NAMED_IN_LINE = 3;
const WIDE = /[MWm\u2e80-\ud7af\uff00-\uff60]/g;

/**
 * The server's own bots never keep a round waiting.
 * @param {Snake} snake
 */
export function isAwaited({ bot, program }) {
  return !bot || program;
}

/**
 * What the room is waiting for, between rounds.
 * @param {Frame} frame
 */
export function outlook(frame) {
  const { too_few, series, countdown, snakes, phase } = frame;
  if (too_few) return t("error.too_few_players");
  if (phase === "over" && series && !series.champions) return nextLine(frame);
  if (countdown) return t("tv.starts_in", { seconds: countdown });
  const people = snakes.filter(isAwaited);
  const ready = people.filter(({ ready }) => ready).length;
  // Programs get ready when whoever runs them says so, and nobody who looks on can help.
  if (ready === 0 && people.length > 0 && people.every(({ program }) => program)) return t("tv.awaiting_start");
  return people.length > 0 ? t("tv.ready_count", { ready, total: people.length }) : "";
}

/**
 * Who waits for a seat.
 * @param {Session} session
 */
export function queue({ audience: { line = [], watchers = [] } }) {
  const names = line.slice(0, NAMED_IN_LINE).flatMap((id) => watchers.find((one) => one.id === id)?.name ?? []);
  if (names.length === 0) return line.length > 0 ? t("series.line_count", { count: line.length }) : "";
  return t("tv.in_line", { names: listOf(names, line.length) });
}

/**
 * @param {string[]} names
 * @param {number} total those that are not named are counted
 */
export function listOf(names, total) {
  const more = total > names.length ? ` ${t("lobby.and_more", { count: total - names.length })}` : "";
  return names.join(t("common.list_separator")) + more;
}

/**
 * The class that sets a text smaller, if it is wider than so many Latin letters.
 * @param {string} text
 * @param {number} letters
 */
export function sizeFor(text, letters) {
  return text.length + (text.match(WIDE)?.length ?? 0) > letters ? "long" : "";
}
