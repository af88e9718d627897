// Draws what helps a player find things: the small map, a beacon on their snake, a pointer to food out of view,
// and an arrow for a move to come.

/** @import { Cell, Dir, Frame } from "../protocol/frame.js" */
/** @import { Look } from "./looks.js" */
/** @import { Pen } from "./shapes.js" */
/** @import { View } from "./view.js" */
import { reducesMotion } from "../device.js";
import { offset, VECTORS } from "../protocol/frame.js";
import { palette, seatColor } from "./looks.js";
import { disc, ring } from "./shapes.js";

const BEACON_MS = 900;
const BEACON_CELLS = 6;

/**
 * Rings that close in on a head, and draw the eye to it across a crowded board. The pen's units are cells.
 * @param {Pen} pen
 * @param {View} view
 * @param {Cell} head
 * @param {number} now
 */
export function drawBeacon(pen, view, head, now) {
  const time = reducesMotion() ? 0.25 : now / BEACON_MS;
  view.eachCopy([head], BEACON_CELLS, (dx, dy) => {
    for (const age of [time % 1, (time + 0.5) % 1]) {
      const radius = 1 + (BEACON_CELLS - 1) * (1 - age) ** 2;
      ring(pen, head[0] + dx, head[1] + dy, radius, `rgb(255 255 255 / ${0.9 * age})`, 0.22);
    }
  });
}

/**
 * An arrow from a head over the edge of its cell. It stays short, so as to show at the board's edge too. The pen's
 * units are cells.
 * @param {Pen} pen
 * @param {Cell | undefined} head
 * @param {Dir} dir
 */
export function drawIntent(pen, head, dir) {
  if (!head) return;
  const [dx, dy] = VECTORS[dir];
  const arrow = new Path2D("M.85 0L.5 .27V.1H.25V-.1H.5V-.27Z");
  pen.save();
  pen.transform(dx, dy, -dy, dx, head[0] + 0.5, head[1] + 0.5);
  Object.assign(pen, { fillStyle: "#ffffff", strokeStyle: "#10141f", lineWidth: 0.08 });
  pen.stroke(arrow);
  pen.fill(arrow);
  pen.restore();
}

/**
 * The pen's units are CSS pixels.
 * @param {Pen} pen
 * @param {View} view
 * @param {Look} look
 * @param {Frame} frame
 * @param {number} you
 */
export function drawSmallMap(pen, view, look, frame, you) {
  const [width, height] = [pen.canvas.width / devicePixelRatio, pen.canvas.height / devicePixelRatio];
  const scale = Math.min(170, width / 3.5, height / 2.5) / Math.max(frame.width, frame.height);
  pen.save();
  if (view.turned) pen.transform(0, 1, -1, 0, width - 12, height - frame.width * scale - 12);
  else pen.translate(width - frame.width * scale - 12, height - frame.height * scale - 12);
  pen.scale(scale, scale);
  pen.fillStyle = "#060912d8";
  pen.strokeStyle = "#ffffff40";
  pen.lineWidth = 1 / scale;
  pen.beginPath();
  pen.roundRect(0, 0, frame.width, frame.height, 6 / scale);
  pen.fill();
  pen.stroke();
  pen.clip();

  const dot = Math.max(1, 1.2 / scale);
  /** @type {(cells: Cell[], color: string) => void} */
  const plot = (cells, color) => {
    pen.fillStyle = color;
    for (const [x, y] of cells) pen.fillRect(x, y, dot, dot);
  };
  plot(frame.walls, look.borderColor);
  for (const snake of frame.snakes) plot(snake.body, seatColor(frame, snake.color));
  for (const dx of view.endless ? [-frame.width, 0, frame.width] : [0]) {
    for (const dy of view.endless ? [-frame.height, 0, frame.height] : [0]) {
      pen.strokeRect(view.left + dx, view.top + dy, view.right - view.left, view.bottom - view.top);
    }
  }
  const head = frame.snakes.find((snake) => snake.id === you)?.body[0];
  if (head) {
    disc(pen, head[0] + 0.5, head[1] + 0.5, 2 / scale, "#ffffff");
    ring(pen, head[0] + 0.5, head[1] + 0.5, 5 / scale, "#ffffff", 1 / scale);
  }
  pen.restore();
}

/**
 * Points to the nearest food when none is in view. The pen's units are cells.
 * @param {Pen} pen
 * @param {View} view
 * @param {Frame} frame
 */
export function drawFoodPointer(pen, view, frame) {
  const [halfWidth, halfHeight] = [(view.right - view.left) / 2, (view.bottom - view.top) / 2];
  /** @type {Cell} */
  const center = [view.left + halfWidth, view.top + halfHeight];
  let nearest = { dx: 0, dy: 0, views: Infinity };
  for (const food of frame.food) {
    const [dx, dy] = offset(frame, center, [food.x + 0.5, food.y + 0.5]);
    const views = Math.max(Math.abs(dx) / (halfWidth - 1), Math.abs(dy) / (halfHeight - 1));
    if (views < nearest.views) nearest = { dx, dy, views };
  }
  if (nearest.views <= 1 || nearest.views === Infinity) return;
  pen.save();
  pen.translate(center[0] + nearest.dx / nearest.views, center[1] + nearest.dy / nearest.views);
  pen.rotate(Math.atan2(nearest.dy, nearest.dx));
  pen.fillStyle = palette.board.assortedFood[0];
  pen.fill(new Path2D("M.7 0L-.6 .6L-.3 0L-.6 -.6Z"));
  pen.restore();
}
