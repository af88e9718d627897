// What the report's pages have in common.

/** @import { Child } from "../assets/dom.js" */
/** @import { Bot, Contest, Part } from "./results.js" */
import { h } from "../assets/dom.js";
import { named, t } from "../assets/text/catalogue.js";

/**
 * @param {(string | number)[]} route
 * @param {string} className
 * @param {...Child} children
 */
export function link(route, className, ...children) {
  return h("a", { href: `#${route.join("/")}`, className }, ...children);
}

/**
 * A name may be in any script, and must not turn the words around it.
 * @param {string} text
 */
export function nameTag(text) {
  return h("bdi", { className: "name", title: text }, text);
}

/** @param {Bot} bot */
export function ratingOf({ rating, margin }) {
  return margin ? [h("b", "", rating.toFixed(0)), h("small", "", ` ±${margin.toFixed(0)}`)] : ["–"];
}

/** @param {number} share from 0 to 1 */
export function percent(share) {
  return `${Math.round(100 * (share || 0))}%`;
}

/**
 * @template {HTMLElement} Styled
 * @param {Styled} element
 * @param {Record<string, number>} values become its CSS variables
 */
export function measured(element, values) {
  for (const [name, value] of Object.entries(values)) element.style.setProperty(`--${name}`, String(value));
  return element;
}

/** @param {{timeouts?: number, crashes?: number, bad_answers?: number}} counts */
export function faultMarks({ timeouts = 0, crashes = 0, bad_answers = 0 }) {
  return [
    timeouts > 0 && h("span", "mark bot_timeout", t("report.timeouts", { count: timeouts })),
    crashes > 0 && h("span", "mark bot_crash", t("report.crashes", { count: crashes })),
    bad_answers > 0 && h("span", "mark bot_answer", t("report.bad_answers", { count: bad_answers })),
  ];
}

/**
 * A cause of death in a word or two. The empty one is that of a snake that lost on points.
 * @param {string} cause
 */
export function causeTitle(cause) {
  /** @type {Record<string, string | undefined>} */
  const titles = {
    "": t("report.outscored"),
    wall: t("report.wall"),
    self: t("report.self"),
    snake: t("report.snake"),
    head: t("report.head"),
    trap: t("report.trap"),
    starved: t("report.starved"),
    hazard: t("report.hazard"),
    bot_timeout: t("report.timeout"),
    bot_crash: t("report.crash"),
    bot_answer: t("report.bad_answer"),
  };
  return titles[cause] ?? cause;
}

/**
 * How a game ended for a bot.
 * @param {Contest} contest
 * @param {Part} part
 */
export function ending(contest, { game, snake, result: { death, by, place } }) {
  const name = contest.nameOf(game, snake);
  if (!death) return place === 1 ? t("report.came_first", { name }) : t("report.lost_on_points", { name });
  const other = by ? contest.nameOf(game, by) : t("game.another_snake");
  return named("crash", death, t("game.crashed", { name }), { name, other });
}

/**
 * @param {number} place
 * @param {boolean} medals whether the first three get theirs, and not the first alone
 */
export function placeMark(place, medals = false) {
  return h("span", `place ${medals || place === 1 ? `place-${place}` : ""}`, String(place));
}

/** @param {...Child} steps the way from the ladder to this page */
export function trail(...steps) {
  return h("nav", "trail", link([], "", t("report.ladder")), ...steps);
}

/**
 * Warns that the figures are not final, if they aren't.
 * @param {Contest} contest
 */
export function stopNotice({ results: { games, planned } }) {
  return games.length < planned && h("p", "card warning", t("report.stopped", { done: games.length, total: planned }));
}
