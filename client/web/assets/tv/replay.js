// The deciding moment again, close up and in slow motion.

/** @import { Snake } from "../protocol/frame.js" */
/** @import { View } from "./director.js" */
/** @import { Moment } from "./moment.js" */
import { Board } from "../board/board.js";
import { Playback, tickLength } from "../board/playback.js";
import { reducesMotion } from "../device.js";
import { h } from "../dom.js";
import { crashLine, t } from "../text/text.js";
import { avatar, rem } from "./look.js";

const RUN_UP_MS = 2500;
const HOLD_MS = 1100;
export const REPLAY_MS = RUN_UP_MS + HOLD_MS;
/** How many cells are in view at first, and at the moment itself. */
const CELLS = { wide: 520, close: 180 };

/**
 * @param {Moment} moment
 * @param {AbortSignal} signal
 * @returns {View}
 */
export function replay({ kind, snake, at, frames }, signal) {
  const last = frames[frames.length - 1];
  const playback = new Playback({ length: frames.length, frame: (position) => frames[position] });
  playback.speed = ((frames.length - 1) * tickLength(last)) / RUN_UP_MS;
  const start = performance.now();
  /** @param {Snake} other */
  const tag = ({ id, name }) => (id === snake.id || id === snake.death?.by || last.winners.includes(id) ? name : "");

  /** @param {number} now */
  const sceneAt = (now) => {
    const distance = reducesMotion() ? 0.4 : Math.max(0, 1 - (now - start) / RUN_UP_MS) ** 2;
    const closeUp = CELLS.close + distance * (CELLS.wide - CELLS.close);
    return { ...playback.scene(now), you: kind === "bite" ? snake.id : 0, focus: at, closeUp, tag, tagSize: rem(1.3) };
  };
  const board = new Board(t("replay.title"), sceneAt, signal);
  board.wake(REPLAY_MS);

  const caption = kind === "bite" ? t("tv.winning_bite", { name: snake.name }) : crashLine(last, snake, 0);
  const element = h(
    "section",
    "replay",
    board.canvas,
    h("h1", "", avatar(snake.color), h("span", "", caption)),
    h("p", "slow", t("why.slow_motion")),
  );
  return { element, update: () => board.wake() };
}
