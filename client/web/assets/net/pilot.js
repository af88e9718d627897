// Tags the player's turns and leads their snake ahead of the server. It knows geometry only.
// A port of client/pilot.go, which docs/lag.md explains.

/** @import { Cell, Dir, Frame, Snake } from "../protocol/frame.js" */
/** @import { Timing } from "./clock.js" */
import { contains, neighbor, opposite, sameCell, snakeOf } from "../protocol/frame.js";
import { Clock, clamp } from "./clock.js";

const MAX_QUEUED_TURNS = 3;
/** A late turn is blamed for a crash up to this many ticks after its tag. */
const BLAME_TICKS = 3;

/** @type {(snake: Snake, heading: Dir, dir: Dir) => boolean} */
const reverses = (snake, heading, dir) => dir === opposite(heading) && snake.body.length > 1;

export class Pilot {
  clock = new Clock();
  /** Whether the own snake is dead after a turn that reached the server too late. */
  lateCrash = false;
  #you = 0;
  /** @type {Frame | undefined} */
  #frame;
  /** The tick of the own snake that the player last saw. */
  #shown = 0;
  /** @type {{dir: Dir, tag: number, tick: number}[]} Turns that no frame has shown: asked for tag, expected at tick. */
  #pending = [];
  /** How many of the latest ticks each made the snake longer. */
  #growing = 0;
  #lateTag = 0;
  /** No key has been sent since the player came back to a living snake, for which the server may still be dodging. */
  #returned = false;

  /**
   * Forgets what belonged to the last connection.
   * @param {number} you
   */
  restart(you) {
    this.#you = you;
    this.#pending = [];
    this.#returned = true;
    this.clock.stop();
  }

  /** @param {Timing} timing */
  timing(timing) {
    this.clock.measure(timing);
    this.#lateTag = Math.max(this.#lateTag, timing.late ?? 0);
  }

  /**
   * @param {Frame} frame
   * @param {number} now
   */
  observe(frame, now) {
    let last = this.#frame;
    this.#frame = frame;
    if (!last || frame.round !== last.round || frame.tick < last.tick) {
      this.clock.stop();
      this.#pending = [];
      this.#shown = frame.tick;
      this.#beginLife();
      last = frame;
    }
    this.clock.observe(frame, now);
    const own = snakeOf(frame, this.#you);
    if (own) this.#reconcile(frame, own, frame.tick - last.tick);
    const [before, after] = [this.#living(last), this.#living(frame)];
    if (!after) {
      if (before) this.lateCrash = this.#lateTag > 0 && frame.tick - this.#lateTag <= BLAME_TICKS;
      this.#pending = [];
      this.#returned = false;
    } else if (!before) this.#beginLife();
    else if (after.body.length > before.body.length) this.#growing++;
    else if (frame.tick > last.tick) this.#growing = 0;
  }

  /**
   * Queues a turn as the server will.
   * @param {Dir} dir
   * @returns {number} its tag, or 0 if it is not worth sending
   */
  steer(dir) {
    const frame = this.#frame;
    const snake = frame && this.#living(frame);
    if (!snake || !["playing", "countdown", "waiting"].includes(frame.phase)) return 0;
    const last = this.#pending.at(-1);
    const seen = Math.max(this.#shown, frame.tick);
    const tag = Math.max(seen, last?.tick ?? 0) + 1;
    if (frame.lockstep) {
      // An answer to an older frame must not be taken for this one's.
      if (last || this.#shown < frame.tick) return 0;
    } else {
      const heading = last?.dir ?? snake.dir;
      // Any key starts a game that waits for one, and ends the server's dodging.
      const awaited = this.#returned || (frame.phase === "waiting" && !last);
      this.#returned = false;
      if (dir === heading || reverses(snake, heading, dir)) return awaited ? tag : 0;
      if (tag > seen + MAX_QUEUED_TURNS) return 0;
    }
    this.#pending.push({ dir, tag, tick: tag });
    return tag;
  }

  /**
   * Where the own snake is to be drawn, if it is alive. Call it once for each drawing, since steer takes it that the
   * player has seen the result.
   * @param {number} now
   * @returns {{ahead: number, body: Cell[], from: Cell[], gaze: Dir} | undefined} from is the body a tick earlier
   */
  draw(now) {
    const { clock } = this;
    const frame = this.#frame;
    if (!frame) return undefined;
    // A correction of the clock may hold the snake, but not pull it back.
    const wanted = clock.leading ? Math.max(Math.floor(clock.ahead(now)), this.#shown - frame.tick) : 0;
    this.#shown = frame.tick;
    const snake = this.#living(frame);
    if (!snake) return undefined;

    const led = { ahead: 0, body: snake.body, from: snake.body, gaze: snake.dir };
    for (;;) {
      led.gaze = this.#pending.find(({ tick }) => tick === frame.tick + led.ahead + 1)?.dir ?? led.gaze;
      const next = neighbor(frame, led.body[0], led.gaze);
      const blocked = !contains(frame, next) || frame.walls.some((wall) => sameCell(wall, next));
      if (blocked || led.ahead >= clamp(wanted, 0, clock.maxAhead)) break;
      led.from = led.body;
      // A snake that grows on every tick leaves its tail where it is.
      led.body = [next, ...(this.#growing < 2 ? led.body.slice(0, -1) : led.body)];
      led.ahead++;
    }
    this.#shown += led.ahead;
    return led;
  }

  #beginLife() {
    this.#growing = this.#lateTag = 0;
    this.lateCrash = false;
  }

  /**
   * @param {Frame} frame
   * @returns {Snake | undefined}
   */
  #living(frame) {
    const snake = snakeOf(frame, this.#you);
    return snake?.alive ? snake : undefined;
  }

  /**
   * Drops the turns that the frame shows. One that is due but not shown is still on its way, so it and those behind
   * it are expected a tick later.
   * @param {Frame} frame
   * @param {Snake} snake
   * @param {number} passed
   */
  #reconcile(frame, snake, passed) {
    while (this.#pending[0]?.tick <= frame.tick) {
      const { dir, tag } = this.#pending[0];
      if (dir !== snake.dir && passed === 1 && !frame.lockstep) {
        this.#lateTag = Math.max(this.#lateTag, tag);
        if ((frame.tick - tag) * this.clock.period <= this.clock.lead) break;
      }
      this.#pending.shift();
    }
    // After a dodge, the next turn may lead into the neck, and the server drops it.
    while (this.#pending[0] && reverses(snake, snake.dir, this.#pending[0].dir) && !frame.lockstep) {
      this.#pending.shift();
    }
    for (const [i, turn] of this.#pending.entries()) turn.tick = Math.max(turn.tick, frame.tick + 1 + i);
  }
}
