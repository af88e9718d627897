// Draws a snake part of the way from one tick to the next.

/** @import { Cell, Dir, Grid } from "../protocol/frame.js" */
/** @import { Look, SeatLook } from "./looks.js" */
/** @import { Pen } from "./shapes.js" */
import { offset, VECTORS } from "../protocol/frame.js";
import { palette, scatteredColor } from "./looks.js";
import { block, disc, line, star } from "./shapes.js";

/**
 * @typedef {object} Motion
 * @property {Cell[]} from the body one tick earlier
 * @property {Cell[]} to
 * @property {number} progress 0 to 1
 * @property {Dir} gaze
 * @property {number} [tick] the one at which a led snake has that body
 *
 * @typedef {object} Shape Centres of cells, head first. They run on past an edge instead of wrapping.
 * @property {Cell[]} segments where each segment is now
 * @property {Cell[]} spine the line through the body's corners
 *
 * @typedef {SeatLook & {seed: number, alone: boolean}} Paint
 */

const TUBE_RADIUS = 0.38;
const TAPER_STEP = 1 / 12;
const TAPER_STEPS = 22;

/**
 * @param {Grid} grid
 * @param {Motion} motion
 * @returns {Shape}
 */
export function shapeOf(grid, { from, to, progress }) {
  const jump = from.length > 0 ? offset(grid, from[0], to[0]) : [0, 0];
  const slides = Math.abs(jump[0]) + Math.abs(jump[1]) === 1;
  /** @type {Cell[]} */
  const cells = [[to[0][0] + 0.5, to[0][1] + 0.5]];
  for (let i = 1; i < to.length; i++) {
    const [dx, dy] = offset(grid, to[i - 1], to[i]);
    cells.push([cells[i - 1][0] + dx, cells[i - 1][1] + dy]);
  }
  const segments = cells.map(([x, y], i) => {
    const [dx, dy] = slides ? offset(grid, to[i], from[Math.min(i, from.length - 1)]) : [0, 0];
    return /** @type {Cell} */ ([x + dx * (1 - progress), y + dy * (1 - progress)]);
  });
  return { segments, spine: [segments[0], ...cells.slice(1), segments[segments.length - 1]] };
}

/**
 * @param {Pen} pen
 * @param {Look} look
 * @param {Shape} shape
 * @param {Dir} gaze
 * @param {Paint} paint
 */
export function drawSnake(pen, look, shape, gaze, paint) {
  BODIES[look.snake](pen, shape, paint);
  drawEyes(pen, shape.segments[0], gaze, look.snake === "stars" ? 0.7 : 1);
}

/**
 * Tail first, so that the head lies on top.
 * @param {Shape} shape
 * @param {(x: number, y: number, index: number) => void} draw
 */
function eachSegment({ segments }, draw) {
  for (let i = segments.length - 1; i >= 0; i--) draw(segments[i][0], segments[i][1], i);
}

/** @type {Readonly<Record<Look["snake"], (pen: Pen, shape: Shape, paint: Paint) => void>>} */
const BODIES = {
  tube(pen, shape, { color, band }) {
    drawTapered(pen, shape.spine, color);
    eachSegment(shape, (x, y, i) => {
      if (i === 0) disc(pen, x, y, 0.47, color);
      else if (band && i % 2) disc(pen, x, y, i < shape.segments.length - 2 ? TUBE_RADIUS : 0.24, band);
      else if (!band && i < shape.segments.length - 1) disc(pen, x, y, i % 2 ? 0.16 : 0.1, "#00000026");
    });
  },
  beam(pen, { spine }, { color, band }) {
    const alpha = pen.globalAlpha;
    pen.globalAlpha = alpha * 0.2;
    line(pen, spine, color, 0.96);
    pen.globalAlpha = alpha;
    line(pen, spine, color, 0.44);
    line(pen, spine, "#ffffffb0", 0.12);
    // Counted from the tail, which stays where it is, so that a trail's bands don't flicker.
    if (band) for (let i = spine.length - 2; i > 0; i -= 2) disc(pen, spine[i][0], spine[i][1], 0.32, band);
    disc(pen, spine[0][0], spine[0][1], 0.45, color);
  },
  beads(pen, shape, { color, band = color }) {
    eachSegment(shape, (x, y, i) => {
      const radius = i === 0 ? 0.66 : 0.56;
      disc(pen, x, y, radius, "#0b3d2a");
      disc(pen, x, y, radius - 0.08, i % 2 ? band : color);
      if (i > 0) disc(pen, x - 0.14, y - 0.16, 0.13, "#ffffff70");
    });
  },
  blocks(pen, shape, { color, band = color, seed, alone }) {
    eachSegment(shape, (x, y, i) => {
      // In company, a rim in the seat's colour says whose the segment is.
      if (!alone) block(pen, x, y, 0.96, i % 2 ? band : color);
      if (alone || i > 0) block(pen, x, y, alone ? 0.92 : 0.56, scatteredColor(seed + i));
    });
  },
  stars(pen, shape, { color, band = color }) {
    eachSegment(shape, (x, y, i) => star(pen, x, y + 0.03, i === 0 ? 0.72 : 0.54, i % 2 ? band : color));
  },
};

/**
 * A tube that narrows towards its tail, where it is a row of ever smaller discs.
 * @param {Pen} pen
 * @param {Cell[]} spine
 * @param {string} color
 */
function drawTapered(pen, spine, color) {
  const trunk = [...spine];
  pen.fillStyle = color;
  pen.beginPath();
  for (let i = 0; i < TAPER_STEPS && trunk.length > 1; ) {
    const [[toX, toY], [x, y]] = trunk.slice(-2);
    const share = TAPER_STEP / Math.hypot(toX - x, toY - y);
    trunk.pop();
    if (share > 1) continue;
    const radius = TUBE_RADIUS * (1 - 0.5 * (1 - i++ / TAPER_STEPS) ** 2);
    pen.moveTo(x + radius, y);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    trunk.push([x + (toX - x) * share, y + (toY - y) * share]);
  }
  pen.fill();
  line(pen, trunk, color, 2 * TUBE_RADIUS);
}

/**
 * @param {Pen} pen
 * @param {Cell} head
 * @param {Dir} gaze
 * @param {number} size
 */
export function drawEyes(pen, [x, y], gaze, size) {
  const [dx, dy] = VECTORS[gaze].map((unit) => unit * size);
  for (const side of [-0.21, 0.21]) {
    const eyeX = x + dx * 0.12 + dy * side;
    const eyeY = y + dy * 0.12 + dx * side;
    disc(pen, eyeX, eyeY, 0.17 * size, palette.board.eye);
    disc(pen, eyeX + dx * 0.06, eyeY + dy * 0.06, 0.1 * size, palette.board.pupil);
  }
}
