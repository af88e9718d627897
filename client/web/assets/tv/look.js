// The screen's measure, and the snakes that stand for people off the board.

/** @import { Cell, Dir } from "../protocol/frame.js" */
/** @import { Pen } from "../board/shapes.js" */
import { lookOf, palette } from "../board/looks.js";
import { drawSnake } from "../board/snakes.js";
import { h } from "../dom.js";

/** Enough for a 4K screen. */
const CELL_PIXELS = { avatar: 96, statue: 160 };

/**
 * CSS pixels, in the unit that grows with the screen.
 * @param {number} count
 */
export function rem(count) {
  return count * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
}

/** @param {number} seat a snake's colour number */
export function lookOfSeat(seat) {
  return palette.seats[seat % palette.seats.length];
}

/**
 * A short snake, to go before a name.
 * @param {number} seat
 */
export function avatar(seat) {
  /** @type {(along: number) => Cell} */
  const path = (along) => [2.6 - 2.3 * along, 0.75 + 0.24 * Math.sin(along * 2 * Math.PI) * Math.min(1, 3 * along)];
  return portrait("avatar", [3.1, 1.5], path, 4, "right", seat);
}

/**
 * A snake that rears up, to stand on the podium.
 * @param {number} seat
 */
export function statue(seat) {
  /** @type {(along: number) => Cell} */
  const path = (along) => {
    const sway = Math.sin(along * 2.6 * Math.PI) * (0.1 + 1.15 * along);
    return [1.7 + sway, 0.55 + 3.2 * Math.sin((along * Math.PI) / 2)];
  };
  return portrait("statue", [3.4, 4.1], path, 8, "up", seat);
}

/**
 * @param {keyof typeof CELL_PIXELS} kind
 * @param {Cell} size in cells
 * @param {(along: number) => Cell} path from the head at 0 to the tail at 1
 * @param {number} length in segments
 * @param {Dir} gaze
 * @param {number} seat
 */
function portrait(kind, [width, height], path, length, gaze, seat) {
  const cell = CELL_PIXELS[kind];
  const canvas = h("canvas", { className: kind, ariaHidden: "true", width: width * cell, height: height * cell });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.scale(cell, cell);
  pen.lineCap = pen.lineJoin = "round";
  /** @param {number} count */
  const points = (count) => Array.from({ length: count }, (_, i) => path(i / (count - 1)));
  const shape = { segments: points(length), spine: points(6 * length) };
  drawSnake(pen, lookOf("default"), shape, gaze, { ...lookOfSeat(seat), seed: 0, alone: false });
  return canvas;
}
