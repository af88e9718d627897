// Finds what decided a round in its last frames: the winning bite, or else the last crash.

/** @import { Cell, Frame, Snake } from "../protocol/frame.js" */
import { tickLength } from "../board/playback.js";
import { ate, snakeOf } from "../protocol/frame.js";

/**
 * @typedef {object} Moment
 * @property {"bite" | "crash"} kind
 * @property {Snake} snake who bit or crashed
 * @property {Cell} at
 * @property {Frame[]} frames they end with the moment
 */

/** How much play leads up to the moment, and the fewest ticks in which a run-up can be followed. */
const RUN_UP_MS = 800;
const RUN_UP_TICKS = 4;

/**
 * A round that the clock or the host ended has no such moment.
 * @param {Frame[]} frames one for each tick, up to the round's last
 * @returns {Moment | undefined}
 */
export function decidingMoment(frames) {
  if (frames.length < 2) return undefined;
  const [before, last] = frames.slice(-2);
  const runUp = frames.slice(-1 - Math.max(RUN_UP_TICKS, Math.round(RUN_UP_MS / tickLength(last))));

  const biter = last.snakes.find((snake) => last.winners.includes(snake.id) && ate(before, last, snake));
  const crashed = last.snakes.filter(({ id, death }) => death && snakeOf(before, id)?.alive);
  if (biter && last.goal?.kind !== "outlast") return { kind: "bite", snake: biter, at: biter.body[0], frames: runUp };
  // Where snakes come back, one that crashes as the time runs out has decided nothing.
  const [snake] = last.goal?.returns ? [] : crashed;
  return snake?.death && { kind: "crash", snake, at: snake.death.at, frames: runUp };
}
