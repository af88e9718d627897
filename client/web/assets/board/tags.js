// Writes names beside heads, and keeps them off each other. The pen's units are CSS pixels, since text must not grow
// with the cells.

/** @import { Cell } from "../protocol/frame.js" */
/** @import { Pen } from "./shapes.js" */
/** @import { View } from "./view.js" */
import { clamp } from "../net/clock.js";

/**
 * @typedef {object} Tag
 * @property {Cell[]} segments
 * @property {string} text
 * @property {string} color
 * @property {boolean} own it is the viewer's, so it is larger and never left out
 * @property {boolean} bare it is only letters, as if they were written on the ground
 *
 * @typedef {{x: number, y: number, width: number, height: number}} Box Around x, y.
 * @typedef {Tag & Box & {font: string}} PlacedTag
 */

export const TAG_PIXELS = 11;
const OWN_SCALE = 1.2;

/**
 * Gives each tag the first free place around its head, and leaves out one that finds none.
 * @param {Pen} pen
 * @param {View} view
 * @param {Tag[]} tags those that come first choose first
 * @param {number} pixels the size of the letters
 * @returns {PlacedTag[]}
 */
export function placeTags(pen, view, tags, pixels) {
  /** @type {PlacedTag[]} */
  const placed = [];
  for (const tag of tags) {
    const size = Math.round(tag.own ? pixels * OWN_SCALE : pixels);
    const font = `${tag.own ? 700 : 600} ${size}px system-ui, sans-serif`;
    const [head, neck = head] = tag.segments;
    const upright = Math.abs(head[1] - neck[1]) > Math.abs(head[0] - neck[0]) !== view.turned;
    view.eachCopy([head], 0, (dx, dy) => {
      pen.font = font;
      const [width, height] = [pen.measureText(tag.text).width + 1.2 * size, 1.6 * size];
      const places = placesAround(pen, view, [head[0] + dx, head[1] + dy], upright, width, height);
      const free = places.find((box) => !placed.some((other) => overlap(box, other)));
      if (free || tag.own) placed.push({ ...tag, ...(free ?? places[0]), font });
    });
  }
  return placed;
}

/**
 * @param {Pen} pen
 * @param {PlacedTag} tag
 */
export function drawTag(pen, { x, y, width, height, text, font, color, own, bare }) {
  pen.save();
  if (bare) pen.globalAlpha = 0.85;
  else {
    pen.fillStyle = own ? color : "#0a0e18c8";
    pen.beginPath();
    pen.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
    pen.fill();
  }
  const ownColor = bare ? "#ffffff" : "#10141f";
  Object.assign(pen, { font, textAlign: "center", textBaseline: "middle", fillStyle: own ? ownColor : color });
  pen.fillText(text, x, y + 1);
  if (!own) {
    // The darker seats' colours are too faint for small letters.
    pen.fillStyle = "#ffffff70";
    pen.fillText(text, x, y + 1);
  }
  pen.restore();
}

/**
 * A tag goes beside a snake that runs up or down the screen, and otherwise over or under it, so as to hide neither its
 * body nor its way.
 * @param {Pen} pen
 * @param {View} view
 * @param {Cell} head
 * @param {boolean} upright
 * @param {number} width
 * @param {number} height
 * @returns {Box[]} the better first
 */
function placesAround({ canvas }, view, head, upright, width, height) {
  const seen = view.transform.transformPoint({ x: head[0], y: head[1] });
  const [x, y, right, bottom] = [seen.x, seen.y, canvas.width, canvas.height].map((n) => n / devicePixelRatio);
  const gap = (0.6 * view.cell) / devicePixelRatio + 2;
  const [aside, apart] = [gap + width / 2, gap + height / 2];
  const sides = x + aside + width / 2 < right ? [aside, -aside] : [-aside];
  const levels = y - apart - height / 2 > 0 ? [-apart, apart] : [apart];
  return (upright ? sides : levels).map((shift) => ({
    x: clamp(upright ? x + shift : x, width / 2, right - width / 2),
    y: clamp(upright ? y : y + shift, height / 2, bottom - height / 2),
    width,
    height,
  }));
}

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) => 2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;
