// The settings screen.

import { button, field, h, select, toggle } from "../dom.js";
import { go } from "../navigation.js";
import { get } from "../net/api.js";
import { applyTheme, remember, setting } from "../settings.js";
import { language, languages, loadText } from "../text/catalogue.js";
import { t } from "../text/text.js";
import { linkAdvice, nameField, page } from "./page.js";

/** @param {AbortSignal} signal */
export function preferences(signal) {
  const languageChoice = select(
    [["", t("settings.automatic")], ...Object.entries(languages)],
    setting("language"),
    changeLanguage,
  );
  languageChoice.autofocus = history.state?.translated === true;
  /** @type {[string, string][]} */
  const themes = [
    ["", t("settings.automatic")],
    ["dark", t("settings.dark")],
    ["light", t("settings.light")],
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
    ({ version }) => about.append(t("browser.about", { version })),
    () => about.remove(),
  );

  const fields = h(
    "div",
    "fields",
    nameField(),
    field(t("settings.language"), languageChoice),
    field(t("settings.theme"), theme),
  );
  return page(
    t("menu.settings"),
    signal,
    h("div", "card", fields, toggle(t("browser.hide_invitation"), hide)),
    h("div", "card", linkAdvice(t("link.may_forget"))),
    h("div", "card keyboard", h("h2", "", t("keys.title")), keyList()),
    about,
  );
}

export function keyList() {
  const uses = [
    ["↑ ← ↓ →, WASD, HJKL", t("browser.steer")],
    [t("keys.space"), t("keys.pause")],
    ["Enter", t("browser.ready_key")],
    ["X", t("why.title")],
    ["T", t("keys.chat")],
    ["M", t("people.title")],
    ["V", t("browser.sound")],
    ["Q", t("keys.save_and_leave")],
    ["Esc", t("game.menu")],
  ];
  const list = h("dl", "keys", ...uses.flatMap(([keys, use]) => [h("dt", "", keys), h("dd", "", use)]));
  return h("div", "", list, h("p", "note", t("browser.displaced_keys")));
}

/** A button for each other language, in its own words, for a player who can't read the current one. */
export function languageSwitch() {
  const others = Object.entries(languages).filter(([tag]) => tag !== language());
  const buttons = others.map(([lang, name]) =>
    Object.assign(
      button(name, () => changeLanguage(lang), { className: "quiet" }),
      { lang },
    ),
  );
  return h("div", "actions languages", ...buttons);
}

/** @param {string} tag */
async function changeLanguage(tag) {
  remember("language", tag);
  const here = location.href;
  await loadText();
  if (location.href === here) go(here, { state: { translated: true }, replace: true });
}
