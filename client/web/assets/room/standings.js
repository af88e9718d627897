// The list beside the board: who is here and ready, or who leads. The order and the places are the server's.

/** @import { Frame, Result, Snake } from "../protocol/frame.js" */
import { seatColor } from "../board/looks.js";
import { h, say } from "../dom.js";
import { merit, t } from "../text/text.js";

/**
 * @typedef {object} Standing
 * @property {Snake | Result} entry what the row says of the round
 * @property {Snake} [seat] absent once its player has left
 */

/** During a round only the top ten are listed, and the player. */
const LEADERS = 10;
/** A name that has to be cut short keeps the number that tells it from its namesake. */
const LONG_NUMBERED_NAME = /^(.{6,}) (\d+)$/u;
const FULL_HEALTH = 100;
/** Sorts after any place. */
const UNPLACED = 1e6;

export class Standings {
  element = h("ol", { className: "card standings", ariaLabel: t("game.standings") });
  /** @type {Map<number, Row>} */
  #rows = new Map();

  /**
   * @param {Frame} frame
   * @param {number} you
   */
  update(frame, you) {
    const everyone = frame.phase === "lobby" || frame.phase === "over";
    const listed = standingsOf(frame).filter(({ entry }, i) => everyone || i < LEADERS || entry.id === you);
    const rows = new Map(listed.map(({ entry: { id } }) => [id, this.#rows.get(id) ?? new Row()]));
    for (const [id, row] of this.#rows) if (!rows.has(id)) row.element.remove();
    this.#rows = rows;
    const fullScore = frame.target ?? Math.max(1, ...listed.map(({ entry }) => entry.score));
    for (const [i, row] of [...rows.values()].entries()) {
      row.update(frame, listed[i], fullScore, you);
      if (this.element.children[i] !== row.element)
        this.element.insertBefore(row.element, this.element.children[i] ?? null);
    }
    this.element.hidden = listed.length === 0;
  }
}

/**
 * The results, and then those who had no part in them. A frame from before there were places gives the winners, and
 * then the seats in their order.
 * @param {Frame} frame
 * @returns {Standing[]}
 */
function standingsOf({ snakes, winners, results = [] }) {
  // Someone who left and came back has a new id, but the same name.
  const finishers = results.map((entry) => ({
    entry,
    seat: snakes.find(({ id }) => id === entry.id) ?? snakes.find(({ name }) => name === entry.name),
  }));
  /** @param {Snake} snake */
  const order = ({ id, place, benched }) => (winners.includes(id) ? 0 : place || UNPLACED + Number(benched ?? false));
  const others = snakes.filter((snake) => !finishers.some(({ seat }) => seat === snake));
  return [...finishers, ...others.sort((a, b) => order(a) - order(b)).map((seat) => ({ entry: seat, seat }))];
}

class Row {
  #place = h("span", "place");
  #name = h("bdi");
  #number = h("b");
  #badges = h("small");
  #wins = h("span", "wins");
  #score = h("b", "score");
  #bar = h("span", "bar");
  element = h(
    "li",
    "",
    this.#place,
    h("span", "who", this.#name, this.#number, this.#badges),
    this.#wins,
    this.#score,
    this.#bar,
  );

  /**
   * @param {Frame} frame
   * @param {Standing} standing
   * @param {number} fullScore the score that fills the bar
   * @param {number} you
   */
  update(frame, standing, fullScore, you) {
    const { entry, seat } = standing;
    const [lobby, over] = [frame.phase === "lobby", frame.phase === "over"];
    const { classList, style } = this.element;
    const ready = seat?.ready || (seat?.bot && !seat.program);
    say(this.#place, lobby ? (ready ? "✓" : "") : String(entry.place || ""));
    const [, name = entry.name, number = ""] = LONG_NUMBERED_NAME.exec(entry.name) ?? [];
    say(this.#name, name);
    say(this.#number, number);
    say(this.#badges, badges(frame, standing, you));
    say(this.#wins, entry.wins ? `★${entry.wins}` : "");
    this.#wins.title = t("result.rounds_won", { count: entry.wins ?? 0 });
    say(this.#score, figure(frame, entry));

    const outlast = frame.goal?.kind === "outlast";
    const health = seat?.alive ? seat.health / FULL_HEALTH : 0;
    this.#bar.hidden = lobby || over || frame.snakes.length === 1;
    this.#bar.title = outlast ? t("game.health") : t("game.score");
    style.setProperty("--share", String(outlast ? health : Math.min(entry.score / fullScore, 1)));
    style.setProperty("--seat", seatColor(frame, entry.color));
    classList.toggle("own", seat?.id === you);
    classList.toggle("out", !lobby && !over && !seat?.alive);
  }
}

/**
 * @param {Frame} frame
 * @param {Snake | Result} entry
 */
function figure({ phase, goal, results }, entry) {
  if ("merit" in entry) return merit(entry.merit, goal?.unit);
  return phase === "lobby" || results || goal?.trails || entry.benched ? "" : String(entry.score);
}

/**
 * @param {Frame} frame
 * @param {Standing} standing
 * @param {number} you
 */
function badges({ phase, snakes, host }, { entry, seat }, you) {
  const between = phase === "lobby" || phase === "over";
  const shared = snakes.filter(({ bot }) => !bot).length > 1;
  const all = [
    seat?.id === you && t("badge.you"),
    entry.level ? t("badge.rival", { level: entry.level }) : entry.bot && t("badge.bot"),
    between && seat?.rating && t("badge.rating", { rating: seat.rating }),
    between && shared && seat && seat.id === host && t("badge.host"),
    !seat && !entry.bot && t("badge.left"),
    seat?.away && t("badge.away"),
    seat?.benched && !between && t("badge.watching"),
    seat?.ready && (!seat.bot || seat.program) && t("badge.ready"),
  ];
  return all.filter(Boolean).join(" · ");
}
