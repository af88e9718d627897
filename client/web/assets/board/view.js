// Decides which part of the board a canvas shows, and how large.

/** @import { Cell, Frame, Grid } from "../protocol/frame.js" */
import { offset } from "../protocol/frame.js";

/** Cells left around a whole board for its border and for crashes into it. */
const MARGIN = 1;
/** Below this many CSS pixels a cell is too small to play on. */
const SMALLEST_CELL = 5;
/** A following view shows about this many cells, whatever its shape. */
export const FOLLOWED_CELLS = 1100;
const CAMERA_LAG_MS = 140;

/** The visible rectangle, in cells. Where a following view wraps, it reaches past the board's edges. */
export class View {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** Device pixels in a cell: a whole number, so that edges are sharp. */
  cell = 1;
  following = false;
  /** @type {Grid} */
  #grid = { width: 1, height: 1, wrap: false };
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
  aim({ width, height }, frame, target, cells, now) {
    const fitting = Math.min(width / (frame.width + 2 * MARGIN), height / (frame.height + 2 * MARGIN));
    const tooSmall = target && fitting < SMALLEST_CELL * devicePixelRatio;
    const wanted = cells || (tooSmall ? FOLLOWED_CELLS : Infinity);
    const close = Math.sqrt((width * height) / wanted);
    this.#grid = frame;
    this.following = close > fitting;
    this.cell = Math.max(1, Math.floor(Math.max(close, fitting)));

    const [x, y] = this.following ? this.#glide(target, now) : [frame.width / 2, frame.height / 2];
    this.left = this.#edge(x, width, frame.width);
    this.top = this.#edge(y, height, frame.height);
    this.right = this.left + width / this.cell;
    this.bottom = this.top + height / this.cell;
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
    const share = 1 - Math.exp((this.#movedAt - now) / CAMERA_LAG_MS);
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
      const last = side + MARGIN - span;
      edge = last < -MARGIN ? (side - span) / 2 : Math.min(Math.max(edge, -MARGIN), last);
    }
    return Math.round(edge * this.cell) / this.cell;
  }
}
