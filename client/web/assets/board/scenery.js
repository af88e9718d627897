// Draws all that is not a snake: ground, border, walls, hazards, traps and food.

/** @import { Cell, Food, Frame } from "../protocol/frame.js" */
/** @import { Look } from "./looks.js" */
/** @import { Pen } from "./shapes.js" */
/** @import { View } from "./view.js" */
import { bonusArt, foodLook, palette } from "./looks.js";
import { block, disc, line, ring, star } from "./shapes.js";

/**
 * A tile of two by two cells, which fills any ground in one call.
 * @param {Pen} pen
 * @param {Look} look
 * @param {number} cell device pixels
 */
export function groundPattern(pen, look, cell) {
  const tile = Object.assign(document.createElement("canvas"), { width: 2 * cell, height: 2 * cell });
  const ink = /** @type {Pen} */ (tile.getContext("2d"));
  ink.scale(cell, cell);
  ink.fillStyle = look.ground;
  ink.fillRect(0, 0, 2, 2);
  ink.fillStyle = look.patternColor;
  const hair = Math.ceil(cell / 32) / cell;
  for (const x of [0, 1]) {
    for (const y of [0, 1]) {
      if (look.pattern === "checks" && x === y) ink.fillRect(x, y, 1, 1);
      if (look.pattern === "dots")
        disc(ink, x + 0.5, y + 0.5, Math.max(0.06, devicePixelRatio / cell), look.patternColor);
      if (look.pattern === "tiles") block(ink, x + 0.5, y + 0.5, 0.86, look.patternColor);
      if (look.pattern === "lines") {
        ink.fillRect(x, y, 1, hair);
        ink.fillRect(x, y, hair, 1);
      }
    }
  }
  const pattern = /** @type {CanvasPattern} */ (pen.createPattern(tile, "repeat"));
  pattern.setTransform(new DOMMatrix().scale(1 / cell));
  return pattern;
}

/**
 * A solid border kills; a dashed one wraps.
 * @param {Pen} pen
 * @param {Look} look
 * @param {Frame} frame
 */
export function drawBorder(pen, look, { width, height, wrap }) {
  const margin = look.border === "boxes" ? 1 : 0.22;
  pen.fillStyle = look.ground;
  pen.strokeStyle = look.borderColor;
  pen.beginPath();
  pen.roundRect(-margin, -margin, width + 2 * margin, height + 2 * margin, 0.4);
  pen.fill();
  if (look.border === "line") {
    pen.lineWidth = 0.18;
    pen.setLineDash(wrap ? [0.5, 0.5] : []);
    pen.stroke();
    pen.setLineDash([]);
    return;
  }
  pen.lineWidth = 0.13;
  pen.beginPath();
  for (let x = -1; x <= width; x++) for (const y of [-1, height]) pen.rect(x + 0.2, y + 0.2, 0.6, 0.6);
  for (let y = 0; y < height; y++) for (const x of [-1, width]) pen.rect(x + 0.2, y + 0.2, 0.6, 0.6);
  pen.stroke();
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {Look} look
 * @param {Frame} frame
 */
export function drawObstacles(pen, view, look, frame) {
  /**
   * @param {Cell[]} cells
   * @param {(x: number, y: number) => void} draw
   */
  const each = (cells, draw) => {
    for (const cell of cells) view.eachCopy([cell], 1, (dx, dy) => draw(cell[0] + dx, cell[1] + dy));
  };
  pen.fillStyle = `${palette.board.hazard}40`;
  each(frame.hazards, (x, y) => pen.fillRect(x, y, 1, 1));
  // Stripes tell a hazard from the ground without its colour.
  pen.strokeStyle = `${palette.board.hazard}60`;
  pen.lineWidth = 0.08;
  pen.beginPath();
  each(frame.hazards, (x, y) => {
    pen.moveTo(x, y + 1);
    pen.lineTo(x + 1, y);
  });
  pen.stroke();
  each(frame.walls, (x, y) => block(pen, x + 0.5, y + 0.5, 0.96, look.borderColor));
  each(frame.traps, (x, y) => {
    star(pen, x + 0.5, y + 0.5, 0.54, palette.board.spikes, 8);
    disc(pen, x + 0.5, y + 0.5, 0.27, palette.board.trap);
  });
}

/**
 * @param {Pen} pen
 * @param {View} view
 * @param {Look} look
 * @param {Food} food
 * @param {number} scale below 1 while it appears or is being eaten
 * @param {number} [left] milliseconds until it fades, if it does
 */
export function drawFood(pen, view, look, food, scale, left) {
  /** @type {Cell} */
  const center = [food.x + food.size / 2, food.y + food.size / 2];
  const { shape, color } = foodLook(look, food);
  view.eachCopy([center], food.size, (dx, dy) => {
    pen.save();
    view.standAt(pen, center[0] + dx, center[1] + dy);
    pen.scale(scale * food.size, scale * food.size);
    if (!bonusArt?.drawBonus(pen, shape, color, left)) (FOODS[shape] ?? FOODS.apple)(pen, color);
    pen.restore();
  });
}

/** @type {Readonly<Record<string, (pen: Pen, color: string) => void>>} */
const FOODS = {
  apple(pen, color) {
    disc(pen, 0, 0.04, 0.56, `${color}22`);
    disc(pen, 0, 0.05, 0.39, color);
    disc(pen, -0.12, -0.06, 0.08, "#ffffffa0");
    const leaf = /** @type {Cell[]} */ ([
      [0.04, -0.3],
      [0.17, -0.4],
    ]);
    line(pen, leaf, palette.board.leaf, 0.15);
  },
  target(pen, color) {
    ring(pen, 0, 0, 0.36, "#ffffff", 0.1);
    disc(pen, 0, 0, 0.18, color);
  },
  square(pen, color) {
    block(pen, 0, 0, 1.08, "#00000070");
    block(pen, 0, 0, 0.94, color);
  },
  spark(pen, color) {
    pen.globalAlpha = 0.18;
    disc(pen, 0, 0, 0.48, color);
    pen.globalAlpha = 1;
    star(pen, 0, 0, 0.46, color, 4);
  },
};
