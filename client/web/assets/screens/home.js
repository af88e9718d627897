// The main menu.

import { titlePicture } from "../board/pictures.js";
import { h, link, say } from "../dom.js";
import { onKeys } from "../input.js";
import { get } from "../net/api.js";
import { play } from "../room/plan.js";
import { setting } from "../settings.js";
import { raceTime, t } from "../text/text.js";
import { nameField } from "./page.js";
import { languageSwitch } from "./preferences.js";

/** @param {AbortSignal} signal */
export function home(signal) {
  const quickRace = h("button", { className: "primary large", autofocus: true }, t("menu.quick_race"), shortcut(1));
  const start = h("form", "start", nameField(), quickRace);
  start.onsubmit = (event) => {
    event.preventDefault();
    // The mode is the server's default one.
    play({ join: {}, ready: true });
  };
  const tiles = [
    ["solo", t("menu.solo"), t("menu.solo_note")],
    ["rooms", t("menu.rooms"), t("menu.rooms_note")],
    ["continue", t("menu.continue"), t("menu.continue_note")],
    ["scores", t("menu.scores"), t("menu.scores_note")],
    ["replays", t("menu.replays"), t("menu.replays_note")],
    ["settings", t("menu.settings"), t("menu.settings_note")],
    ["night", t("menu.game_night"), t("menu.game_night_note")],
  ].map(([screen, title, hint], i) =>
    link(`#${screen}`, "card tile", h("b", "", title), shortcut(i + 2), h("small", "", hint)),
  );

  const course = courseTile();
  const entries = [quickRace, course, ...tiles];
  onKeys(signal, (key, heading) => {
    if (!heading && key === "t") return course.click();
    if (!heading) return /^[1-9]$/.test(key) && [quickRace, ...tiles][Number(key) - 1]?.click();
    const focused = entries.findIndex((entry) => entry.matches(":focus"));
    return entries.at((focused + (heading === "up" || heading === "left" ? -1 : 1)) % entries.length)?.focus();
  });
  return h(
    "section",
    "home",
    h("h1", "", titlePicture(t("about.title"), signal)),
    h("p", "tagline", t("about.tagline")),
    start,
    h("nav", { ariaLabel: t("menu.title") }, course, ...tiles),
    languageSwitch(),
  );
}

/** It says how the player stands with today's course, once the server has. A newcomer has no token to ask with. */
function courseTile() {
  const [streak, note] = [h("span", "streak"), h("small", "", t("course.note"))];
  if (setting("token"))
    get("daily", { limit: "1" }).then(
      ({ you, players: total, streak: count }) => {
        const { place = 0, millis = 0 } = you ?? {};
        if (count) say(streak, `${t("course.streak", { count })}${millis ? " ✓" : ""}`);
        if (place) say(note, t("course.done", { time: raceTime(millis), place, total }));
        else if (count && !millis) say(note, t("course.keep_streak"));
      },
      () => {},
    );
  return link("#today", "card tile", h("span", "", h("b", "", t("course.title")), streak), shortcut("T"), note);
}

/** @param {number | string} key */
function shortcut(key) {
  return h("kbd", { ariaHidden: "true" }, String(key));
}
