// Choosing a game, for oneself or for a new room.

/** @import { MapInfo, ModeInfo } from "../net/api.js" */
/** @import { Join } from "../net/session.js" */
/** @import { Setting } from "../settings.js" */
/** @import { Format } from "./format.js" */
import { mapPicture, modePicture } from "../board/pictures.js";
import { choices, field, h, limited, notify, say, toggle } from "../dom.js";
import { get } from "../net/api.js";
import { BestLine } from "../room/best.js";
import { followInvitation, play } from "../room/plan.js";
import { remember, setting } from "../settings.js";
import { modeRules } from "../text/goal.js";
import { looksPrivate, mapName, named, speeds, t } from "../text/text.js";
import { FormatFields } from "./format.js";
import { nickname, page, subpage } from "./page.js";
import { RivalFields } from "./rivals.js";

const MAX_ROOM_LENGTH = 40;
/** @type {Format} About a quarter of an hour. */
const GAME_NIGHT = { rounds: 5, mix: true };

/** @param {AbortSignal} signal */
export async function solo(signal) {
  const { modes, maps } = await get("info");
  modes.sort((a, b) => Number(b.solo) - Number(a.solo));
  const form = gameForm(modes, maps ?? [], undefined, signal, (join) => {
    remember("soloMode", join.mode ?? "");
    remember("soloSpeed", join.speed ?? "");
    remember("soloMap", join.options?.map ?? "");
    remember(`soloBots:${join.mode}`, String(join.options?.bots ?? ""));
    remember(`soloLevel:${join.mode}`, join.options?.bot_level ?? "");
    play({ join: { ...join, options: { ...join.options, private: true } }, ready: true, solo: true });
  });
  return page(t("menu.solo"), signal, form);
}

/** @param {AbortSignal} signal */
export async function newRoom(signal) {
  return subpage("#rooms", t("rooms.make"), signal, await roomForm({}, signal));
}

/**
 * The same form, set for a series.
 * @param {AbortSignal} signal
 */
export async function gameNight(signal) {
  return page(t("menu.game_night"), signal, await roomForm(GAME_NIGHT, signal));
}

/**
 * @param {Format} usual
 * @param {AbortSignal} signal
 */
async function roomForm(usual, signal) {
  const { modes, maps } = await get("info");
  const format = new FormatFields();
  format.show(usual);
  const suggestion = history.state?.room ?? `${nickname().toLowerCase()}-${Math.floor(100 + 900 * Math.random())}`;
  const name = limited(h("input", { name: "room", value: suggestion, required: true }), MAX_ROOM_LENGTH);
  // The field would cut a link short.
  name.onpaste = ({ clipboardData }) => !followInvitation(clipboardData?.getData("text") ?? "");
  const unlisted = h("input", { name: "private" });
  const form = gameForm(modes, maps ?? [], format, signal, (join) => {
    if (followInvitation(name.value)) return;
    if (looksPrivate(name.value)) {
      notify(t("rooms.double_hyphen"));
      return;
    }
    history.replaceState({ answers: [...new FormData(form)] }, "");
    play({
      room: name.value,
      join: { ...join, intent: "new", options: { ...join.options, private: unlisted.checked } },
    });
  });
  form.prepend(h("div", "fields", field(t("setup.room_name"), name), toggle(t("browser.private"), unlisted)));
  if (history.state?.answers) refill(form, history.state.answers);
  return form;
}

/**
 * Someone who comes back from a refusal finds the form as they left it.
 * @param {HTMLFormElement} form
 * @param {[name: string, value: string][]} answers in the form's order, in which the mode comes before its rivals
 */
function refill(form, answers) {
  for (const box of form.querySelectorAll("input")) if (box.type === "checkbox") box.checked = false;
  for (const [name, value] of answers) {
    Object.assign(form.elements.namedItem(name) ?? {}, { value, checked: true });
    form.dispatchEvent(new Event("change"));
  }
}

/**
 * @param {ModeInfo[]} modes
 * @param {MapInfo[]} maps
 * @param {FormatFields | undefined} format none for a solo game
 * @param {AbortSignal} signal
 * @param {(join: Join) => void} submit
 */
