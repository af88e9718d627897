// The first page: the ladder, and who beats whom.

/** @import { Bot, Contest } from "./results.js" */
import { h } from "../assets/dom.js";
import { named, t } from "../assets/text/catalogue.js";
import { faultMarks, link, measured, nameTag, percent, placeMark, ratingOf, stopNotice } from "./parts.js";
import { shareAhead } from "./results.js";

/** A larger grid can't be read. Each bot's own page has all its rivals. */
const MAX_GRID = 40;

/** @param {Contest} contest */
export function ladderPage(contest) {
  const { mode, map, seed, games } = contest.results;
  const facts = [
    named("mode", mode),
    map && named("map", map),
    t("report.bots", { count: contest.ladder.length }),
    t("report.games", { count: games.length }),
    t("report.seats", { seats: games[0].results.length }),
    t("report.seed", { seed }),
  ];
  return h(
    "div",
    "page",
    h("header", "", h("h1", "", t("report.ladder")), h("p", "note", facts.filter(Boolean).join(" · "))),
    stopNotice(contest),
    h("section", "card", h("div", "scrolls", ladder(contest)), h("p", "note", t("report.about_rating"))),
    h(
      "section",
      "card",
      h("h2", "", t("report.who_beats_whom")),
      h("p", "note", t("report.about_grid")),
      h("div", { className: "scrolls", tabIndex: 0 }, grid(contest)),
      contest.ladder.length > MAX_GRID && h("p", "note", t("report.grid_cut", { limit: MAX_GRID })),
    ),
    h(
      "footer",
      "actions",
      h("a", { className: "button", href: "standings.csv" }, t("report.standings_csv")),
      h("a", { className: "button", href: "games.csv" }, t("report.games_csv")),
    ),
  );
}

/** @param {Contest} contest */
function ladder({ ladder }) {
  const rated = ladder.filter(({ margin }) => margin > 0);
  const low = Math.min(...rated.map(({ rating, margin }) => rating - margin));
  const span = Math.max(...rated.map(({ rating, margin }) => rating + margin)) - low;
  /** @param {Bot} bot */
  const figures = (bot) => [
    h("td", "number", ...ratingOf(bot)),
    h(
      "td",
      "range wide",
      bot.margin > 0 &&
        measured(h("i"), { from: (bot.rating - bot.margin - low) / span, size: (2 * bot.margin) / span }),
    ),
    h("td", "number", percent(bot.wins / bot.games)),
    h("td", "number wide", bot.mean_place.toFixed(2)),
    h("td", "number wide", bot.mean_survival.toFixed(0)),
  ];
  const rows = ladder.map((bot) =>
    h(
      "tr",
      "",
      h("td", "rank", placeMark(bot.rank, bot.margin > 0)),
      h("th", { scope: "row" }, link(["bot", bot.entrant], "covers", nameTag(bot.name))),
      ...(bot.failure
        ? [h("td", { className: "failure", colSpan: 5 }, t("report.never_moved", { reason: bot.failure }))]
        : figures(bot)),
      h("td", "wide", h("div", "marks", ...faultMarks(bot))),
    ),
  );
  const headings = [
    h("th", "rank", "#"),
    h("th", "", t("ladder.bot")),
    h("th", "number", t("ladder.rating")),
    h("td", "wide"),
    h("th", "number", t("ladder.win_rate")),
    h("th", "number wide", t("report.mean_place")),
    h("th", "number wide", t("report.mean_survival")),
    h("th", "wide", t("report.faults")),
  ];
  return h("table", "ladder", h("thead", "", h("tr", "", ...headings)), h("tbody", "", ...rows));
}

/** @param {Contest} contest */
function grid(contest) {
  const bots = contest.ladder.slice(0, MAX_GRID);
  const rows = bots.map((bot) => {
    const meetings = contest.meetingsOf(bot);
    const cells = bots.map((rival) => {
      const met = meetings[rival.entrant];
      const share = shareAhead(met);
      if (Number.isNaN(share)) return h("td", rival === bot ? "own" : "");
      const cell = link(["bot", bot.entrant, rival.entrant], share < 0.5 ? "behind" : "", (100 * share).toFixed(0));
      const { ahead, behind, level } = met;
      // The rival's page is the way for a keyboard, which would need hundreds of presses to get past these.
      Object.assign(cell, {
        tabIndex: -1,
        title: t("report.met", { name: bot.name, rival: rival.name, ahead, behind, level }),
      });
      return h("td", "", measured(cell, { lead: Math.abs(2 * share - 1) }));
    });
    return h("tr", "", h("th", { scope: "row" }, link(["bot", bot.entrant], "", nameTag(bot.name))), ...cells);
  });
  const names = bots.map(({ name }) => h("th", { scope: "col" }, nameTag(name)));
  return h("table", "grid", h("thead", "", h("tr", "", h("td"), ...names)), h("tbody", "", ...rows));
}
