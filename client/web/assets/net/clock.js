// Knows when each tick must be drawn for a turn made then to reach the server before the tick after it.
// A port of client/clock.go, which docs/lag.md explains. Times are milliseconds.

/** @import { Frame } from "../protocol/frame.js" */
/** @typedef {{rtt_ms: number, spare_ms?: number, late?: number}} Timing */

const MAX_LEAD = 400;
const MIN_LEAD = 8;
const MAX_LEAD_TICKS = 8;
const MAX_RTT_JUMP = 100;
const STRAY_LIMIT = 100;
const STRAY_PATIENCE = 400;
const MAX_PENALTY_STEP = 20;
const MAX_PENALTY = 100;
const RTT_WEIGHT = 8;
const ARRIVAL_WEIGHT = 16;
const PENALTY_FADE = 16;
const SLEW_PARTS = 20;
const RISE_PARTS = 16;

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Clock {
  rtt = 0;
  jitter = 0;
  /** A tick's length, or 0 while ticks don't follow the time. */
  period = 0;
  /** When the latest frame was expected. */
  due = 0;
  #drawAt = 0;
  #tick = 0;
  #penalty = 0;
  #rising = false;
  #rttSamples = 0;
  #arrivalSamples = 0;
  /** @type {number | undefined} */
  #strayingSince;

  /** @param {Timing} timing */
  measure({ rtt_ms, spare_ms = 0 }) {
    const sample = clamp(rtt_ms, 0, 60_000);
    if (this.#rttSamples === 0) {
      this.rtt = sample;
      this.jitter = sample / 10;
      this.#drawAt = this.due - this.lead;
    }
    this.#rttSamples = Math.min(this.#rttSamples + 1, RTT_WEIGHT);
    const surprise = Math.min(sample - this.rtt, MAX_RTT_JUMP);
    this.rtt += surprise / this.#rttSamples;
    this.jitter += (Math.abs(surprise) - this.jitter) / RTT_WEIGHT;
    this.#penalty -= this.#penalty / PENALTY_FADE;
    this.#penalty = Math.min(this.#penalty + clamp(-spare_ms, 0, MAX_PENALTY_STEP), MAX_PENALTY);
  }

  get lead() {
    const lead = this.rtt + 3 * this.jitter + this.#penalty;
    return Math.min(this.#rising ? lead + lead / RISE_PARTS : lead, MAX_LEAD, MAX_LEAD_TICKS * this.period);
  }

  get leading() {
    return this.lead >= MIN_LEAD;
  }

  get maxAhead() {
    return Math.min(Math.floor(MAX_LEAD / this.period) + 1, MAX_LEAD_TICKS);
  }

  stop() {
    this.period = 0;
  }

  /**
   * Learns from the time at which a frame came.
   * @param {Frame} frame
   * @param {number} now
   */
  observe(frame, now) {
    const passed = frame.tick - this.#tick;
    this.#tick = frame.tick;
    this.#rising = frame.goal?.rise !== undefined;
    if (frame.phase !== "playing" || frame.lockstep) {
      this.stop();
    } else if (
      !this.period ||
      (frame.tick_ms !== this.period && passed === 0) ||
      passed < 0 ||
      passed > MAX_LEAD_TICKS
    ) {
      this.period = frame.tick_ms;
      this.#set(now);
    } else if (passed > 0) {
      // A frame's tick length is that of the ticks after it.
      const by = passed * this.period;
      this.period = frame.tick_ms;
      this.#advance(by, now);
    }
  }

  /**
   * How many ticks past the latest frame to draw, with the fraction of the next that has gone by.
   * @param {number} now
   */
  ahead(now) {
    return (now - this.#drawAt) / this.period;
  }

  /** @param {number} now */
  #set(now) {
    this.due = now;
    this.#drawAt = now - this.lead;
    this.#arrivalSamples = 1;
    this.#strayingSince = undefined;
  }

  /**
   * @param {number} by
   * @param {number} now
   */
  #advance(by, now) {
    this.due += by;
    this.#drawAt += by;
    const lateness = now - this.due;
    if (Math.abs(lateness) <= STRAY_LIMIT) {
      this.#arrivalSamples = Math.min(this.#arrivalSamples + 1, ARRIVAL_WEIGHT);
      this.#strayingSince = undefined;
      this.due += lateness / this.#arrivalSamples;
    } else {
      this.#strayingSince ??= now;
      // A network delays frames, but never hurries them.
      if (lateness < 0 || now - this.#strayingSince >= STRAY_PATIENCE) this.#set(now);
    }
    const limit = this.period / SLEW_PARTS;
    this.#drawAt += clamp(this.due - this.lead - this.#drawAt, -limit, limit);
  }
}
