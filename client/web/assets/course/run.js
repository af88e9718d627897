// What a room adds for a run of the course: the clock, the ghosts, and the result with the day's table. Without an
// answer from the server there are no ghosts and no table, and the run is played all the same.
/** @import { Scene } from "../board/board.js" */
/** @import { Pen } from "../board/shapes.js" */
/** @import { Child } from "../dom.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Day } from "./day.js" */
/** @import { Ghost, Progress } from "./ghosts.js" */
import { ring } from "../board/shapes.js";
import { h, iconButton, link, refiller, say } from "../dom.js";
import { sameCell } from "../protocol/frame.js";
import { mayRestart, restart } from "../room/actions.js";
import { raceTime, t } from "../text/text.js";
import { dayTable, fetchDay, keepFresh, nextCourse, resultLine, standing } from "./day.js";
import { behind, drawGhosts, lookOfGhost } from "./ghosts.js";

const ROWS = 5;
/** Until so little time is left, the run's own clock is the only one worth showing. */
const WARNING_MS = 30_000;
/** A server stores a result a moment after the round. Until it has, its table is asked for again after each of these. */
const STORE_PAUSES_MS = [50, 100, 200, 400, 800, 1600];

export class Run {
  #clock = h("b", "time");
  #foods = h("b", "foods");
  /** It belongs in the header. */
  meter = h("p", "meter", this.#clock, h("span", "", h("small", "", t("result.food")), this.#foods));
  /** It belongs there too, out of the way of thumbs that steer. */
  giveUp = iconButton("restart", t("game.restart"), () => mayRestart(this.#session) && restart(this.#session));
  /** It belongs beside the board. */
  legend = h("ul", { className: "ghosts", ariaLabel: t("course.ghosts") });
  /** These belong above and below the button for another try. */
  result = h("div", { className: "summary run-result", role: "status" });
  table = h("div", "results");
  #refillLegend = refiller(this.legend);
  #refillResult = refiller(this.result);
  #refillTable = refiller(this.table);
  #session;
  #changed;
  /** @type {Day | undefined} */
  #day;
  #failed = false;
  /** Counts the requests, of which only the latest matters. */
  #asked = 0;
  /** A finish that the day's table is still awaited with, or 0. */
  #finishTicks = 0;
  #round = -1;
  #date = "";
  /** It lasts until the run's first key. */
  #waiting = false;
  #over = false;
  /** @type {Progress} */
  #progress = { tick: 0, foods: 0, ateAt: 0 };

  /**
   * @param {Session} session
   * @param {() => void} changed is called when the server has answered
   * @param {AbortSignal} signal
   */
  constructor(session, changed, signal) {
    this.#session = session;
    this.#changed = () => signal.aborted || changed();
    // The others finish while the player plans a run, or looks at its result.
    const idle = () => session.frame.day && session.own && (this.#waiting || this.#outcome) && !this.#finishTicks;
    keepFresh(() => idle() && this.#refresh(), signal);
  }

  update() {
    const { frame, own, running } = this.#session;
    const playing = !!frame.day && !!own;
    if (playing) this.#follow(own.score);
    this.meter.hidden = !frame.day || !running;
    this.meter.classList.toggle("unhurried", ((frame.time_limit ?? 0) - frame.tick) * frame.tick_ms > WARNING_MS);
    this.giveUp.hidden = !playing || !running || !this.#session.alone;
    this.giveUp.toggleAttribute("disabled", !mayRestart(this.#session));
    this.legend.hidden = !playing || !running || this.#ghosts.length === 0;
    this.result.hidden = this.table.hidden = !playing || !this.#outcome;
    say(this.#foods, `${frame.snakes[0]?.score ?? 0}/${frame.goal?.points}`);
    if (frame.phase !== "playing") this.#showClock(frame.tick);
    if (running) this.#showLegend();
    else this.#showResult();
  }

  /**
   * Adds the ghosts, at the very moment at which the player's snake is drawn, and rings the start before a return.
   * @param {Scene} scene
   * @returns {Scene}
   */
  haunt(scene) {
    const { frame, lead } = scene;
    const tick = lead?.tick ?? frame.tick;
    const moving = lead !== undefined && lead.from.length > 0 && !sameCell(lead.from[0], lead.to[0]);
    this.#showClock(tick);
    /** @param {Pen} pen */
    const underlay = (pen) => {
      const [start] = frame.snakes[0]?.entry ?? [];
      if (start) ring(pen, start[0] + 0.5, start[1] + 0.5, 1.1, "#fff", 0.12);
      return drawGhosts(pen, frame, this.#ghosts, tick, moving ? lead.progress : 1);
    };
    return { ...scene, underlay };
  }

  get #ghosts() {
    return this.#day?.day === this.#session.frame.day ? (this.#day?.ghosts ?? []) : [];
  }

  get #outcome() {
    const { frame, joined } = this.#session;
    return frame.phase === "over" ? frame.results?.find(({ id }) => id === joined.you) : undefined;
  }

  /**
   * Gets fresh ghosts for a new round and at its first key, notes when each food was eaten, and gets the table after a finish.
   * @param {number} foods
   */
  #follow(foods) {
    const { round, tick, phase, ranked, day = "" } = this.#session.frame;
    // At midnight a run that waits for its first key gets the new course, and a restarted server goes back a little.
    if (round !== this.#round || day !== this.#date || tick < this.#progress.tick) {
      if (day !== this.#date) [this.#date, this.#day, this.#finishTicks] = [day, undefined, 0];
      [this.#round, this.#over, this.#progress] = [round, false, { tick, foods, ateAt: 0 }];
      this.#refresh();
    } else if (this.#waiting && phase === "playing") this.#refresh();
    this.#waiting = phase === "waiting";
    this.#progress = { tick, foods, ateAt: foods === this.#progress.foods ? this.#progress.ateAt : tick };
    const ticks = this.#outcome?.ticks;
    if (ticks && !this.#over) {
      [this.#over, this.#finishTicks] = [true, ranked ? ticks : 0];
      this.#refresh();
    }
  }

  async #refresh() {
    const [request, ticks] = [++this.#asked, this.#finishTicks];
    const ask = () => fetchDay(this.#date, ROWS).catch(() => undefined);
    let day = await ask();
    for (const pause of STORE_PAUSES_MS) {
      if (ticks === 0 || (day?.you?.ticks ?? Infinity) <= ticks || request !== this.#asked) break;
      await new Promise((done) => setTimeout(done, pause));
      day = await ask();
    }
    // A table that has the latest finish is better than word of a failure.
    if (request !== this.#asked || (!day && ticks === 0 && this.#day)) return;
    [this.#day, this.#failed, this.#finishTicks] = [day ?? this.#day, !day, 0];
    this.#changed();
  }

  /** @param {number} tick */
  #showClock(tick) {
    say(this.#clock, raceTime(tick * this.#session.frame.tick_ms));
  }

  #showLegend() {
    const gaps = this.#ghosts.map((ghost) => behind(this.#progress, ghost));
    const whose = this.#ghosts.map(({ role, name, ticks }) => [role, name, ticks]);
    this.#refillLegend([whose, gaps], () => this.#ghosts.map((ghost, i) => this.#legendRow(ghost, gaps[i])));
  }

  /**
   * @param {Ghost} ghost
   * @param {number | undefined} gap
   */
  #legendRow(ghost, gap) {
    const { sign, color, name } = lookOfGhost(ghost);
    const { tick_ms } = this.#session.frame;
    const mark = h("span", { className: "mark", ariaHidden: "true" }, sign);
    mark.style.color = color;
    const time = raceTime(Math.abs(gap ?? ghost.ticks) * tick_ms);
    const apart = gap && (gap > 0 ? t("course.ahead", { time }) : t("course.behind", { time }));
    const className = gap === undefined ? "" : gap > 0 ? "trailing" : "gain";
    return h(
      "li",
      "card",
      mark,
      h("bdi", "", name),
      h("small", className, gap === 0 ? t("course.level") : apart || time),
    );
  }

  #showResult() {
    const outcome = this.#outcome;
    if (!outcome) return;
    const { frame } = this.#session;
    const day = this.#finishTicks > 0 || this.#failed ? undefined : this.#day;
    const shown = [frame.round, day?.you, day?.players, day?.streak, day?.table, this.#failed];
    this.#refillResult(shown, () => [...this.#headline(), day && standing(day)]);
    this.#refillTable(shown, () => [
      this.#failed && h("p", "note", t("course.no_table")),
      day && resultLine(day),
      day && !!outcome.ticks && day.table.length > 0 && dayTable(day),
      h("div", "toolbar", day && nextCourse(day), link("#today", "button", t("course.table"))),
    ]);
  }

  /** @returns {Child[]} */
  #headline() {
    const { ticks, millis = 0, score, record, crashes: count = 0 } = this.#outcome ?? {};
    const crashes = count > 0 && h("p", "note", t("course.crashes", { count }));
    if (ticks)
      return [
        h("h2", "", t("course.finished", { time: raceTime(millis) })),
        record && h("p", "record", `★ ${t("result.new_best")}`),
        crashes,
      ];
    const { goal, tick, time_limit = Infinity } = this.#session.frame;
    const cause = tick >= time_limit ? t("course.out_of_time") : t("result.ended");
    return [h("h2", "", `${t("result.food")} ${score}/${goal?.points}`), h("p", "", cause), crashes];
  }
}
