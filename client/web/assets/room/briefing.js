// What stays in view during a round: its goal, the best to beat, what keeps it off the lists, who watches, and the
// edges' warning.

/** @import { Session } from "../net/session.js" */
/** @import { People } from "./people.js" */
import { button, h, notify, refiller, say } from "../dom.js";
import { isEvening } from "../protocol/frame.js";
import { edgesWarning, goalLine } from "../text/goal.js";
import { named, t, unrankedMark } from "../text/text.js";
import { BestLine } from "./best.js";
import { legend } from "./legend.js";

const NAMED_WATCHERS = 3;

export class Briefing {
  #session;
  #goal = h("p", "goal");
  #legend = h("div", "reminder");
  #refillLegend = refiller(this.#legend);
  #best = new BestLine(h("span"));
  #beaten = h("b");
  #marks = h("p", "marks");
  #audience;
  /** It belongs over the board. */
  warning = h("p", "edges");
  /** The round and reason that the player was last told of. */
  #announced = "";

  /**
   * @param {Session} session
   * @param {People} people
   */
  constructor(session, people) {
    this.#session = session;
    this.#audience = button("", () => people.open(), { className: "quiet audience" });
    const best = h("p", "best", this.#best.element, this.#beaten);
    this.element = h("div", "briefing", this.#goal, this.#legend, best, this.#marks, this.#audience);
  }

  update() {
    const { frame, running, audience, own } = this.#session;
    // Nobody plays a series or in teams for the lists of best scores.
    const mark =
      frame.unranked && !frame.pending && !isEvening(frame) ? unrankedMark(frame.unranked, !!frame.layout) : "";
    say(this.#goal, running ? goalLine(frame.goal, frame.teams) : "");
    this.#refillLegend([running, frame.goal?.bonuses], () => [running && legend(frame.goal)]);
    say(this.#marks, [mark, frame.storage_down && t("game.storage_down")].filter(Boolean).join("\n"));
    this.#showBest();
    say(this.warning, edgesWarning(frame));
    const waiting = audience.line?.length && t("series.line_count", { count: audience.line.length });
    say(this.#audience.children[0], [this.#watchers(), waiting].filter(Boolean).join(" · "));
    this.#audience.hidden = audience.watching === 0;

    // Changed options were the players' own choice, and the mark is reminder enough.
    const news = `${frame.round} ${frame.unranked}`;
    if (running && own && mark && frame.unranked !== "options" && news !== this.#announced) {
      this.#announced = news;
      const reason = named("unranked", frame.unranked ?? "");
      notify(frame.unranked === "practice" ? t("game.practice") : t("game.unranked", { reason }));
    }
  }

  #showBest() {
    const { frame, running, own } = this.#session;
    const atStake = running && own && (frame.layout || (frame.ranked && frame.snakes.length === 1 && !frame.day));
    this.#best.show(atStake ? frame : undefined, frame.round);
    const { score } = this.#best;
    // Where a crash costs points, nothing is beaten before the end.
    const beaten = score > 0 && (own?.score ?? 0) > score && !frame.goal?.unit && !frame.goal?.returns;
    say(this.#beaten, beaten ? ` ★ ${t("result.new_best")}` : "");
  }

  #watchers() {
    const { watching, watchers = [] } = this.#session.audience;
    if (watching > NAMED_WATCHERS || watchers.length < watching) return t("people.watching_count", { count: watching });
    return t("people.watching", { names: watchers.map(({ name }) => name).join(t("common.list_separator")) });
  }
}
