// The best that a player has to beat.

/** @import { Goal } from "../protocol/frame.js" */
/** @typedef {{mode: string, speed: string, map?: string, layout?: string, goal?: Goal}} Game */
import { say } from "../dom.js";
import { get } from "../net/api.js";
import { merit, raceTime, t } from "../text/text.js";

/** Writes the best of one game after another into an element. Without an answer it says nothing. */
export class BestLine {
  /** 0 while there is nothing to beat. */
  score = 0;
  #asked = "";

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /**
   * @param {Game | undefined} game none where no best is at stake
   * @param {number} [round] the same game is looked up again for each
   */
  async show(game, round) {
    const { mode = "", speed = "", map = "", layout = "", goal } = game ?? {};
    const question = [mode, speed, map, layout, round].join();
    if (question === this.#asked) return;
    this.#asked = question;
    this.score = 0;
    say(this.element, "");
    const best = game && (await get("best", { mode, speed, map, layout }).catch(() => undefined));
    if (!best?.score || question !== this.#asked) return;
    this.score = best.score;
    const score = best.millis ? raceTime(best.millis) : merit(best.score, goal?.unit);
    say(this.element, map ? t("game.best_on_map", { score }) : t("game.best_is", { score }));
  }
}
