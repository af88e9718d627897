// The settings screen.

import { button, field, h, select, toggle } from "../dom.js";
import { get } from "../net/api.js";
import { applyTheme, remember, setting } from "../settings.js";
import { t } from "../text/text.js";
import { nameField, page } from "./page.js";

/** @type {[string, string][]} Each in its own words, for a player who can't read the current one. */
const LANGUAGES = [
  ["en", "English"],
  ["zh", "简体中文"],
];

/** @param {AbortSignal} signal */
export function preferences(signal) {
  const language = select([["", t.automatic], ...LANGUAGES], setting("language"), changeLanguage);
  /** @type {[string, string][]} */
  const themes = [
    ["", t.automatic],
    ["dark", t.dark],
    ["light", t.light],
  ];
  const theme = select(themes, setting("theme"), (value) => {
    remember("theme", value);
    applyTheme();
  });
  const hide = h("input", { checked: setting("hideInvitation") !== "" });
  hide.onchange = () => remember("hideInvitation", hide.checked ? "yes" : "");
  const about = h("p", "note");
  // Settings work without the server; only this line needs it.
  get("info").then(
    ({ version }) => about.append(t.about(version)),
    () => about.remove(),
  );

  const fields = h("div", "fields", nameField(), field(t.language, language), field(t.theme, theme));
  return page(
    t.menu.settings[0],
    signal,
    h("div", "card", fields, toggle(t.hideInvitation, hide)),
    h("div", "card", h("h2", "", t.keys), keyList()),
    about,
  );
}

export function keyList() {
  return h("dl", "keys", ...t.keyList.flatMap(([keys, use]) => [h("dt", "", keys), h("dd", "", use)]));
}

/** A button that changes to the other language. */
export function languageSwitch() {
  const [tag, name] = LANGUAGES.find(([tag]) => !t.locale.startsWith(tag)) ?? LANGUAGES[0];
  return Object.assign(
    button(name, () => changeLanguage(tag), { className: "quiet" }),
    { lang: tag },
  );
}

/** @param {string} tag */
function changeLanguage(tag) {
  remember("language", tag);
  location.reload();
}
