// The player's history, and the server's best for each mode and speed.

/** @import { Child } from "../dom.js" */
/** @import { Game, Score } from "../net/api.js" */
import { choices, field, fill, h, link, select } from "../dom.js";
import { replayPath } from "../navigation.js";
import { get } from "../net/api.js";
import { explain, gameTitle, localTime, merit, named, speeds, t, unrankedMark } from "../text/text.js";
import { emptyList, moreButton, page } from "./page.js";

/** @param {AbortSignal} signal */
export async function scores(signal) {
  const { modes } = await get("info");
  const view = { list: "mine", mode: modes[0].name, speed: "" };
  const results = h("div", "results");
  let asked = 0;
  /** @param {Partial<typeof view>} change */
  const show = async (change) => {
    const { list, mode, speed } = Object.assign(view, change);
    const ticket = ++asked;
    filters.hidden = list === "mine";
    const content = await (list === "mine" ? history() : best({ mode, speed })).catch((e) => [emptyList(explain(e))]);
    if (ticket === asked) fill(results, ...content);
  };

  const tabs = choices({ legend: t("menu.scores"), name: "list", className: "segments", value: view.list }, [
    ["mine", t("scores.mine")],
    ["best", t("scores.best")],
  ]);
  tabs.className = "unnamed";
  tabs.onchange = ({ target }) => show({ list: /** @type {HTMLInputElement} */ (target).value });
  const modeNames = modes.map(({ name }) => /** @type {[string, string]} */ ([name, named("mode", name)]));
  const filters = h(
    "div",
    "inline",
    field(
      t("setup.mode"),
      select(modeNames, view.mode, (mode) => show({ mode })),
    ),
    field(
      t("setup.speed"),
      select([["", t("scores.all_speeds")], ...speeds()], view.speed, (speed) => show({ speed })),
    ),
  );
  await show({});
  return page(t("menu.scores"), signal, h("div", "toolbar", tabs, filters), results);
}

/** @returns {Promise<Child[]>} */
async function history() {
  const { games, total, next } = await get("history");
  if (total === 0) return [emptyList(t("scores.no_games"))];
  /** @param {Game} game */
  const line = (game) => {
    const replay = game.replay !== "" && link(replayPath(game.replay), "", t("replay.title"));
    return cells(
      game.number,
      game.unit ? merit(game.merit ?? 0, game.unit) : game.score,
      h("span", "words", gameTitle(game), !game.ranked && h("small", "", unrankedMark(game.unranked))),
      localTime(game.at),
      `${game.place || ""}${game.won ? " 🏆" : ""}`,
      replay,
    );
  };
  const body = h("tbody", "", ...games.map(line));
  const more = moreButton(next, async (after) => {
    const { games, next } = await get("history", { after });
    body.append(...games.map(line));
    return next;
  });
  return [
    table(["#", t("game.score"), t("setup.mode"), t("game.time"), t("scores.place"), t("replay.title")], body),
    h("p", "note", t("scores.total", { count: total })),
    more,
  ];
}

/**
 * @param {{mode: string, speed: string}} query
 * @returns {Promise<Child[]>}
 */
async function best(query) {
  const { scores, next } = await get("scores", query);
  if (scores.length === 0) return [emptyList(t("scores.no_scores"))];
  const body = h("tbody");
  /** @param {Score[]} scores */
  const add = (scores) => {
    for (const { name, score, unit, speed, at } of scores) {
      body.append(
        cells(body.rows.length + 1, merit(score, unit), h("bdi", "", name), localTime(at), named("speed", speed)),
      );
    }
  };
  add(scores);
  const more = moreButton(next, async (after) => {
    const { scores, next } = await get("scores", { ...query, after });
    add(scores);
    return next;
  });
  return [table(["#", t("game.score"), t("common.name"), t("game.time"), t("setup.speed")], body), more];
}

/** @param {...(Child | number)} values */
function cells(...values) {
  return h("tr", "", ...values.map((value) => h("td", "", typeof value === "number" ? String(value) : value)));
}

/**
 * @param {string[]} titles
 * @param {HTMLElement} body
 */
function table(titles, body) {
  const head = h("tr", "", ...titles.map((title) => h("th", { scope: "col" }, title)));
  return h("div", "card table", h("table", "", h("thead", "", head), body));
}
