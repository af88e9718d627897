// The player's rating and history, the server's best for each mode and speed, and its leaders.

/** @import { Child } from "../dom.js" */
/** @import { Answers, Game, Score } from "../net/api.js" */
import { courseMode, runFigure } from "../course/day.js";
import { choices, field, fill, h, link, offer, select } from "../dom.js";
import { replayPath } from "../navigation.js";
import { get } from "../net/api.js";
import {
  explain,
  gameTitle,
  localTime,
  merit,
  modeNames,
  named,
  raceTime,
  speeds,
  t,
  unrankedMark,
} from "../text/text.js";
import { emptyList, linkAdvice, moreButton, page, ratingChange } from "./page.js";
import { cells, table } from "./table.js";

/** @param {AbortSignal} signal */
export async function scores(signal) {
  const [info, played, profile] = await Promise.all([get("info"), get("history"), get("me").catch(() => undefined)]);
  const course = courseMode(info);
  const modes = course ? [...info.modes, course] : info.modes;
  const lastPlayed = modes.find(({ name }) => name === played.games[0]?.mode) ?? modes[0];
  const view = { list: "mine", mode: lastPlayed.name, speed: "" };
  const results = h("div", "results");
  const advice = played.total > 0 ? t("link.may_forget") : t("link.played_before");
  let asked = 0;
  /** @param {Partial<typeof view>} change */
  const show = async (change) => {
    const { list, mode } = Object.assign(view, change);
    const offered = mode === course?.name ? [] : speeds(modes.find(({ name }) => name === mode));
    if (!offered.some(([name]) => name === view.speed)) view.speed = "";
    const { speed } = view;
    if (!change.speed) offer(speedList, [["", t("scores.all_speeds")], ...offered], speed);
    const ticket = ++asked;
    filters.hidden = list !== "best";
    const content =
      list === "mine"
        ? [profile && rating(profile), ...history(played, course?.name), linkAdvice(advice)]
        : await (list === "best" ? best({ mode, speed }, course?.name) : leaders()).catch((error) => [
            emptyList(explain(error)),
          ]);
    if (ticket === asked) fill(results, ...content);
  };

  const tabs = choices({ legend: t("menu.scores"), name: "list", className: "segments", value: view.list }, [
    ["mine", t("scores.mine")],
    ["best", t("scores.best")],
    ["leaders", t("leaders.title")],
  ]);
  tabs.className = "unnamed";
  tabs.onchange = ({ target }) => show({ list: /** @type {HTMLInputElement} */ (target).value });
  const speedList = select([], "", (speed) => show({ speed }));
  const filters = h(
    "div",
    "inline",
    field(
      t("setup.mode"),
      select(modeNames(modes), view.mode, (mode) => show({ mode })),
    ),
    field(t("setup.speed"), speedList),
  );
  await show({});
  return page(t("menu.scores"), signal, h("div", "toolbar", tabs, filters), results);
}

async function leaders() {
  return [(await import("./leaders.js")).leaders()];
}

/** @param {Answers["me"]} profile */
function rating({ rating, level, rated }) {
  const source = rated > 0 ? t("scores.rated", { count: rated, level }) : t("scores.unrated");
  const words = h("div", "words", h("b", "", t("scores.your_rating")), h("small", "", source));
  return h("div", "card rating", h("b", "", rated > 0 ? String(rating) : "–"), words);
}

/**
 * @param {Answers["history"]} firstPage
 * @param {string} [course] the mode whose runs are told by their time
 * @returns {Child[]}
 */
function history({ games, total, next }, course) {
  if (total === 0) return [emptyList(t("scores.no_games"))];
  /** @param {Game} game */
  const line = (game) =>
    cells(
      String(game.number),
      lines(
        h("b", "", gameTitle(game)),
        !!game.map && named("map", game.map),
        localTime(game.at),
        !game.ranked && unrankedMark(game.unranked, game.counts_on_map),
      ),
      achievement({ ...game, score: game.unit ? (game.merit ?? 0) : game.score }, course),
      game.mode !== course && `${game.place || ""}${game.won ? " 🏆" : ""}`,
      !!game.rating && h("span", "rated", String(game.rating), ratingChange(game.rating_change)),
      game.replay !== "" &&
        Object.assign(link(replayPath(game.replay), "button icon play"), {
          ariaLabel: `${t("replay.title")}: ${game.number}`,
          title: t("replay.title"),
        }),
    );
  const body = h("tbody", "", ...games.map(line));
  const more = moreButton(next, async (after) => {
    const { games, next } = await get("history", { after });
    body.append(...games.map(line));
    return next;
  });
  const titles = ["#", t("setup.mode"), t("game.score"), t("scores.place"), t("result.rating"), t("replay.title")];
  return [table(titles, body), h("p", "note", t("scores.total", { count: total })), more];
}

/**
 * @param {{mode: string, speed: string}} query
 * @param {string} [course]
 * @returns {Promise<Child[]>}
 */
async function best(query, course) {
  const { scores, next } = await get("scores", query);
  if (scores.length === 0) return [emptyList(t("scores.no_scores"))];
  const body = h("tbody");
  let above = { place: 0, millis: -1 };
  /** @param {Score[]} scores */
  const add = (scores) => {
    for (const score of scores) {
      const who = lines(h("b", "", h("bdi", "", score.name)), localTime(score.at));
      const { millis = 0 } = score;
      const tied = score.mode === course && millis === above.millis;
      if (!tied) above = { place: body.rows.length + 1, millis };
      body.append(cells(String(above.place), who, achievement(score, course), named("speed", score.speed)));
    }
  };
  add(scores);
  const more = moreButton(next, async (after) => {
    const { scores, next } = await get("scores", { ...query, after });
    add(scores);
    return next;
  });
  return [table(["#", t("common.name"), t("game.score"), t("setup.speed")], body), more];
}

/**
 * @param {Score} score
 * @param {string} [course]
 */
function achievement({ mode, score, unit, millis }, course) {
  if (mode === course) return h("b", "", runFigure({ score, millis }));
  return lines(h("b", "", merit(score, unit)), !!millis && raceTime(millis));
}

/**
 * @param {Child} first
 * @param {...(string | false)} details
 */
function lines(first, ...details) {
  return h("span", "words", first, ...details.map((detail) => detail && h("small", "", detail)));
}
