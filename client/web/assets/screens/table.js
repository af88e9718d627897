// The tables of the scores and the leaders.

/** @import { Child } from "../dom.js" */
import { h } from "../dom.js";

/** @param {...Child} values */
export function cells(...values) {
  return h("tr", "", ...values.map((value) => h("td", "", value)));
}

/**
 * @param {string[]} titles
 * @param {HTMLElement} body
 */
export function table(titles, body) {
  const head = h("tr", "", ...titles.map((title) => h("th", { scope: "col" }, title)));
  return h("div", "card table", h("table", "", h("thead", "", head), body));
}
