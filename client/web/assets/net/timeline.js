// Keeps the latest frames, and turns their uneven arrival into even motion.

/** @import { Scene } from "../board/board.js" */
/** @import { Frame } from "../protocol/frame.js" */
/** @import { Pilot } from "./pilot.js" */
import { snakeOf } from "../protocol/frame.js";
import { clamp } from "./clock.js";

export const KEPT_MS = 2000;
/** In lockstep `tick_ms` is only a limit, and two seconds of it would be too few to replay. */
const LEAST_TICKS_KEPT = 4;
/** How long a move takes to draw when ticks don't follow the time, as in lockstep. */
const GLIDE_MS = 110;

export class Timeline {
  /** @type {Frame[]} One for each tick of the last two seconds, with no gaps. */
  frames = [];
  #tickedAt = 0;
  /** Play began or resumed at this tick, so the move to it is long over. */
  #stillTick = 0;

  /**
   * @param {Frame} frame
   * @param {number} now
   */
  add(frame, now) {
    const last = this.frames.at(-1);
    const passed = last?.round === frame.round ? frame.tick - last.tick : Number.NaN;
    if (passed === 0) this.frames.pop();
    else this.#tickedAt = now;
    if (passed !== 0 && passed !== 1) this.frames = [];
    if (last && last.phase !== "playing") this.#stillTick = last.tick;
    this.frames.push(frame);
    const ticks = Math.max(Math.ceil(KEPT_MS / frame.tick_ms), LEAST_TICKS_KEPT);
    while (this.frames.length > ticks + 1) this.frames.shift();
  }

  /**
   * A head slides into the cell of its tick for the length of that tick, so a turn is made on the cell that the
   * player sees it entering.
   * @param {number} now
   * @param {Pilot} pilot
   * @param {number} you
   * @returns {Scene}
   */
  scene(now, pilot, you) {
    const { frames } = this;
    const { clock } = pilot;
    let index = frames.length - 1;
    let progress = (now - this.#tickedAt) / GLIDE_MS;
    if (clock.period > 0) {
      // Rivals run late by the jitter, so that their next frame is in when it is needed.
      progress = (now - clock.due - Math.min(2 * clock.jitter, clock.period / 2)) / clock.period;
      if (progress < 0 && index > 0) [index, progress] = [index - 1, progress + 1];
    }
    /** @type {Scene} */
    const scene = { before: this.#before(index), frame: frames[index], progress: clamp(progress, 0, 1), you };

    const led = pilot.draw(now);
    if (led && clock.leading) {
      const from = led.ahead > 0 ? led.from : (snakeOf(this.#before(frames.length - 1), you)?.body ?? []);
      const tick = frames[frames.length - 1].tick + led.ahead;
      scene.lead = { tick, from, to: led.body, progress: clamp(clock.ahead(now) - led.ahead, 0, 1), gaze: led.gaze };
    } else if (led) {
      const [from = [], to = []] = [scene.before, scene.frame].map((frame) => snakeOf(frame, you)?.body);
      scene.lead = { from, to, progress: scene.progress, gaze: led.gaze };
    }
    return scene;
  }

  /** @param {number} index */
  #before(index) {
    const frame = this.frames[index];
    return frame.tick === this.#stillTick ? frame : (this.frames[index - 1] ?? frame);
  }
}
