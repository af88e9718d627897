// The gauge of a speed that rises.

/** @import { Frame } from "../protocol/frame.js" */
import { h, say } from "../dom.js";
import { cellsPerSecond, t } from "../text/text.js";

export class Pace {
  #rate = h("small");
  #bar = h("progress", { ariaLabel: t("pace.title") });
  element = h("p", "pace", this.#rate, this.#bar);

  /** @param {Frame} frame */
  update({ goal, tick_ms, phase }) {
    this.element.hidden = !goal?.rise || phase === "lobby";
    if (!goal?.rise) return;
    const { start_ms, floor_ms } = goal.rise;
    say(this.#rate, `${t("pace.title")} ${t("pace.rate", { cells: cellsPerSecond(tick_ms) })}`);
    this.#bar.value = tick_ms > floor_ms ? (start_ms / tick_ms - 1) / (start_ms / floor_ms - 1) : 1;
  }
}
