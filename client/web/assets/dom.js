// Builds elements. Strings only ever become text nodes, so names and chat can't become markup.

import { addressOf, go } from "./navigation.js";

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties a string is the class
 * @param {...Child} children
 */
export function h(tag, properties = "", ...children) {
  const element = document.createElement(tag);
  if (typeof properties !== "string") Object.assign(element, properties);
  else if (properties) element.className = properties;
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/**
 * Leaves an element alone if it says that already, so that screen readers and selections aren't disturbed.
 * @param {Element} element
 * @param {string} text
 */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Returns a function that fills the element anew only when what it depends on has changed.
 * @param {Element} element
 * @returns {(dependencies: unknown, build: () => Child[]) => void}
 */
export function refiller(element) {
  let shown = "";
  return (dependencies, build) => {
    const key = JSON.stringify([dependencies]);
    if (key !== shown) fill(element, ...build());
    shown = key;
  };
}

/**
 * @param {string} label
 * @param {() => void} act
 * @param {{className?: string, key?: string}} [look] key is the shortcut to show
 */
export function button(label, act, { className = "", key } = {}) {
  const shortcut = key !== undefined && h("kbd", { ariaHidden: "true" }, key);
  return h("button", { type: "button", className, onclick: () => act() }, h("span", "", label), shortcut);
}

/**
 * @param {string} icon a class that base.css draws
 * @param {string} label
 * @param {() => void} act
 */
export function iconButton(icon, label, act) {
  return h("button", {
    type: "button",
    className: `icon ${icon}`,
    ariaLabel: label,
    title: label,
    onclick: () => act(),
  });
}

/**
 * A link to another screen, which can also be opened in a new tab. That screen learns which menu it was reached from.
 * @param {string} path
 * @param {string} className
 * @param {...Child} children
 */
export function link(path, className, ...children) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(path, { state: { from: location.hash } });
  };
  return h("a", { href: addressOf(path), className, onclick }, ...children);
}

/**
 * A link that opens in another tab, which keeps the player's seat in this one.
 * @param {string} path
 * @param {string} label
 */
export function tabLink(path, label) {
  return h("a", { className: "button", href: addressOf(path), target: "_blank" }, label);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label", "field", h("span", "", label), control);
}

/**
 * @param {string} label
 * @param {HTMLInputElement} checkbox
 */
export function toggle(label, checkbox) {
  checkbox.type = "checkbox";
  return h("label", "toggle", checkbox, label);
}

/**
 * @param {[value: string, label: string][]} options
 * @param {string} value
 * @param {(value: string) => void} changed
 */
export function select(options, value, changed) {
  const element = h("select");
  offer(element, options, value);
  element.onchange = () => changed(element.value);
  return element;
}

/**
 * @param {HTMLSelectElement} list
 * @param {[value: string, label: string][]} options
 * @param {string} value
 */
export function offer(list, options, value) {
  fill(list, ...options.map(([value, label]) => h("option", { value }, label)));
  list.value = value;
}

/**
 * Limits a field in characters, as the server counts them. maxLength would count most emoji twice.
 * @param {HTMLInputElement} input
 * @param {number} limit
 */
export function limited(input, limit) {
  const cut = () => {
    const characters = [...input.value];
    if (characters.length > limit) input.value = characters.slice(0, limit).join("");
  };
  input.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || cut());
  input.addEventListener("compositionend", cut);
  return input;
}

/**
 * A group of radio buttons, which the arrow keys move through.
 * @param {{legend: string, name: string, className: string, value: string}} group
 * @param {[value: string, ...label: Child[]][]} options
 */
export function choices({ legend, name, className, value: chosen }, options) {
  const labels = options.map(([value, ...label]) =>
    h("label", "", h("input", { type: "radio", name, value, checked: value === chosen }), ...label),
  );
  return h("fieldset", "", h("legend", "", legend), h("div", className, ...labels));
}

const NOTICE_MS = 5000;
const MAX_NOTICES = 3;

/** @param {string} text shown for a few seconds, over any screen */
export function notify(text) {
  const notices = /** @type {HTMLElement} */ (document.getElementById("notices"));
  // Shown anew, it comes above any dialog that has opened since.
  for (const shown of [false, true]) notices.togglePopover?.(shown);
  const others = [...notices.children].filter((notice) => notice.textContent !== text);
  const notice = h("p", "", text);
  fill(notices, ...others.slice(1 - MAX_NOTICES), notice);
  setTimeout(() => notice.remove(), NOTICE_MS);
}

/**
 * Adds a style sheet that only some screens need, and waits for it.
 * @param {string} name its path among the assets
 */
export function styleSheet(name) {
  const { href } = new URL(name, import.meta.url);
  if ([...document.styleSheets].some((sheet) => sheet.href === href)) return Promise.resolve();
  return new Promise((onload, onerror) =>
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror })),
  );
}
