// One bot's moves in a game: beside each tick its answer, its time and its notes.

/** @import { Dir } from "../assets/protocol/frame.js" */
import { button, fill, h } from "../assets/dom.js";
import { ENGLISH, language, t } from "../assets/text/catalogue.js";
import { causeTitle, measured } from "./parts.js";

/**
 * @typedef {{notes?: string, fault?: string, reason?: Record<string, string>}} Remark
 * @typedef {object} StoredLog
 * @property {[tick: number, answer: Dir | "", microseconds: number, remark?: Remark][]} moves
 * @property {number} notes_from the first move that still has its notes
 * @property {number} note_kib
 *
 * @typedef {object} Row
 * @property {number} tick
 * @property {Dir | ""} answer
 * @property {number} [ms]
 * @property {string} [fault]
 * @property {string} [words] the fault's reason, or how the game ended
 * @property {string} [notes]
 * @property {boolean} [end]
 */

/** @type {Record<Dir, string>} */
const ARROWS = { up: "↑", down: "↓", left: "←", right: "→" };
/** So many rows are on the page, of a game that may have a million. */
const WINDOW = 300;

/**
 * @param {StoredLog} log
 * @param {string} name
 * @returns {Row[]}
 */
export function rowsOf({ moves, notes_from, note_kib }, name) {
  return moves.map(([tick, answer, microseconds, { notes, fault, reason } = {}], i) => {
    const said = reason && (reason[language()] ?? reason[ENGLISH]);
    return {
      tick,
      answer,
      fault,
      ms: microseconds > 0 ? microseconds / 1000 : undefined,
      words: said && t("common.sentence", { words: `${name} ${said}` }),
      notes: i === notes_from - 1 ? t("report.notes_dropped", { kib: note_kib }) : notes,
    };
  });
}

export class MoveList {
  element = h("ol", { className: "moves", ariaLabel: t("report.moves") });
  #rows;
  #timeout;
  #seek;
  #first = 0;
  /** @type {HTMLElement[]} The rows from #first. */
  #shown = [];
  /** @type {HTMLElement | undefined} */
  #current;

  /**
   * @param {Row[]} rows by tick
   * @param {number} timeout in milliseconds
   * @param {(tick: number) => void} seek
   */
  constructor(rows, timeout, seek) {
    this.#rows = rows;
    this.#timeout = timeout;
    this.#seek = seek;
  }

  /**
   * Marks the latest row up to that tick, and brings it into view.
   * @param {number} tick
   */
  follow(tick) {
    const index = Math.max(
      this.#rows.findLastIndex((row) => row.tick <= tick),
      0,
    );
    if (!this.#shown[index - this.#first]) this.#showAround(index);
    const [list, row] = [this.element, this.#shown[index - this.#first]];
    if (row === this.#current) return;
    this.#current?.removeAttribute("aria-current");
    this.#current = row;
    row.ariaCurrent = "true";
    // Scrolling the row into view would move the whole page, away from the board.
    const hidden =
      row.offsetTop < list.scrollTop || row.offsetTop + row.offsetHeight > list.scrollTop + list.clientHeight;
    if (hidden) list.scrollTop = row.offsetTop - Math.max(list.clientHeight - row.offsetHeight, 0) / 2;
  }

  /** @param {number} index */
  #showAround(index) {
    this.#first = Math.max(Math.min(index - WINDOW / 2, this.#rows.length - WINDOW), 0);
    this.#shown = this.#rows.slice(this.#first, this.#first + WINDOW).map((row) => this.#draw(row));
    /** @type {(row: Row | undefined, label: string) => HTMLElement | undefined} */
    const leadTo = (row, label) =>
      row &&
      h(
        "li",
        "more",
        button(label, () => this.#seek(row.tick)),
      );
    const [before, after] = [this.#rows[this.#first - 1], this.#rows[this.#first + WINDOW]];
    fill(this.element, leadTo(before, t("report.earlier")), ...this.#shown, leadTo(after, t("report.later")));
  }

  /** @param {Row} row */
  #draw({ tick, answer, ms, fault, words, notes, end }) {
    const line = h(
      "div",
      "line",
      h("span", "tick", String(tick)),
      answer && h("span", "answer", h("b", "", ARROWS[answer]), answer),
      fault && h("span", `mark ${fault}`, causeTitle(fault)),
      fault && h("small", "", t("report.straight_on")),
      end && h("b", "ending", words),
      ms !== undefined && measured(h("i"), { size: Math.min(ms / this.#timeout, 1) }),
      ms !== undefined && h("small", "number", t("report.ms", { number: ms.toFixed(ms < 10 ? 1 : 0) })),
    );
    const row = h("li", "", line, !end && words && h("p", "reason", words), notes && h("pre", "", notes));
    row.onclick = () => this.#seek(tick);
    return row;
  }
}
