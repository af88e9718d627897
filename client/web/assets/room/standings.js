// The list beside the board: who is here and ready, or who leads. The order and the places are the server's.

/** @import { Frame, Result, Snake } from "../protocol/frame.js" */
/** @import { Team } from "../protocol/teams.js" */
import { isCrowded, paintSeat } from "../board/looks.js";
import { h, say } from "../dom.js";
import { teamsOf } from "../protocol/teams.js";
import { teamName } from "../text/night.js";
import { merit, raceTime, t } from "../text/text.js";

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
  /** @type {Map<number, Row>} By a snake's id, or by a team's number made negative. */
  #rows = new Map();

  /**
   * @param {Frame} frame
   * @param {...number} yours the snakes that are always listed
   */
  update(frame, ...yours) {
    const everyone = frame.phase === "lobby" || frame.phase === "over";
    const all = standingsOf(frame);
    const fullScore = frame.target ?? Math.max(1, ...all.map(({ entry }) => entry.score));
    const last = this.#rows;
    this.#rows = new Map();
    /** @param {number} key */
    const row = (key) => {
      const kept = last.get(key) ?? new Row();
      this.#rows.set(key, kept);
      return kept;
    };
    /** @param {Standing[]} standings */
    const list = (standings) => {
      for (const [i, standing] of standings.entries()) {
        const { id } = standing.entry;
        if (everyone || i < LEADERS || yours.includes(id)) row(id).showSnake(frame, standing, fullScore, yours);
      }
    };
    for (const team of teamsOf(frame)) {
      const members = all.filter(({ entry }) => entry.team === team.team);
      const own = members.some(({ entry }) => yours.includes(entry.id));
      row(-team.team).showTeam(frame, team, own);
      if (frame.phase !== "lobby") members.sort((a, b) => b.entry.score - a.entry.score);
      if (everyone || own || !isCrowded(frame)) list(members);
    }
    list(all.filter(({ entry }) => !frame.teams || !entry.team));

    for (const [key, { element }] of last) if (!this.#rows.has(key)) element.remove();
    for (const [i, { element }] of [...this.#rows.values()].entries())
      if (this.element.children[i] !== element) this.element.insertBefore(element, this.element.children[i] ?? null);
    this.element.hidden = all.length === 0;
    this.element.classList.toggle("crowded", this.#rows.size > LEADERS);
    // A list that scrolls must be within the keyboard's reach.
    this.element.tabIndex = everyone ? 0 : -1;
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
  #score = h("span");
  #outOf = h("small");
  #bar = h("span", "bar");
  element = h(
    "li",
    "",
    this.#place,
    h("span", "who", this.#name, this.#number, this.#badges),
    this.#wins,
    h("b", "score", this.#score, this.#outOf),
    this.#bar,
  );

  /**
   * @param {Frame} frame
   * @param {Standing} standing
   * @param {number} fullScore the score that fills the bar
   * @param {number[]} yours
   */
  showSnake(frame, standing, fullScore, yours) {
    const { entry, seat } = standing;
    const [lobby, over] = [frame.phase === "lobby", frame.phase === "over"];
    const { classList, style } = this.element;
    const own = seat !== undefined && yours.includes(seat.id);
    const ready = seat?.ready || (seat?.bot && !seat.program);
    say(this.#place, lobby ? (ready ? "✓" : "") : String((!entry.team && entry.place) || ""));
    const [, name = entry.name, number = ""] = LONG_NUMBERED_NAME.exec(entry.name) ?? [];
    say(this.#name, name);
    say(this.#number, number);
    say(this.#badges, badges(frame, standing, own));
    say(this.#wins, entry.wins ? `★${entry.wins}` : "");
    this.#wins.title = t("result.rounds_won", { count: entry.wins ?? 0 });
    say(this.#score, figure(frame, entry));

    const outlast = frame.goal?.kind === "outlast";
    const health = seat?.alive ? seat.health / FULL_HEALTH : 0;
    this.#bar.hidden = lobby || over || frame.snakes.length === 1 || (!!entry.team && !frame.goal?.hunger);
    this.#bar.title = outlast ? t("game.health") : t("game.score");
    style.setProperty("--share", String(outlast ? health : Math.min(entry.score / fullScore, 1)));
    paintSeat(this.element, frame, entry.color);
    classList.toggle("own", own);
    classList.toggle("member", !!entry.team);
    classList.toggle("out", !lobby && !over && !seat?.alive);
  }

  /**
   * A team's score counts towards the joint target. Where it must outlast the others, its living snakes are counted.
   * @param {Frame} frame
   * @param {Team} team
   * @param {boolean} own
   */
  showTeam(frame, { team, color, members, score, place }, own) {
    const [lobby, over] = [frame.phase === "lobby", frame.phase === "over"];
    const living = frame.snakes.filter((snake) => snake.team === team && snake.alive).length;
    const { points } = frame.goal ?? {};
    const [has, full] = points ? [score, points] : [living, members.filter(({ place }) => place).length];
    say(this.#place, lobby ? "" : String(place || ""));
    say(this.#name, teamName(team));
    say(this.#score, lobby || (over && !points) ? "" : String(has));
    say(this.#outOf, lobby || over ? "" : `/${full}`);
    this.#bar.hidden = lobby || over;
    this.element.style.setProperty("--share", String(Math.min(has / (full || 1), 1)));
    paintSeat(this.element, frame, color).className = own ? "team yours" : "team";
  }
}

/**
 * @param {Frame} frame
 * @param {Snake | Result} entry
 */
function figure({ phase, goal, results }, entry) {
  if ("merit" in entry) return goal?.course && entry.millis ? raceTime(entry.millis) : merit(entry.merit, goal?.unit);
  return phase === "lobby" || results || goal?.trails || entry.benched ? "" : String(entry.score);
}

/**
 * @param {Frame} frame
 * @param {Standing} standing
 * @param {boolean} own
 */
function badges({ phase, snakes, host }, { entry, seat }, own) {
  const between = phase === "lobby" || phase === "over";
  const shared = snakes.filter(({ bot }) => !bot).length > 1;
  const all = [
    own && t("badge.you"),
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
