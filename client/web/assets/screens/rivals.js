// Choosing how many bots play, and how well.

/** @import { ModeInfo } from "../net/api.js" */
import { field, h, offer } from "../dom.js";
import { speeds, t } from "../text/text.js";

const MATCHED = "matched";
const LEVELS = 12;
/** What a mode without rivals has instead. */
const USUAL_BOT = "normal";
const SNAKE_COUNTS = [0, 2, 3, 4, 5, 6, 7, 8, 12, 20, 32, 50, 100];
/** A room for several people seats this many, whatever its mode. */
const FITTED_SEATS = 32;

export class RivalFields {
  #count = h("select", { name: "bots" });
  #level = h("select", { name: "bot_level" });
  fields = [field(t("rivals.title"), this.#count), field(t("rivals.level_title"), this.#level)];
  /** Whether the player has made a choice here. */
  touched = false;
  #solo;
  /** @type {ModeInfo | undefined} */
  #mode;

  /** @param {boolean} solo the player is the only person, so the number of rivals is known */
  constructor(solo) {
    this.#solo = solo;
    this.#count.onchange = this.#level.onchange = () => {
      this.touched = true;
    };
  }

  /** The number of snakes that bots fill the room to. */
  get bots() {
    return Number(this.#count.value);
  }

  /** What differs from the mode's preset. Any option unranks a room, so nothing else may be sent. */
  get options() {
    const usualLevel = this.bots === 0 || this.#level.value === usual(this.#mode);
    return {
      bots: this.bots === this.#mode?.bots ? undefined : this.bots,
      bot_level: usualLevel ? undefined : this.#level.value,
    };
  }

  /** The same choice, for a room that may have another now. */
  get setup() {
    return { bots: this.bots, bot_level: this.options.bot_level ?? MATCHED };
  }

  /** What the chosen level means. */
  get note() {
    const level = this.#level.value;
    if (this.bots === 0) return "";
    if (level === MATCHED) return t("rivals.matched_note");
    return Number(level) ? t("rivals.level_note") : t("rivals.perfect_note");
  }

  /**
   * @param {ModeInfo} mode
   * @param {number} bots
   * @param {string} [level]
   */
  show(mode, bots, level) {
    this.#mode = mode;
    const seats = this.#solo ? mode.max_players : Math.max(mode.max_players, FITTED_SEATS);
    const counts = [...new Set([...SNAKE_COUNTS, mode.bots, bots])].filter((count) => count <= seats);
    counts.sort((a, b) => a - b);
    offer(
      this.#count,
      counts.map((count) => [String(count), this.#countLabel(count)]),
      String(bots <= seats ? bots : mode.bots),
    );
    offer(this.#level, levels(mode), level || usual(mode));
  }

  /**
   * Follows the form's mode. What the player has chosen stays, where the new mode allows it.
   * @param {ModeInfo} mode
   * @param {boolean} [disabled]
   */
  update(mode, disabled = false) {
    if (mode !== this.#mode) {
      const { bots = mode.bots, bot_level } = this.#mode ? this.options : {};
      this.show(mode, bots, bot_level);
    }
    this.#count.disabled = disabled;
    this.#level.disabled = disabled || this.bots === 0;
  }

  /** @param {number} count */
  #countLabel(count) {
    if (count === 0) return t("setup.no_bots");
    return this.#solo ? t("rivals.count", { count: count - 1 }) : t("setup.fill_to", { count });
  }
}

/** @param {ModeInfo} [mode] */
function usual(mode) {
  return mode?.rivals ? MATCHED : USUAL_BOT;
}

/** @param {ModeInfo} mode */
function levels(mode) {
  /** @type {[string, string][]} */
  const all = mode.rivals ? [[MATCHED, t("rivals.matched")]] : [];
  for (let level = 1; level <= LEVELS; level++) all.push([String(level), t("rivals.level", { level })]);
  for (const [name, level] of speeds()) all.push([name, t("rivals.perfect", { level })]);
  return all;
}
