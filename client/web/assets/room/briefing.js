// What stays in view during a round: its goal, what keeps it off the lists, who watches, and the edges' warning.

/** @import { Session } from "../net/session.js" */
/** @import { People } from "./people.js" */
import { button, h, notify, say } from "../dom.js";
import { isEvening } from "../protocol/frame.js";
import { edgesWarning, goalLine } from "../text/goal.js";
import { named, t, unrankedMark } from "../text/text.js";

const NAMED_WATCHERS = 3;

export class Briefing {
  #session;
  #goal = h("p", "goal");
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
    this.element = h("div", "briefing", this.#goal, this.#marks, this.#audience);
  }

  update() {
    const { frame, running, audience, own } = this.#session;
    // Nobody plays a series or in teams for the lists of best scores.
    const mark = frame.unranked && !frame.pending && !isEvening(frame) ? unrankedMark(frame.unranked) : "";
    say(this.#goal, running ? goalLine(frame.goal, frame.teams) : "");
    say(this.#marks, [mark, frame.storage_down && t("game.storage_down")].filter(Boolean).join("\n"));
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

  #watchers() {
    const { watching, watchers = [] } = this.#session.audience;
    if (watching > NAMED_WATCHERS || watchers.length < watching) return t("people.watching_count", { count: watching });
    return t("people.watching", { names: watchers.map(({ name }) => name).join(t("common.list_separator")) });
  }
}
