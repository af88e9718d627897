// What the menu screens share: the heading with its way back, failures, and lists that come in pages.

/** @import { Child } from "../dom.js" */
import { button, field, h, limited, link, notify } from "../dom.js";
import { onKeys } from "../input.js";
import { go } from "../navigation.js";
import { Refusal } from "../net/refusal.js";
import { remember, setting } from "../settings.js";
import { explain, t } from "../text/text.js";

export const MAX_NAME_LENGTH = 20;

/**
 * @param {string} title
 * @param {AbortSignal} signal
 * @param {...Child} content
 */
export function page(title, signal, ...content) {
  return subpage("", title, signal, ...content);
}

/**
 * @param {string} parent where Back leads
 * @param {string} title
 * @param {AbortSignal} signal
 * @param {...Child} content
 */
export function subpage(parent, title, signal, ...content) {
  onKeys(signal, (key) => key === "Escape" && go(parent));
  return h("section", "page", h("header", "", backLink(parent), heading(title)), ...content);
}

/** @param {string} title */
export function heading(title) {
  return h("h1", { tabIndex: -1 }, title);
}

/** @param {string} path */
export function backLink(path) {
  return Object.assign(link(path, "button icon back"), { ariaLabel: t("common.back"), title: t("common.back") });
}

/**
 * For a screen whose data did not come.
 * @param {unknown} error
 * @param {AbortSignal} signal
 */
export function loadFailure(error, signal) {
  const final = error instanceof Refusal && !error.temporary;
  const again = button(t("common.try_again"), () => location.reload(), { className: "primary" });
  return failure(error, signal, !final && again);
}

/**
 * @param {unknown} error
 * @param {AbortSignal} signal
 * @param {Child} [remedy]
 */
export function failure(error, signal, remedy) {
  const reason = h("p", { role: "alert" }, explain(error));
  const actions = h("div", "actions", remedy, link("", "button", t("menu.title")));
  return page(t("common.failed"), signal, h("div", "card empty", reason, actions));
}

/** @param {...Child} words */
export function emptyList(...words) {
  return h("p", "card empty", ...words);
}

/** @param {string} reason for linking another device */
export function linkAdvice(reason) {
  return h("div", "toolbar", h("p", "note", reason), link("#devices", "button", t("link.title")));
}

/** @param {number} [change] */
export function ratingChange(change = 0) {
  return h(
    "small",
    change > 0 ? "change gain" : "change",
    `${change < 0 ? "−" : change > 0 ? "+" : "±"}${Math.abs(change)}`,
  );
}

/**
 * One entry of a list.
 * @param {Child} picture
 * @param {string} title
 * @param {string} details
 * @param {...Child} actions
 */
export function row(picture, title, details, ...actions) {
  const words = h("div", "words", h("b", "", title), h("small", "", details));
  return h("li", "card row", picture, words, h("div", "actions", ...actions));
}

/**
 * A button that adds the next page of a list, and goes away after the last.
 * @param {string | undefined} next
 * @param {(after: string) => Promise<string | undefined>} addPage returns the page's own next
 */
export function moreButton(next, addPage) {
  const more = button(t("common.show_more"), async () => {
    more.disabled = true;
    try {
      next = await addPage(next ?? "");
    } catch (error) {
      notify(explain(error));
    }
    Object.assign(more, { disabled: false, hidden: !next });
  });
  more.hidden = !next;
  return more;
}

/** It is offered to a newcomer, and remembered only once they play under it. */
let suggestedName = "";

/** The player's name. Someone who gives none is given one. */
export function playerName() {
  if (!setting("name")) remember("name", suggestedName || nickname());
  return setting("name");
}

export function nickname() {
  const names = t("browser.nicknames").split(", ");
  return names[Math.floor(Math.random() * names.length)];
}

export function nameField() {
  suggestedName = nickname();
  const value = setting("name") || suggestedName;
  const input = limited(h("input", { name: "name", value, spellcheck: false }), MAX_NAME_LENGTH);
  input.setAttribute("autocomplete", "nickname");
  for (const type of ["input", "compositionend"])
    input.addEventListener(type, () => remember("name", input.value.trim()));
  input.onfocus = () => input.select();
  return field(t("browser.your_name"), input);
}
