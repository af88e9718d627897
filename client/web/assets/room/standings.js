// The list beside the board: who is here and ready, or who leads.

/** @import { Frame, Snake } from "../protocol/frame.js" */
import { lookOf, seatColor } from "../board/looks.js";
import { h, iconButton, say } from "../dom.js";
import { t } from "../text/text.js";

/** During a round only the top ten are listed, and the player. */
const LEADERS = 10;
const FULL_HEALTH = 100;

export class Standings {
  element = h("ol", { className: "card standings", ariaLabel: t("game.standings") });
  #you;
  #kick;
  /** @type {Map<number, Row>} Rows last as long as their seats, so that a press on one is never lost to a tick. */
  #rows = new Map();

  /**
   * @param {number} you
   * @param {(id: number) => void} [kick]
   */
  constructor(you, kick) {
    this.#you = you;
    this.#kick = kick;
  }

  /** @param {Frame} frame */
  update(frame) {
    const everyone = frame.phase === "lobby" || frame.phase === "over";
    const order = ranked(frame);
    const listed = order.filter(({ id }, place) => everyone || place < LEADERS || id === this.#you);
    const rows = new Map(listed.map(({ id }) => [id, this.#rows.get(id) ?? new Row(id, this.#kick)]));
    for (const [id, row] of this.#rows) if (!rows.has(id)) row.element.remove();
    this.#rows = rows;
    const goal = frame.target ?? Math.max(1, ...order.map(({ score }) => score));
    for (const [i, row] of [...rows.values()].entries()) {
      row.update(frame, listed[i], order.indexOf(listed[i]) + 1, goal, this.#you);
      if (this.element.children[i] !== row.element)
        this.element.insertBefore(row.element, this.element.children[i] ?? null);
    }
  }
}

/**
 * Winners first, then by score; where only survival counts, the living first.
 * @param {Frame} frame
 */
function ranked({ snakes, winners, mode }) {
  const { lastAlive } = lookOf(mode);
  /** @param {Snake} snake */
  const standing = ({ id, benched, alive }) => (winners.includes(id) ? 3 : benched ? 0 : lastAlive && alive ? 2 : 1);
  return [...snakes].sort((a, b) => standing(b) - standing(a) || b.score - a.score);
}

class Row {
  #place = h("span", "place");
  #name = h("bdi");
  #badges = h("small");
  #wins = h("span", "wins");
  #score = h("b", "score");
  #bar = h("span", "bar");
  #kick;

  /**
   * @param {number} id
   * @param {((id: number) => void) | undefined} kick
   */
  constructor(id, kick) {
    this.#kick = iconButton("close quiet", "", () => kick?.(id));
    const who = h("span", "who", this.#name, this.#badges);
    this.element = h("li", "", this.#place, who, this.#wins, this.#kick, this.#score, this.#bar);
  }

  /**
   * @param {Frame} frame
   * @param {Snake} snake
   * @param {number} place
   * @param {number} goal the score that fills the bar
   * @param {number} you
   */
  update(frame, snake, place, goal, you) {
    const look = lookOf(frame.mode);
    const [lobby, between] = [frame.phase === "lobby", frame.phase === "lobby" || frame.phase === "over"];
    const { classList, style } = this.element;
    const shared = frame.snakes.filter(({ bot }) => !bot).length > 1;
    const badges = [
      snake.id === you && t("badge.you"),
      snake.bot && t("badge.bot"),
      between && shared && snake.id === frame.host && t("badge.host"),
      snake.away && t("badge.away"),
      snake.benched && !between && t("badge.watching"),
      snake.ready && !snake.bot && t("badge.ready"),
    ];
    say(this.#place, lobby ? (snake.ready || snake.bot ? "✓" : "") : String(place));
    say(this.#name, snake.name);
    say(this.#badges, badges.filter(Boolean).join(" · "));
    say(this.#wins, snake.wins ? `★${snake.wins}` : "");
    this.#wins.title = t("result.rounds_won", { count: snake.wins ?? 0 });
    say(this.#score, lobby || look.unscored || snake.benched ? "" : String(snake.score));
    this.#kick.hidden = frame.host !== you || snake.id === you || snake.bot === true;
    this.#kick.ariaLabel = this.#kick.title = t("host.remove", { name: snake.name });

    const health = snake.alive ? snake.health / FULL_HEALTH : 0;
    this.#bar.hidden = lobby || frame.snakes.length === 1;
    this.#bar.title = look.lastAlive ? t("game.health") : t("game.score");
    style.setProperty("--share", String(look.lastAlive ? health : Math.min(snake.score / goal, 1)));
    style.setProperty("--seat", seatColor(frame, snake.color));
    classList.toggle("own", snake.id === you);
    classList.toggle("out", !between && !snake.alive);
  }
}
