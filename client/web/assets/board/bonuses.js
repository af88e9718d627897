// Draws the bonuses: on the board, on a snake that holds one, and as icons.

/** @import { Cell, Dir, Frame, Snake } from "../protocol/frame.js" */
/** @import { Figure, Scene } from "./board.js" */
/** @import { Pen } from "./shapes.js" */
/** @import { View } from "./view.js" */
import { reducesMotion } from "../device.js";
import { snakeOf } from "../protocol/frame.js";
import { palette, seatColor } from "./looks.js";
import { disc, ring, star } from "./shapes.js";
import { drawEyes } from "./snakes.js";

/** For so long before its end, a bonus or a ghost flickers. */
const WARNING_MS = 1500;
const FLICKER_MS = 400;
/** A dial is full with this much time left. */
const DIAL_MS = 6000;

/** @type {Readonly<Record<string, ((pen: Pen, color: string) => void) | undefined>>} */
const SHAPES = {
  prize(pen, color) {
    for (const x of [-0.1, 0.1]) disc(pen, x, 0.07, 0.41, color);
    pen.fillStyle = palette.board.leaf;
    pen.fill(new Path2D("M0-.28Q0-.62.36-.56Q.3-.26 0-.28"));
    star(pen, 0, 0.09, 0.28, "#a85a00", 5);
  },
  shield(pen, color) {
    pen.fillStyle = color;
    pen.fill(new Path2D("M0-.54Q.2-.4.44-.4C.48.1.3.4 0 .56C-.3.4-.48.1-.44-.4Q-.2-.4 0-.54"));
    pen.fillStyle = palette.board.pupil;
    pen.fill(new Path2D("M-.07-.3h.14v.17h.17v.14h-.17v.27h-.14v-.27h-.17v-.14h.17z"));
  },
  ghost(pen, color) {
    pen.fillStyle = color;
    pen.fill(new Path2D("M-.42.48V-.1a.42.42 0 0 1 .84 0V.48L.21.3 0 .5-.21.3z"));
    for (const x of [-0.17, 0.17]) disc(pen, x, -0.08, 0.1, palette.board.pupil);
  },
};

/**
 * Draws around the origin, and reports false for a shape that is no bonus's.
 * @param {Pen} pen
 * @param {string} shape
 * @param {string} color
 * @param {number} [left] milliseconds until it fades, if it does
 */
export function drawBonus(pen, shape, color, left) {
  const draw = SHAPES[shape];
  if (!draw) return false;
  if (left !== undefined) {
    drawDial(pen, 0.74, left, color);
    pen.globalAlpha = 1 - 0.65 * flicker(left);
  }
  disc(pen, 0, 0, 0.72, `${color}26`);
  draw(pen, color);
  return true;
}

/**
 * Adds what a living snake holds to its picture.
 * @param {Pen} pen
 * @param {View} view
 * @param {Scene} scene
 * @param {Figure} figure
 */
export function drawHolder(pen, view, { before, frame, progress }, { snake, gaze, shape: { segments, spine } }) {
  view.eachCopy(spine, 2, (dx, dy) => {
    pen.save();
    pen.translate(dx, dy);
    if (snake.ghost_until) drawHaze(pen, segments, gaze, seatColor(frame, snake.color));
    view.standAt(pen, ...segments[0]);
    drawHeld(pen, { before: snakeOf(before, snake.id), frame, progress }, snake);
    pen.restore();
  });
}

/**
 * The time that something has left, for which the scene is that far on the way to its frame.
 * @param {Frame} frame
 * @param {number} until a tick
 * @param {number} progress
 */
export function millisLeft({ tick, tick_ms }, until, progress = 1) {
  return Math.max(0, until - tick + 1 - progress) * tick_ms;
}

/**
 * From 0 to 1, how far something that is about to end shows its other look.
 * @param {number} left milliseconds
 */
function flicker(left) {
  if (left > WARNING_MS) return 0;
  return reducesMotion() ? 0.5 : 0.5 - 0.5 * Math.cos((2 * Math.PI * (WARNING_MS - left)) / FLICKER_MS);
}

/**
 * An arc around the origin that runs down with the time left.
 * @param {Pen} pen
 * @param {number} radius
 * @param {number} left milliseconds
 * @param {string} color
 */
function drawDial(pen, radius, left, color) {
  pen.strokeStyle = color;
  pen.lineWidth = 0.09;
  pen.beginPath();
  pen.arc(0, 0, radius, -Math.PI / 2, -Math.PI / 2 + 2 * Math.PI * Math.min(left / DIAL_MS, 1));
  pen.stroke();
}

/**
 * How solid a snake looks. A ghost flickers back as its time runs out.
 * @param {Frame} frame
 * @param {Snake} snake
 * @param {number} progress
 */
export function solidity(frame, { ghost_until }, progress) {
  return ghost_until ? 0.28 + 0.55 * flicker(millisLeft(frame, ghost_until, progress)) : 1;
}

/**
 * A shield is a bubble around the head, which bursts when it breaks. A ghost has a dial.
 * @param {Pen} pen its origin is at the head, and up is as the viewer sees it
 * @param {{before?: Snake, frame: Frame, progress: number}} moment before is the snake a frame earlier
 * @param {Snake} snake
 */
function drawHeld(pen, { before, frame, progress }, { shield, ghost_until }) {
  const { shield: guard, ghost } = palette.foods;
  if (ghost_until) drawDial(pen, 0.68, millisLeft(frame, ghost_until, progress), ghost.color);
  if (shield) {
    disc(pen, 0, 0, 0.92, `${guard.color}2e`);
    ring(pen, 0, 0, 0.92, guard.color, 0.13);
  } else if (before?.alive && before.shield && !reducesMotion()) {
    pen.setLineDash([0.3, 0.45]);
    ring(pen, 0, 0, 0.92 + 1.2 * progress, guard.color, 0.2 * (1 - progress) + 0.01);
    pen.setLineDash([]);
  }
}

/**
 * A pale head and dots along the body keep a ghost's heading and colour in sight.
 * @param {Pen} pen
 * @param {Cell[]} segments
 * @param {Dir} gaze
 * @param {string} color
 */
function drawHaze(pen, [head, ...body], gaze, color) {
  for (const [x, y] of body) disc(pen, x, y, 0.14, color);
  disc(pen, ...head, 0.47, `${palette.foods.ghost.color}90`);
  ring(pen, ...head, 0.43, color, 0.1);
  drawEyes(pen, head, gaze, 1);
}

/**
 * A bonus on a piece of the default ground, for a legend.
 * @param {keyof typeof palette.foods} kind
 */
export function bonusIcon(kind) {
  const PIXELS = 128;
  const canvas = Object.assign(document.createElement("canvas"), { width: PIXELS, height: PIXELS, ariaHidden: "true" });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const { shape, color } = palette.foods[kind];
  pen.translate(PIXELS / 2, PIXELS / 2);
  pen.scale(PIXELS / 1.44, PIXELS / 1.44);
  disc(pen, 0, 0, 0.72, palette.looks.default.ground);
  drawBonus(pen, shape, color);
  return canvas;
}
