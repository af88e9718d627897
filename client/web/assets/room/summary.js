// The top of the card between rounds: the rules of the next one, or how the last one ended.

/** @import { Child } from "../dom.js" */
/** @import { Frame, Result, Series } from "../protocol/frame.js" */
/** @import { Station } from "./station.js" */
/** @import { Why } from "./why.js" */
import { h, refiller } from "../dom.js";
import { rankOf, teamsOf } from "../protocol/teams.js";
import { ratingChange } from "../screens/page.js";
import { goalRules } from "../text/goal.js";
import { championLine, roundLine, teamName, tieBreakLine } from "../text/night.js";
import { merit, named, outcome, raceTime, t } from "../text/text.js";
import { BestLine } from "./best.js";
import { legend } from "./legend.js";

export class Summary {
  element = h("div", { className: "summary", role: "status" });
  #refill = refiller(this.element);
  #station;
  #session;
  #why;

  /**
   * @param {Station} station
   * @param {Why} why
   */
  constructor(station, why) {
    this.#station = station;
    this.#session = station.first;
    this.#why = why;
  }

  update() {
    const { frame, running, own } = this.#session;
    if (running) return;
    const { phase, round, mode, goal, pending, teams, mix, series } = frame;
    const stage = roundLine(frame);
    this.#refill([phase, round, mode, goal, pending, teams, mix, stage, own?.team, this.#station.ids], () => [
      stage !== "" && h("p", "round", stage),
      ...(series?.champions ? this.#champion(series) : phase === "over" ? this.#result() : this.#rules()),
    ]);
  }

  /**
   * @param {Series} series
   * @returns {Child[]}
   */
  #champion(series) {
    const { champions = [] } = series;
    const { first, second } = this.#station;
    const alone = champions.length === 1 && champions[0] === first.joined.you && !second && !series.teams;
    const title = alone ? t("series.you_champion") : championLine(series);
    return [h("h2", "", emblem("🏆"), title), series.tie_break && h("p", "", tieBreakLine(series))];
  }

  /** @returns {Child[]} */
  #rules() {
    const { frame, own } = this.#session;
    const { mode, goal, pending, teams, mix } = frame;
    if (pending) return [h("h2", "", t("lobby.pending")), h("p", "", t("lobby.pending_note"))];
    const notes = [mix && t("series.mix_note"), own?.team && t("team.yours", { team: teamName(own.team) })];
    const more = notes.filter(Boolean).join(t("common.sentence_separator"));
    return [
      h("h2", "", named("mode", mode)),
      h("p", "", goalRules(mode, goal, teams)),
      legend(goal),
      more !== "" && h("p", "", more),
    ];
  }

  /** @returns {Child[]} */
  #result() {
    const { frame, joined } = this.#session;
    const { results = [], winners } = frame;
    const own = results.find(({ id }) => id === joined.you);
    const single = results.length === 1;
    const won = own !== undefined && winners.includes(own.id) && (!single || !own.death);
    // A sole leader would have won a finished round.
    const unwon = (frame.teams ? teamsOf(frame) : results)[1]?.place > 1 ? t("result.ended_early") : t("result.nobody");
    const otherwise = single ? t("result.game_over") : winners.length === 0 ? unwon : outcome(frame);
    const sole = results.every(({ id, team }) => !winners.includes(id) || (team ? team === own?.team : id === own?.id));
    const victory = own?.team ? t("team.you_win") : t("result.you_win");
    // With two at the keyboard, "you" would name neither.
    if (this.#station.second) return [h("h2", "", emblem("🏁"), otherwise), ...this.#both(results)];
    return [
      h("h2", "", emblem(won ? "🏆" : own?.death ? "💀" : "🏁"), won && sole ? victory : otherwise),
      won && frame.filled && h("p", "", t("result.filled")),
      own?.death && h("p", "", this.#why.cause),
      own && figures(frame, own),
      own?.record
        ? h("p", "record", t("result.new_best"))
        : own && (!!frame.layout || (single && frame.ranked && !frame.day)) && bestSoFar(frame),
    ];
  }

  /** @param {Result[]} results */
  #both(results) {
    return results
      .filter(({ id }) => this.#station.ids.includes(id))
      .flatMap((own) => [h("p", "", h("bdi", "", own.name)), figures(this.#session.frame, own)]);
  }
}

/** @param {string} emoji */
function emblem(emoji) {
  return h("span", { className: "emblem", ariaHidden: "true" }, emoji);
}

/**
 * The player's round in numbers, without those that say nothing in its mode.
 * @param {Frame} frame
 * @param {Result} own
 */
function figures(frame, own) {
  const { results = [], goal } = frame;
  const { food = 0, crashes = 0, knock_outs = 0, millis, rating, rating_change } = own;
  const { place = 0, total = 0 } = rankOf(frame, own) ?? {};
  const contested = results.length > 1;
  return h(
    "dl",
    "numbers",
    contested && figure(t("scores.place"), t("result.place_of", { place, total })),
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

/** @param {Frame} frame */
function bestSoFar(frame) {
  const best = new BestLine(h("p", "note"));
  best.show(frame);
  return best.element;
}
