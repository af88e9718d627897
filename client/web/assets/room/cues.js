// Decides what a player hears, from what has changed between two frames.

/** @import { Frame } from "../protocol/frame.js" */
/** @import { Sound } from "../sound.js" */
import { ate, sameCell, snakeOf } from "../protocol/frame.js";

/** A lobby counts down from far away, and only its end is worth hearing. */
const COUNTED_SECONDS = 3;

/**
 * Only the player's own snake is heard, since a crowd would never be quiet.
 * @param {Frame} before
 * @param {Frame} frame
 * @param {number} you
 * @returns {Sound[]}
 */
export function cuesBetween(before, frame, you) {
  const { phase, countdown = 0 } = frame;
  if (countdown > 0 && countdown <= COUNTED_SECONDS && countdown !== before.countdown) return ["count"];
  if (before.phase === "countdown" && phase === "playing") return ["go"];
  if (before.round !== frame.round || before.phase === "over") return [];

  const own = snakeOf(frame, you);
  /** @type {Sound[]} */
  const sounds = [];
  if (own && ate(before, frame, own)) {
    const bonus = before.food.some(({ x, y, kind }) => kind && sameCell([x, y], own.body[0]));
    sounds.push(bonus ? "bonus" : "eat");
  }
  const was = snakeOf(before, you);
  if (was?.alive && was.shield && own?.alive && !own.shield) sounds.push("shatter");
  if (own?.death && was?.alive) sounds.push("crash");
  const won = frame.winners.includes(you) && (frame.snakes.length > 1 || !own?.death);
  if (phase === "over") sounds.push(won ? "win" : "finish");
  return sounds;
}
