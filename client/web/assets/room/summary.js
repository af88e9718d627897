// The top of the card between rounds: the rules of the next one, or how the last one ended.

/** @import { Child } from "../dom.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Why } from "./why.js" */
import { h, refiller } from "../dom.js";
import { get } from "../net/api.js";
import { goalRules } from "../text/goal.js";
import { merit, named, outcome, t } from "../text/text.js";

export class Summary {
  element = h("div", { className: "summary", role: "status" });
  #refill = refiller(this.element);
  #session;
  #why;
  /** @type {{round: number, score?: number}} The player's best from before that round. */
  #best = { round: 0 };

  /**
   * @param {Session} session
   * @param {Why} why
   */
  constructor(session, why) {
    this.#session = session;
    this.#why = why;
  }

  update() {
    const { frame, running } = this.#session;
    if (running) this.#recallBest();
    else
      this.#refill([frame.phase, frame.round, frame.mode, frame.goal, frame.pending, this.#best], () =>
        frame.phase === "over" ? this.#result() : this.#rules(),
      );
  }

  /** @returns {Child[]} */
  #rules() {
    const { mode, goal, pending } = this.#session.frame;
    if (pending) return [h("h2", "", t("lobby.pending")), h("p", "", t("lobby.pending_note"))];
    return [h("h2", "", named("mode", mode)), h("p", "", goalRules(mode, goal))];
  }

  /** @returns {Child[]} */
  #result() {
    const { frame, joined } = this.#session;
    const { results = [], winners, goal } = frame;
    const own = results.find(({ id }) => id === joined.you);
    const single = results.length === 1;
    const won = own !== undefined && winners.includes(own.id) && (!single || !own.death);
    const title = won && winners.length === 1 ? t("result.you_win") : single ? t("result.game_over") : outcome(frame);
    const best = own && frame.ranked && this.#best.round === frame.round ? this.#best.score : undefined;
    const record = own && best !== undefined && own.merit > best;
    return [
      h("span", { className: "emblem", ariaHidden: "true" }, won ? "🏆" : own?.death ? "💀" : "🏁"),
      h("h2", "", title),
      single &&
        own &&
        h("b", "final", goal?.unit ? merit(own.merit, goal.unit) : t("result.points", { count: own.merit })),
      won && frame.filled && h("p", "", t("result.filled")),
      own?.death && h("p", "", this.#why.cause),
      record
        ? h("p", "record", t("result.new_best"))
        : !!best && h("p", "note", t("game.best_is", { score: merit(best, goal?.unit) })),
    ];
  }

  /** Asks while the round runs, since afterwards the best includes it. */
  async #recallBest() {
    const { frame, alone } = this.#session;
    const { round, ranked, mode, speed } = frame;
    if (this.#best.round === round) return;
    const best = { round };
    this.#best = best;
    // Without an answer the result simply doesn't mention a best.
    if (ranked && alone) Object.assign(best, await get("best", { mode, speed }).catch(() => undefined));
  }
}
