// Lists of people that fill the space they are given, and whose rows glide to their new places.

import { h, say } from "../dom.js";
import { t } from "../text/text.js";
import { avatar, lookOfSeat } from "./look.js";

/**
 * @typedef {object} Entry
 * @property {string | number} key tells a row from one update to the next
 * @property {string} name
 * @property {number} [color]
 * @property {number} [place]
 * @property {string} [note] a word or two after the name
 * @property {boolean} [ready]
 * @property {number} [gained]
 * @property {string} [figure]
 * @property {number} [share] how much of the row its colour fills, from 0 to 1
 * @property {boolean} [out] crashed, away or gone
 *
 * @typedef {object} Bounds
 * @property {number} columns at most
 * @property {number} rows at most; whoever doesn't fit is counted in the last
 * @property {number} [wrap] how many rows a column gets before another is begun
 */

export class Table {
  element = h("ol", "table");
  /** @type {Map<Entry["key"], Row>} */
  #rows = new Map();
  #shown = "";

  /**
   * @param {Entry[]} all in order
   * @param {Bounds} bounds
   * @param {number} [leastRows] makes its rows as high as those of a longer table beside it
   */
  update(all, bounds, leastRows = 1) {
    const wanted = JSON.stringify([all, bounds, leastRows]);
    if (wanted === this.#shown) return;
    this.#shown = wanted;

    const entries = cutTo(bounds.columns * bounds.rows, all);
    const { columns, rows } = shapeOf(Math.max(entries.length, leastRows), bounds);
    this.element.style.setProperty("--columns", String(columns));
    this.element.style.setProperty("--rows", String(rows));
    const kept = new Map(entries.map(({ key }) => [key, this.#rows.get(key) ?? new Row()]));
    for (const [key, row] of this.#rows) if (!kept.has(key)) row.element.remove();
    for (const [i, entry] of entries.entries()) {
      const row = /** @type {Row} */ (kept.get(entry.key));
      row.update(entry, Math.floor(i / rows), i % rows);
      // A row that was moved in the document would start its entrance again.
      if (!row.element.parentNode) this.element.append(row.element);
      row.element.ariaPosInSet = String(i + 1);
    }
    this.#rows = kept;
  }
}

/**
 * @param {number} limit
 * @param {Entry[]} entries
 * @returns {Entry[]}
 */
function cutTo(limit, entries) {
  if (entries.length <= limit) return entries;
  const name = t("lobby.and_more", { count: entries.length - limit + 1 });
  return [...entries.slice(0, limit - 1), { key: "more", name }];
}

/**
 * @param {number} count
 * @param {Bounds} bounds
 */
function shapeOf(count, { columns: most, rows, wrap = rows }) {
  const columns = Math.min(most, Math.ceil(count / wrap));
  return { columns, rows: Math.ceil(count / columns) };
}

export class Row {
  #place = h("span", "place");
  #face = h("span", "face");
  #name = h("bdi");
  #note = h("small");
  #gained = h("span", "gained");
  #figure = h("b", "figure");
  element = h("li", "row", this.#place, this.#face, this.#name, this.#note, this.#gained, this.#figure);
  /** @type {number | undefined} */
  #color;

  /**
   * @param {Entry} entry
   * @param {number} column
   * @param {number} row
   */
  update({ name, color, place, note = "", ready = false, gained, figure = "", share = 0, out = false }, column, row) {
    const { classList, style } = this.element;
    if (color !== undefined && color !== this.#color) {
      this.#face.replaceChildren(avatar(color));
      style.setProperty("--seat", lookOfSeat(color).color);
    }
    this.#color = color;
    say(this.#place, place === undefined ? "" : String(place || "–"));
    say(this.#name, name);
    say(this.#note, note);
    say(this.#gained, gained ? `+${gained}` : "");
    say(this.#figure, figure);
    for (const [name, value] of Object.entries({ column, row, share })) style.setProperty(`--${name}`, String(value));
    const marks = { ready, out, first: place === 1, plain: color === undefined };
    for (const [name, on] of Object.entries(marks)) classList.toggle(name, on);
  }
}
