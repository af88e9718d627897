// Remembers and draws the snakes that have crashed, whose bodies frames no longer hold.

/** @import { Cell, Frame, Snake } from "../protocol/frame.js" */
/** @import { Pen } from "./shapes.js" */
/** @import { View } from "./view.js" */
import { reducesMotion } from "../device.js";
import { clamp } from "../net/clock.js";
import { snakeOf } from "../protocol/frame.js";
import { palette, seatColor } from "./looks.js";
import { disc, star } from "./shapes.js";

const FADE_MS = 900;
const SPARKS = 12;

/** @typedef {{snake: Snake, at: Cell, age: number}} Wreck The snake as last seen alive; age runs from 0 to 1. */

export class Crashes {
  /** @type {Map<number, {snake: Snake, at: Cell, time: number}>} */
  #wrecks = new Map();
  /** @type {Frame | undefined} */
  #last;

  /**
   * @param {Frame} frame
   * @param {Frame} before
   * @param {number} now
   * @returns {Wreck[]} one for each snake that crashed in view and has not returned
   */
  update(frame, before, now) {
    const last = this.#last;
    if (frame !== last) {
      for (const snake of frame.snakes) {
        if (!snake.death || this.#wrecks.has(snake.id)) continue;
        // After a jump in time, the last frame drawn says nothing about where the snake was.
        const recent = last && Math.abs(frame.tick - last.tick) <= 2 ? [before, last] : [before];
        const was = recent.map((earlier) => snakeOf(earlier, snake.id)).find((earlier) => earlier?.alive);
        if (was) this.#wrecks.set(snake.id, { snake: was, at: snake.death.at, time: now });
      }
      for (const id of this.#wrecks.keys()) if (!snakeOf(frame, id)?.death) this.#wrecks.delete(id);
      this.#last = frame;
    }
    return Array.from(this.#wrecks.values(), ({ snake, at, time }) => ({
      snake,
      at,
      age: Math.min(1, (now - time) / FADE_MS),
    }));
  }
}

/**
 * Marks the cell of a crash, with sparks while it is fresh.
 * @param {Pen} pen
 * @param {View} view
 * @param {Frame} frame
 * @param {Wreck} wreck
 */
export function drawCrash(pen, view, frame, { snake, at, age }) {
  const [color, calm] = [seatColor(frame, snake.color), reducesMotion()];
  // A crash into the border is marked on it, since the cell beyond is out of view.
  const center = [clamp(at[0] + 0.5, 0, frame.width), clamp(at[1] + 0.5, 0, frame.height)];
  view.eachCopy([at], 4, (dx, dy) => {
    const [x, y] = [center[0] + dx, center[1] + dy];
    const spread = 1 - (1 - age) ** 3;
    for (let i = 0; i < SPARKS && age < 1 && !calm; i++) {
      const angle = (i * 2 * Math.PI) / SPARKS;
      const reach = spread * (i % 2 ? 2.6 : 1.7);
      disc(pen, x + reach * Math.cos(angle), y + reach * Math.sin(angle), 0.2 * (1 - age), color);
    }
    pen.globalAlpha = 1 - 0.35 * age;
    star(pen, x, y, 0.75 - 0.25 * age, color, 7);
    star(pen, x, y, 0.4 - 0.15 * age, palette.board.crash, 7);
    pen.globalAlpha = 1;
  });
}
