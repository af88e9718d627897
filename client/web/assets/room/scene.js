// What the board shows in a room: the live game, with the names that help its players just now.

/** @import { Scene } from "../board/board.js" */
/** @import { Snake } from "../protocol/frame.js" */
/** @import { Station } from "./station.js" */
import { blendsIn, isCrowded, lookOf } from "../board/looks.js";
import { t } from "../text/text.js";

/** An own snake is pointed out until it has moved for this long. */
const SOUGHT_MS = 1200;
const MAX_TAG_LETTERS = 14;
const KEYS = ["↑←↓→", "WASD"];

export class LiveScene {
  #station;
  /** @type {Map<number, number>} For each own snake, until when. */
  #soughtUntil = new Map();

  /** @param {Station} station */
  constructor(station) {
    this.#station = station;
  }

  update() {
    for (const { frame, own, joined } of this.#station.sessions) {
      const until = Math.min(this.#soughtUntil.get(joined.you) ?? Infinity, performance.now() + SOUGHT_MS);
      this.#soughtUntil.set(joined.you, frame.phase === "playing" && own?.alive ? until : Infinity);
    }
  }

  /**
   * @param {number} now
   * @returns {Scene}
   */
  at(now) {
    const { first, sessions, ids } = this.#station;
    const [scene, second] = sessions.map(({ timeline, pilot, joined }) => timeline.scene(now, pilot, joined.you));
    const { frame, own, running } = first;
    const { follow } = lookOf(frame.mode);
    const sought = running ? ids.filter((id) => now < (this.#soughtUntil.get(id) ?? 0)) : [];
    const steering = own !== undefined && frame.phase === "playing" && !follow;
    const crowded = isCrowded(frame);

    /** @param {Snake} snake */
    const tag = (snake) => {
      const { id, name, bot } = snake;
      // Among a few snakes, the list beside the board names the bots well enough.
      if (!ids.includes(id)) return steering && bot && !crowded ? "" : shortened(name);
      if (second) return sought.includes(id) ? `${name} · ${KEYS[ids.indexOf(id)]}` : name;
      const needed = follow || sought.includes(id) || blendsIn(frame, snake);
      return frame.snakes.length > 1 && needed ? t("game.you") : "";
    };
    return { ...scene, second, sought, tag, tagsBeneath: steering || (own !== undefined && crowded && !follow) };
  }
}

/**
 * The end of a long name stays, since that is where namesakes have their numbers.
 * @param {string} name
 */
function shortened(name) {
  const letters = [...name];
  if (letters.length <= MAX_TAG_LETTERS) return name;
  return [...letters.slice(0, MAX_TAG_LETTERS - 4), "…", ...letters.slice(-2)].join("");
}
