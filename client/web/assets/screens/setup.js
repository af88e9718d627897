// Choosing a game, for oneself or for a new room.

/** @import { MapInfo, ModeInfo } from "../net/api.js" */
/** @import { Join } from "../net/session.js" */
import { mapPicture, modePicture } from "../board/pictures.js";
import { choices, field, fill, h, say, toggle } from "../dom.js";
import { get } from "../net/api.js";
import { followInvitation, play } from "../room/plan.js";
import { modeRules } from "../text/goal.js";
import { named, speeds, t } from "../text/text.js";
import { nickname, page } from "./page.js";

const BOT_COUNTS = [0, 2, 3, 4, 6, 8, 20, 50, 100];
const MAX_ROOM_LENGTH = 40;

/** @param {AbortSignal} signal */
export async function solo(signal) {
  const { modes, maps } = await get("info");
  modes.sort((a, b) => Number(b.solo) - Number(a.solo));
  const form = gameForm(modes, maps ?? [], t("setup.play"), signal, (join) => {
    play({ join: { ...join, options: { ...join.options, private: true } }, ready: true, solo: true });
  });
  return page(t("menu.solo"), signal, form);
}

/** @param {AbortSignal} signal */
export async function newRoom(signal) {
  const { modes, maps } = await get("info");
  const suggestion = history.state?.room ?? `${nickname().toLowerCase()}-${Math.floor(100 + 900 * Math.random())}`;
  const name = h("input", { name: "room", value: suggestion, required: true, maxLength: MAX_ROOM_LENGTH });
  // The field would cut a link short.
  name.onpaste = ({ clipboardData }) => !followInvitation(clipboardData?.getData("text") ?? "");
  const unlisted = h("input", { name: "private" });
  const form = gameForm(modes, maps ?? [], t("rooms.make"), signal, (join) => {
    if (followInvitation(name.value)) return;
    play({
      room: name.value,
      join: { ...join, intent: "new", options: { ...join.options, private: unlisted.checked } },
    });
  });
  form.prepend(h("div", "fields", field(t("setup.room_name"), name), toggle(t("browser.private"), unlisted)));
  return page(t("rooms.make"), signal, form);
}

/**
 * @param {ModeInfo[]} modes
 * @param {MapInfo[]} maps
 * @param {string} action
 * @param {AbortSignal} signal
 * @param {(join: Join) => void} submit
 */
function gameForm(modes, maps, action, signal, submit) {
  const bots = h("select", { name: "bots" });
  const levels = levelChoices(t("setup.bot_level"), "bot_level");
  const ranking = h("p", "note");
  const form = h(
    "form",
    "setup",
    modeChoices(modes, signal),
    h(
      "details",
      "",
      h("summary", "", t("setup.more")),
      mapChoices(maps, signal),
      h("div", "fields", field(t("setup.bots"), bots), levels),
    ),
    h("footer", "", levelChoices(t("setup.speed"), "speed"), ranking, h("button", "primary large", action)),
  );
  /** @param {string} name */
  const value = (name) => String(new FormData(form).get(name) ?? "");
  const mode = () => modes.find(({ name }) => name === value("mode")) ?? modes[0];

  // Any option unranks a room, so only those that change the preset are sent.
  const options = () => ({
    map: value("map") || undefined,
    bots: Number(bots.value) === mode().bots ? undefined : Number(bots.value),
    bot_level: levels.disabled || value("bot_level") === "normal" ? undefined : value("bot_level"),
  });
  /** @param {Event} [event] */
  const update = (event) => {
    if (!event || (event.target instanceof HTMLInputElement && event.target.name === "mode")) offerBots(bots, mode());
    for (const [i, line] of form.querySelectorAll(".modes small").entries())
      say(line, modeRules(modes[i], value("speed")));
    levels.disabled = bots.value === "0";
    say(
      ranking,
      Object.values(options()).every((option) => option === undefined) ? t("setup.ranked") : t("setup.unranked"),
    );
  };
  update();
  form.onchange = update;
  form.onsubmit = (event) => {
    event.preventDefault();
    submit({ mode: value("mode"), speed: value("speed"), options: options() });
  };
  form.querySelector("input")?.setAttribute("autofocus", "");
  return form;
}

/**
 * @param {HTMLSelectElement} bots
 * @param {ModeInfo} mode
 */
function offerBots(bots, mode) {
  const counts = [...new Set([...BOT_COUNTS, mode.bots])].filter((count) => count <= mode.max_players);
  counts.sort((a, b) => a - b);
  fill(
    bots,
    ...counts.map((count) =>
      h("option", { value: String(count) }, count ? t("setup.fill_to", { count }) : t("setup.no_bots")),
    ),
  );
  bots.value = String(mode.bots);
}

/**
 * @param {ModeInfo[]} modes
 * @param {AbortSignal} signal
 */
function modeChoices(modes, signal) {
  return choices(
    { legend: t("setup.mode"), name: "mode", className: "modes", value: modes[0].name },
    modes.map(({ name }) => [
      name,
      modePicture(name, signal),
      h("span", "words", h("b", "", named("mode", name)), h("small")),
    ]),
  );
}

/**
 * @param {MapInfo[]} maps
 * @param {AbortSignal} signal
 */
function mapChoices(maps, signal) {
  const all = [{ name: "", width: 30, height: 20, walls: [] }, ...maps];
  return choices(
    { legend: t("setup.map"), name: "map", className: "maps", value: "" },
    all.map((map) => [map.name, mapPicture(map, signal), map.name ? named("map", map.name) : t("setup.no_walls")]),
  );
}

/**
 * @param {string} legend
 * @param {string} name
 */
function levelChoices(legend, name) {
  return choices({ legend, name, className: "segments", value: "normal" }, speeds());
}
