// The top of the card between rounds: the rules of the next one, or how the last one ended.

/** @import { Child } from "../dom.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Frame, Result } from "../protocol/frame.js" */
/** @import { Why } from "./why.js" */
import { h, refiller, say } from "../dom.js";
import { get } from "../net/api.js";
import { ratingChange } from "../screens/page.js";
import { goalRules } from "../text/goal.js";
import { merit, named, outcome, raceTime, t } from "../text/text.js";

export class Summary {
  element = h("div", { className: "summary", role: "status" });
  #refill = refiller(this.element);
  #session;
  #why;

  /**
   * @param {Session} session
   * @param {Why} why
   */
  constructor(session, why) {
    this.#session = session;
    this.#why = why;
  }

  update() {
    const { frame, running } = this.#session;
    if (running) return;
    this.#refill([frame.phase, frame.round, frame.mode, frame.goal, frame.pending], () =>
      frame.phase === "over" ? this.#result() : this.#rules(),
    );
  }

  /** @returns {Child[]} */
  #rules() {
    const { mode, goal, pending } = this.#session.frame;
    if (pending) return [h("h2", "", t("lobby.pending")), h("p", "", t("lobby.pending_note"))];
    return [h("h2", "", named("mode", mode)), h("p", "", goalRules(mode, goal))];
  }

  /** @returns {Child[]} */
  #result() {
    const { frame, joined } = this.#session;
    const { results = [], winners } = frame;
    const own = results.find(({ id }) => id === joined.you);
    const single = results.length === 1;
    const won = own !== undefined && winners.includes(own.id) && (!single || !own.death);
    // A sole leader would have won a finished round.
    const unwon = results[1]?.place > 1 ? t("result.ended_early") : t("result.nobody");
    const otherwise = single ? t("result.game_over") : winners.length === 0 ? unwon : outcome(frame);
    const title = won && winners.length === 1 ? t("result.you_win") : otherwise;
    const emblem = h("span", { className: "emblem", ariaHidden: "true" }, won ? "🏆" : own?.death ? "💀" : "🏁");
    return [
      h("h2", "", emblem, title),
      won && frame.filled && h("p", "", t("result.filled")),
      own?.death && h("p", "", this.#why.cause),
      own && figures(frame, own),
      own?.record ? h("p", "record", t("result.new_best")) : own && single && frame.ranked && bestSoFar(frame),
    ];
  }
}

/**
 * The player's round in numbers, without those that say nothing in its mode.
 * @param {Frame} frame
 * @param {Result} own
 */
function figures({ results = [], goal }, own) {
  const { place, food = 0, crashes = 0, knock_outs = 0, millis, rating, rating_change } = own;
  const contested = results.length > 1;
  return h(
    "dl",
    "numbers",
    contested && figure(t("scores.place"), t("result.place_of", { place, total: results.length })),
    millis
      ? figure(t("game.time"), raceTime(millis))
      : figure(goal?.unit ? t("result.lasted") : t("game.score"), merit(own.merit, goal?.unit)),
    !!rating && figure(t("result.rating"), String(rating), ratingChange(rating_change)),
    !goal?.trails && figure(t("result.food"), String(food)),
    goal?.returns && figure(t("result.crashes"), String(crashes)),
    contested && !goal?.harmless && figure(t("result.knock_outs"), String(knock_outs)),
  );
}

/**
 * @param {string} label
 * @param {...Child} value
 */
function figure(label, ...value) {
  return h("div", "", h("dt", "", label), h("dd", "", ...value));
}

/**
 * The score to beat. Without an answer, the result simply doesn't mention it.
 * @param {Frame} frame
 */
function bestSoFar({ mode, speed, goal }) {
  const line = h("p", "note");
  get("best", { mode, speed }).then(
    ({ score }) => score > 0 && say(line, t("game.best_is", { score: merit(score, goal?.unit) })),
    () => line.remove(),
  );
  return line;
}
