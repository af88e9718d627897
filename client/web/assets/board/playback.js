// Plays recorded frames at any pace: a replay, or the moments before a crash.

/** @import { Frame } from "../protocol/frame.js" */
/** @typedef {{length: number, frame: (position: number) => Frame}} Recording */

/** A lockstep tick states only its limit, which would be tedious to watch. */
const LOCKSTEP_TICK_MS = 200;
/** A longer gap between drawings means that the tab was hidden, and a replay waits for its viewer. */
const MAX_GAP_MS = 250;

export class Playback {
  /** The frame that is on show, or being moved into. */
  position = 0;
  speed = 1;
  playing = true;
  #recording;
  #progress = 1;
  #drawnAt = performance.now();

  /** @param {Recording} recording */
  constructor(recording) {
    this.#recording = recording;
  }

  get ended() {
    return this.position === this.#recording.length - 1 && this.#progress === 1;
  }

  /** @param {number} position is kept within the recording */
  seek(position) {
    this.position = Math.min(Math.max(position, 0), this.#recording.length - 1);
    this.#progress = 1;
  }

  /** @param {number} now */
  scene(now) {
    if (this.playing) this.#advance(Math.min(now - this.#drawnAt, MAX_GAP_MS) * this.speed);
    this.#drawnAt = now;
    const before = this.#recording.frame(Math.max(this.position - 1, 0));
    return { before, frame: this.#recording.frame(this.position), progress: this.#progress };
  }

  /** @param {number} elapsed */
  #advance(elapsed) {
    // A frame states the time to the next one.
    this.#progress += elapsed / tickLength(this.#recording.frame(Math.max(this.position - 1, 0)));
    let frame = this.#recording.frame(this.position);
    while (this.#progress > 1 && this.position < this.#recording.length - 1) {
      const next = this.#recording.frame(++this.position);
      // What changed between ticks takes no time.
      if (next.tick !== frame.tick) this.#progress--;
      frame = next;
    }
    this.#progress = Math.min(this.#progress, 1);
    if (this.ended) this.playing = false;
  }
}

/**
 * How long a tick takes to play back, in milliseconds.
 * @param {Frame} frame
 */
export function tickLength(frame) {
  return Math.max(frame.lockstep ? Math.min(frame.tick_ms, LOCKSTEP_TICK_MS) : frame.tick_ms, 1);
}
