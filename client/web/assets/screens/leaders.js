// The leaders' table of the server or of one room, on the scores screen or over a room.

/** @import { Child } from "../dom.js" */
/** @import { Leader } from "../net/api.js" */
import { Dialog } from "../dialog.js";
import { button, choices, field, fill, h, iconButton, notify } from "../dom.js";
import { get, request } from "../net/api.js";
import { setting } from "../settings.js";
import { explain, roomTitle, t } from "../text/text.js";
import { emptyList } from "./page.js";
import { cells, table } from "./table.js";

/** @param {string} [room] the only one to show; without it the player chooses */
export function leaders(room) {
  const query = { period: "week", room: room ?? "" };
  const results = h("div", "results");
  let asked = 0;
  /** @param {Partial<typeof query>} change */
  const show = async (change) => {
    const wanted = { ...Object.assign(query, change) };
    const ticket = ++asked;
    results.ariaBusy = "true";
    const content = await get("leaders", wanted).then(
      ({ leaders }) => standings(leaders, wanted),
      (error) => [emptyList(explain(error))],
    );
    if (ticket !== asked) return;
    fill(results, ...content);
    results.ariaBusy = "false";
  };

  const periods = choices({ legend: t("leaders.period"), name: "period", className: "segments", value: query.period }, [
    ["day", t("leaders.day")],
    ["week", t("leaders.week")],
    ["all", t("leaders.all")],
  ]);
  periods.className = "unnamed";
  periods.onchange = ({ target }) => show({ period: /** @type {HTMLInputElement} */ (target).value });
  show({});
  const chooser = room === undefined && roomChooser((room) => show({ room }));
  return h("div", "results", h("div", "toolbar", periods, chooser), results);
}

/**
 * Opens a room's table over the screen.
 * @param {string} room its whole name
 * @param {AbortSignal} signal
 */
export function showLeaders(room, signal) {
  if (signal.aborted) return;
  const title = setting("hideInvitation") ? t("leaders.title") : `${t("leaders.title")} · ${roomTitle(room)}`;
  const dialog = new Dialog(title);
  document.querySelector("#screen > *")?.append(dialog.element);
  dialog.element.addEventListener("close", () => dialog.element.remove());
  const close = iconButton("close", t("common.close"), () => dialog.close());
  dialog.open(h("header", "", h("h2", "", title), close), leaders(room));
}

/** @param {(room: string) => void} chosen */
function roomChooser(chosen) {
  const name = h("input", {
    name: "room",
    placeholder: t("leaders.whole_server"),
    spellcheck: false,
  });
  name.setAttribute("autocapitalize", "none");
  const form = h("form", "inline", field(t("leaders.room"), name), h("button", "", t("leaders.show")));
  form.onsubmit = (event) => {
    event.preventDefault();
    chosen(name.value);
  };
  return form;
}

/**
 * @param {Leader[]} leaders
 * @param {Record<string, string>} query
 * @returns {Child[]}
 */
function standings(leaders, query) {
  if (leaders.length === 0) return [emptyList(t("leaders.none"))];
  const rows = leaders.map(({ name, wins, games, rating, place }) =>
    cells(
      String(place),
      h("b", "", h("bdi", "", name)),
      h("b", "", String(wins)),
      String(games),
      String(rating || "–"),
    ),
  );
  const titles = ["#", t("common.name"), t("leaders.wins"), t("leaders.games"), t("result.rating")];
  const save = button(t("leaders.download"), () => download(query).catch((error) => notify(explain(error))));
  return [table(titles, h("tbody", "", ...rows)), h("div", "actions", save)];
}

/**
 * A plain link would lack the token, by which a private room's people find its table.
 * @param {Record<string, string>} query
 */
async function download(query) {
  const answer = await request("GET", `leaders?${new URLSearchParams({ ...query, format: "csv" })}`);
  // Without the byte order mark, Excel garbles every name that isn't ASCII.
  const href = URL.createObjectURL(new Blob(["\ufeff", await answer.text()], { type: "text/csv" }));
  const name = ["leaders", query.room && roomTitle(query.room), query.period].filter(Boolean).join("-");
  h("a", { href, download: `${name}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
