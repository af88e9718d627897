// Draws what helps a player find things: name tags, the small map, and a pointer to food out of view.

/** @import { Cell, Frame } from "../protocol/frame.js" */
/** @import { Look } from "./looks.js" */
/** @import { Pen } from "./shapes.js" */
/** @import { View } from "./view.js" */
import { clamp } from "../net/clock.js";
import { offset } from "../protocol/frame.js";
import { palette, seatColor } from "./looks.js";
import { disc, ring } from "./shapes.js";

/**
 * The pen's units are CSS pixels here, since text must not grow with the cells.
 * @param {Pen} pen
 * @param {View} view
 * @param {Cell[]} segments
 * @param {string} text
 * @param {string} color
 * @param {boolean} bold
 */
export function drawTag(pen, view, [head, neck = head], text, color, bold) {
  const cell = view.cell / devicePixelRatio;
  // A tag goes beside a snake that runs up or down the screen, so as to hide neither its body nor its way.
  const upright = Math.abs(head[1] - neck[1]) > Math.abs(head[0] - neck[0]) !== view.turned;
  pen.font = `${bold ? "700 13px" : "600 11px"} system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  view.eachCopy([head], 0, (dx, dy) => {
    const half = pen.measureText(text).width / 2 + 8;
    const seen = view.transform.transformPoint({ x: head[0] + dx, y: head[1] + dy });
    const [headX, headY] = [seen.x / devicePixelRatio, seen.y / devicePixelRatio];
    const [width, gap] = [pen.canvas.width / devicePixelRatio, cell * 0.6 + 3];
    const aside = headX + gap + 2 * half < width ? gap + half : -gap - half;
    const above = headY - gap < 20 ? gap + 10 : -gap - 10;
    const [x, y] = upright ? [headX + aside, headY] : [clamp(headX, half, width - half), headY + above];
    pen.fillStyle = bold ? color : "#0a0e18c8";
    pen.beginPath();
    pen.roundRect(x - half, y - 10, 2 * half, 20, 10);
    pen.fill();
    pen.fillStyle = bold ? "#10141f" : color;
    pen.fillText(text, x, y + 1);
  });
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