function gameForm(modes, maps, format, signal, submit) {
  const solo = !format;
  /** @param {Setting} name */
  const last = (name) => (solo ? setting(name) : "");
  const modeGroup = modeChoices(modes, last("soloMode"), signal);
  const mapTitle = h("summary", "", t("setup.map"));
  const rivals = new RivalFields(solo);
  const [level, ranking, evening] = [h("p", "note"), h("p", "note"), h("p", "note")];
  const best = new BestLine(h("b"));
  const ranks = h("span");
  ranking.append(best.element, ranks);
  const speed = speedChoices(modes, last("soloSpeed"));
  const form = h(
    "form",
    "setup",
    format && h("div", "fields format", ...format.fields, evening),
    // Below the modes it would lie under the footer of a laptop's window, unseen.
    h("details", "", mapTitle, mapChoices(maps, last("soloMap"), signal)),
    modeGroup,
    h("div", "fields rivals", ...rivals.fields, level),
    h("footer", "", speed, ranking, h("button", "primary large", solo ? t("setup.play") : t("rooms.make"))),
  );
  /** @param {string} name */
  const value = (name) => String(new FormData(form).get(name) ?? "");
  const options = () => ({ map: value("map") || undefined, ...rivals.options, ...format?.options });
  // A mix begins with the first mode.
  const mode = () => (!format?.setup.mix && modes.find(({ name }) => name === value("mode"))) || modes[0];
  const update = () => {
    if (solo && !rivals.touched) recallRivals(rivals, mode());
    rivals.update(mode());
    narrowSpeeds(speed, mode());
    modeGroup.hidden = format?.setup.mix ?? false;
    say(evening, format?.note ?? "");
    say(level, rivals.note);
    for (const [i, line] of form.querySelectorAll(".modes small").entries())
      say(line, modeRules(modes[i], value("speed")));
    const { map, ...others } = options();
    mapTitle.dataset.chosen = mapName(map);
    const counts = Object.values(others).every((option) => option === undefined) && (solo || !map);
    say(ranks, !counts ? t("setup.unranked") : map ? t("setup.unranked_map") : t("setup.ranked"));
    const { name, goals } = mode();
    best.show(solo && counts ? { mode: name, speed: value("speed"), map, goal: goals?.normal } : undefined);
  };
  update();
  form.onchange = update;
  form.onsubmit = (event) => {
    event.preventDefault();
    submit({ mode: mode().name, speed: value("speed"), options: options() });
  };
  form.querySelector(modeGroup.hidden ? "footer button" : ".modes :checked")?.setAttribute("autofocus", "");
  return form;
}

/**
 * @param {RivalFields} rivals
 * @param {ModeInfo} mode
 */
function recallRivals(rivals, mode) {
  rivals.show(mode, Number(setting(`soloBots:${mode.name}`) || mode.bots), setting(`soloLevel:${mode.name}`));
}

/**
 * @param {ModeInfo[]} modes
 * @param {string} wanted the speed to begin on, if any mode has it
 */
function speedChoices(modes, wanted) {
  const all = new Map(modes.flatMap(speeds));
  const value = all.has(wanted) ? wanted : "normal";
  const group = choices({ legend: t("setup.speed"), name: "speed", className: "segments", value }, [...all]);
  group.onchange = () => delete group.dataset.displaced;
  return group;
}

/**
 * Hides the speeds that a mode lacks. If such a speed was chosen, the usual one stands in until a mode has it again.
 * @param {HTMLElement} group
 * @param {ModeInfo} mode
 */
function narrowSpeeds(group, mode) {
  const [offered, inputs] = [new Map(speeds(mode)), [...group.querySelectorAll("input")]];
  const wanted = group.dataset.displaced || (inputs.find(({ checked }) => checked)?.value ?? "");
  group.dataset.displaced = offered.has(wanted) ? "" : wanted;
  for (const input of inputs) {
    Object.assign(input.parentElement ?? {}, { hidden: !offered.has(input.value) });
    input.checked = input.value === (offered.has(wanted) ? wanted : "normal");
  }
}

/**
 * @param {ModeInfo[]} modes
 * @param {string} wanted the mode to begin on, if the server has it
 * @param {AbortSignal} signal
 */
function modeChoices(modes, wanted, signal) {
  const chosen = modes.find(({ name }) => name === wanted) ?? modes[0];
  return choices(
    { legend: t("setup.mode"), name: "mode", className: "modes", value: chosen.name },
    modes.map(({ name }) => [
      name,
      modePicture(name, signal),
      h("span", "words", h("b", "", named("mode", name)), h("small")),
    ]),
  );
}

/**
 * @param {MapInfo[]} maps
 * @param {string} wanted the map to begin on, if the server has it
 * @param {AbortSignal} signal
 */
function mapChoices(maps, wanted, signal) {
  const all = [{ name: "", width: 30, height: 20, walls: [] }, ...maps];
  const group = choices(
    {
      legend: t("setup.map"),
      name: "map",
      className: "maps",
      value: maps.some(({ name }) => name === wanted) ? wanted : "",
    },
    all.map((map) => [map.name, mapPicture(map, signal), mapName(map.name)]),
  );
  return Object.assign(group, { className: "unnamed" });
}
