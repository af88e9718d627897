// Decides which part of the board a canvas shows, and how large.

/** @import { Cell, Dir, Frame, Grid } from "../protocol/frame.js" */
/** @import { Pen } from "./shapes.js" */
import { isSmall, isUpright, reducesMotion } from "../device.js";
import { CLOCKWISE, offset } from "../protocol/frame.js";
import { lookOf } from "./looks.js";

/** Cells left around a whole board for each kind of border, and for crashes into it. */
const MARGINS = { line: 0.5, boxes: 1 };
/** Below this many CSS pixels a cell is too small to play on. A phone's pixels are the smaller. */
const SMALLEST_CELL = { phone: 10, desk: 6 };
/** A view that follows by choice shows about this many cells, whatever its shape. */
export const FOLLOWED_CELLS = 1100;
/** One that follows because the board doesn't fit shows more. */
const CROPPED_CELLS = 2400;
const CAMERA_LAG_MS = 140;

/**
 * Whether a board is shown turned a quarter clockwise, as a wide one is on an upright phone. That depends on the
 * window and not on the canvas, so that nothing that appears during a round can turn the board under a player.
 * @param {Frame} frame
 */
export function isTurned({ mode, width, height }) {
  return isUpright() && width > 1.15 * height && !lookOf(mode).follow;
}

/**
 * The heading on the board that a player means by a direction on the screen.
 * @param {Frame} frame
 * @param {Dir} seen
 */
export function headingOnBoard(frame, seen) {
  return isTurned(frame) ? CLOCKWISE[(CLOCKWISE.indexOf(seen) + 3) % 4] : seen;
}

/** The visible rectangle, in cells. Where a following view wraps, it reaches past the board's edges. */
export class View {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** Device pixels in a cell: a whole number, so that edges are sharp. */
  cell = 1;
  following = false;
  turned = false;
  /** @type {Grid} */
  #grid = { width: 1, height: 1, wrap: false };
  #margin = 0;
  /** @type {Cell | undefined} */
  #center;
  #movedAt = 0;

  /**
   * @param {{width: number, height: number}} canvas
   * @param {Frame} frame
   * @param {Cell | undefined} target what a following view keeps in the middle
   * @param {number} cells how many cells to show around the target; 0 shows the whole board if it fits
   * @param {number} now
   */
  aim(canvas, frame, target, cells, now) {
    const [width, height] = this.turned ? [canvas.height, canvas.width] : [canvas.width, canvas.height];
    this.#grid = frame;
    this.#margin = MARGINS[lookOf(frame.mode).border];
    const fitting = Math.floor(
      Math.min(width / (frame.width + 2 * this.#margin), height / (frame.height + 2 * this.#margin)),
    );
    const smallest = target ? Math.ceil(SMALLEST_CELL[isSmall() ? "phone" : "desk"] * devicePixelRatio) : 1;
    const wanted = cells || (target && fitting < smallest ? CROPPED_CELLS : Infinity);
    this.cell = Math.max(smallest, fitting, Math.floor(Math.sqrt((width * height) / wanted)));
    this.following = this.cell > Math.max(fitting, 1);

    const [x, y] = this.following ? this.#glide(target, now) : [frame.width / 2, frame.height / 2];
    this.left = this.#edge(x, width, frame.width);
    this.top = this.#edge(y, height, frame.height);
    this.right = this.left + width / this.cell;
    this.bottom = this.top + height / this.cell;
  }

  /** From cells to the canvas's pixels. */
  get transform() {
    const { cell, left, top, bottom } = this;
    return new DOMMatrix(
      this.turned ? [0, cell, -cell, 0, bottom * cell, -left * cell] : [cell, 0, 0, cell, -left * cell, -top * cell],
    );
  }

  /**
   * Moves the pen's origin to a place on the board, with up as the viewer sees it.
   * @param {Pen} pen
   * @param {number} x
   * @param {number} y
   */
  standAt(pen, x, y) {
    pen.translate(x, y);
    if (this.turned) pen.rotate(-Math.PI / 2);
  }

  /** How much of the board is in view, from 0 to 1. */
  get share() {
    const { width, height } = this.#grid;
    return Math.min(1, (this.right - this.left) / width) * Math.min(1, (this.bottom - this.top) / height);
  }

  /** Whether the board repeats past its edges instead of ending at a border. */
  get endless() {
    return this.following && this.#grid.wrap;
  }

  /**
   * Calls draw with each shift by whole boards that brings some of the points into view.
   * @param {Cell[]} points
   * @param {number} reach how far the drawing extends past a point
   * @param {(dx: number, dy: number) => void} draw
   */
  eachCopy(points, reach, draw) {
    const { width, height, wrap } = this.#grid;
    let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const [x, y] of points) {
      minX = Math.min(minX, x - reach);
      minY = Math.min(minY, y - reach);
      maxX = Math.max(maxX, x + reach);
      maxY = Math.max(maxY, y + reach);
    }
    if (!wrap) {
      if (maxX >= this.left && minX <= this.right && maxY >= this.top && minY <= this.bottom) draw(0, 0);
      return;
    }
    const { left, top, right, bottom } = this.following ? this : { left: 0, top: 0, right: width, bottom: height };
    for (let dy = Math.ceil((top - maxY) / height) * height; minY + dy <= bottom; dy += height) {
      for (let dx = Math.ceil((left - maxX) / width) * width; minX + dx <= right; dx += width) draw(dx, dy);
    }
  }

  /**
   * @param {Cell | undefined} target
   * @param {number} now
   * @returns {Cell}
   */
  #glide(target, now) {
    const { width, height, wrap } = this.#grid;
    const from = this.#center ?? target ?? [width / 2, height / 2];
    const [dx, dy] = offset(this.#grid, from, target ?? from);
    const share = reducesMotion() ? 1 : 1 - Math.exp((this.#movedAt - now) / CAMERA_LAG_MS);
    const [x, y] = [from[0] + dx * share, from[1] + dy * share];
    this.#center = wrap ? [(x + width) % width, (y + height) % height] : [x, y];
    this.#movedAt = now;
    return this.#center;
  }

  /**
   * The first visible coordinate on one axis, on a whole pixel.
   * @param {number} center
   * @param {number} pixels
   * @param {number} side
   */
  #edge(center, pixels, side) {
    const span = pixels / this.cell;
    let edge = center - span / 2;
    if (!this.endless) {
      const last = side + this.#margin - span;
      edge = last < -this.#margin ? (side - span) / 2 : Math.min(Math.max(edge, -this.#margin), last);
    }
    return Math.round(edge * this.cell) / this.cell;
  }
}
