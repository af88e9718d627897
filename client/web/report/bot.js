// One bot's page: how it loses, whom to, and its games with the losses first.

/** @import { Child } from "../assets/dom.js" */
/** @import { Bot, Contest, Part } from "./results.js" */
import { button, h } from "../assets/dom.js";
import { t } from "../assets/text/catalogue.js";
import {
  causeTitle,
  ending,
  faultMarks,
  link,
  measured,
  nameTag,
  percent,
  placeMark,
  ratingOf,
  stopNotice,
  trail,
} from "./parts.js";
import { outcomeOf, shareAhead } from "./results.js";

const PAGE = 100;
const ORDER = ["loss", "draw", "win"];
/** Stands in an address for the empty cause. */
const ALIVE = "alive";

/**
 * @param {Contest} contest
 * @param {Bot} bot
 * @param {string} filter a rival's entrant, or a cause of loss, or nothing
 */
export function botPage(contest, bot, filter) {
  const rival = /^\d+$/.test(filter) ? contest.bots[Number(filter)] : undefined;
  /** @param {Part} part */
  const wanted = (part) =>
    rival ? part.game.results.some(({ entrant }) => entrant === rival.entrant) : !filter || lossOf(part) === filter;
  const parts = bot.parts
    .filter(wanted)
    .map((part) => ({ part, order: ORDER.indexOf(outcomeOf(part)) }))
    .sort((a, b) => a.order - b.order || b.part.result.place - a.part.result.place)
    .map(({ part }) => part);
  const title = rival
    ? t("report.against", { name: rival.name })
    : filter
      ? titleOfLoss(filter)
      : t("report.losses_first");
  return h(
    "div",
    "page",
    h("header", "", trail(), h("h1", "", placeMark(bot.rank, bot.margin > 0), nameTag(bot.name))),
    stopNotice(contest),
    bot.failure && h("p", "card warning", t("report.never_moved", { reason: bot.failure })),
    h(
      "dl",
      "figures",
      figure(t("ladder.rating"), ...ratingOf(bot)),
      figure(t("ladder.wins"), h("b", "", String(bot.wins)), h("small", "", ` / ${bot.games}`)),
      figure(t("report.mean_place"), h("b", "", bot.mean_place.toFixed(2))),
      figure(t("report.mean_survival"), h("b", "", bot.mean_survival.toFixed(0))),
    ),
    h(
      "div",
      "columns",
      h(
        "section",
        "card",
        h("header", "", h("h2", "", title), filter !== "" && link(["bot", bot.entrant], "", t("report.all_games"))),
        gameList(contest, parts),
      ),
      h("div", "page", causes(bot, filter), rivals(contest, bot, rival)),
    ),
  );
}

/**
 * Whether a part of an address is one that botPage can take.
 * @param {Contest} contest
 * @param {string} filter
 */
export function isFilter(contest, filter) {
  if (/^\d+$/.test(filter)) return Number(filter) < contest.bots.length;
  return !filter || contest.bots.some(({ parts }) => parts.map(lossOf).includes(filter));
}

/**
 * @param {string} label
 * @param {...Child} value
 */
function figure(label, ...value) {
  return h("div", "card", h("dt", "note", label), h("dd", "", ...value));
}

/** @param {Part} part */
function lossOf({ result }) {
  return result.place > 1 ? (result.death ?? ALIVE) : "";
}

/** @param {string} loss */
function titleOfLoss(loss) {
  return causeTitle(loss === ALIVE ? "" : loss);
}

/**
 * @param {Contest} contest
 * @param {Part[]} parts
 */
function gameList(contest, parts) {
  if (parts.length === 0) return h("p", "note", t("report.no_games"));
  const list = h("ol", "games");
  const showMore = () => {
    const first = list.children.length;
    list.append(...parts.slice(first, first + PAGE).map((part) => h("li", "", gameLink(contest, part))));
    more.hidden = list.children.length === parts.length;
    if (first > 0) list.children[first].querySelector("a")?.focus();
  };
  const more = button(t("common.show_more"), showMore);
  showMore();
  return h("div", "page", list, more);
}

/**
 * @param {Contest} contest
 * @param {Part} part
 */
function gameLink(contest, part) {
  const { game, snake, result } = part;
  const others = game.results.filter((other) => other !== result).map(({ entrant }) => contest.bots[entrant].name);
  const words = h(
    "span",
    "words",
    h("span", "", ending(contest, part)),
    h("small", "", `${t("report.game", { number: game.number })} · ${others.join(t("common.list_separator"))}`),
  );
  const lasted = h("small", "number", t("merit.ticks", { count: result.survived }));
  return link(
    ["game", game.number, snake],
    outcomeOf(part),
    placeMark(result.place),
    words,
    ...faultMarks(result),
    lasted,
  );
}

/**
 * @param {(string | number)[]} route
 * @param {{label: Child, value: string, share: number, chosen: boolean, bad: boolean}} look
 */
function bar(route, { label, value, share, chosen, bad }) {
  const row = link(
    route,
    bad ? "bar behind" : "bar",
    label,
    measured(h("i"), { size: share }),
    h("span", "number", value),
  );
  if (chosen) row.ariaCurrent = "true";
  return row;
}

/**
 * @param {Bot} bot
 * @param {string} filter
 */
function causes(bot, filter) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const loss of bot.parts.map(lossOf)) if (loss) counts.set(loss, (counts.get(loss) ?? 0) + 1);
  const sorted = [...counts].sort(([, a], [, b]) => b - a);
  const bars = sorted.map(([loss, count]) => {
    const look = { value: String(count), share: count / sorted[0][1], chosen: loss === filter, bad: true };
    return bar(["bot", bot.entrant, loss], { label: h("span", "", titleOfLoss(loss)), ...look });
  });
  return bars.length > 0 && h("section", "card", h("h2", "", t("report.how_it_loses")), ...bars);
}

/**
 * @param {Contest} contest
 * @param {Bot} bot
 * @param {Bot | undefined} chosen
 */
function rivals(contest, bot, chosen) {
  const meetings = contest.meetingsOf(bot);
  const bars = contest.ladder.map((rival) => {
    const share = shareAhead(meetings[rival.entrant]);
    const look = {
      label: nameTag(rival.name),
      value: percent(share),
      share,
      chosen: rival === chosen,
      bad: share < 0.5,
    };
    return !Number.isNaN(share) && bar(["bot", bot.entrant, rival.entrant], look);
  });
  return h("section", "card", h("h2", "", t("report.ahead_of")), ...bars);
}
