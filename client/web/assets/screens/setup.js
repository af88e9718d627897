// Choosing a game, for oneself or for a new room.

/** @import { MapInfo, ModeInfo } from "../net/api.js" */
/** @import { Join } from "../net/session.js" */
import { mapPicture, modePicture } from "../board/pictures.js";
import { choices, field, h, limited, notify, say, toggle } from "../dom.js";
import { get } from "../net/api.js";
import { followInvitation, play } from "../room/plan.js";
import { remember, setting } from "../settings.js";
import { modeRules } from "../text/goal.js";
import { looksPrivate, named, speeds, t } from "../text/text.js";
import { nickname, page, subpage } from "./page.js";
import { RivalFields } from "./rivals.js";

const MAX_ROOM_LENGTH = 40;

/** @param {AbortSignal} signal */
export async function solo(signal) {
  const { modes, maps } = await get("info");
  modes.sort((a, b) => Number(b.solo) - Number(a.solo));
  const form = gameForm(modes, maps ?? [], true, signal, (join) => {
    remember("soloMode", join.mode ?? "");
    play({ join: { ...join, options: { ...join.options, private: true } }, ready: true, solo: true });
  });
  return page(t("menu.solo"), signal, form);
}

/** @param {AbortSignal} signal */
export async function newRoom(signal) {
  const { modes, maps } = await get("info");
  const suggestion = history.state?.room ?? `${nickname().toLowerCase()}-${Math.floor(100 + 900 * Math.random())}`;
  const name = limited(h("input", { name: "room", value: suggestion, required: true }), MAX_ROOM_LENGTH);
  // The field would cut a link short.
  name.onpaste = ({ clipboardData }) => !followInvitation(clipboardData?.getData("text") ?? "");
  const unlisted = h("input", { name: "private" });
  const form = gameForm(modes, maps ?? [], false, signal, (join) => {
    if (followInvitation(name.value)) return;
    if (looksPrivate(name.value)) {
      notify(t("rooms.double_hyphen"));
      return;
    }
    play({
      room: name.value,
      join: { ...join, intent: "new", options: { ...join.options, private: unlisted.checked } },
    });
  });
  form.prepend(h("div", "fields", field(t("setup.room_name"), name), toggle(t("browser.private"), unlisted)));
  return subpage("#rooms", t("rooms.make"), signal, form);
}

/**
 * @param {ModeInfo[]} modes
 * @param {MapInfo[]} maps
 * @param {boolean} solo
 * @param {AbortSignal} signal
 * @param {(join: Join) => void} submit
 */
function gameForm(modes, maps, solo, signal, submit) {
  const rivals = new RivalFields(solo);
  const [level, ranking] = [h("p", "note"), h("p", "note")];
  const speed = choices({ legend: t("setup.speed"), name: "speed", className: "segments", value: "normal" }, speeds());
  const form = h(
    "form",
    "setup",
    modeChoices(modes, solo ? setting("soloMode") : "", signal),
    h("div", "fields rivals", ...rivals.fields, level),
    h("details", "", h("summary", "", t("setup.map")), mapChoices(maps, signal)),
    h("footer", "", speed, ranking, h("button", "primary large", solo ? t("setup.play") : t("rooms.make"))),
  );
  /** @param {string} name */
  const value = (name) => String(new FormData(form).get(name) ?? "");
  const options = () => ({ map: value("map") || undefined, ...rivals.options });
  const update = () => {
    rivals.update(modes.find(({ name }) => name === value("mode")) ?? modes[0]);
    say(level, rivals.note);
    for (const [i, line] of form.querySelectorAll(".modes small").entries())
      say(line, modeRules(modes[i], value("speed")));
    const preset = Object.values(options()).every((option) => option === undefined);
    say(ranking, preset ? t("setup.ranked") : t("setup.unranked"));
  };
  update();
  form.onchange = update;
  form.onsubmit = (event) => {
    event.preventDefault();
    submit({ mode: value("mode"), speed: value("speed"), options: options() });
  };
  form.querySelector("input:checked")?.setAttribute("autofocus", "");
  return form;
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
 * @param {AbortSignal} signal
 */
function mapChoices(maps, signal) {
  const all = [{ name: "", width: 30, height: 20, walls: [] }, ...maps];
  const group = choices(
    { legend: t("setup.map"), name: "map", className: "maps", value: "" },
    all.map((map) => [map.name, mapPicture(map, signal), map.name ? named("map", map.name) : t("setup.no_walls")]),
  );
  return Object.assign(group, { className: "unnamed" });
}
