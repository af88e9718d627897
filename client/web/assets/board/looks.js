// What each mode looks like. The server says what is there; how it is drawn is in the palette.

/** @import { Cell, Food, Frame, Snake } from "../protocol/frame.js" */
import { fetchData } from "../data.js";

/**
 * @typedef {object} Look
 * @property {string} ground
 * @property {"checks" | "lines" | "dots" | "tiles"} pattern
 * @property {string} patternColor
 * @property {"line" | "boxes"} border
 * @property {string} borderColor
 * @property {"tube" | "beam" | "beads" | "blocks" | "stars"} snake
 * @property {"apple" | "target" | "square" | "spark"} food
 * @property {string} [soloColor] takes the seat's place for a snake that is alone
 * @property {boolean} [follow] the view follows a snake even where the board would fit
 * @property {Preview} preview
 *
 * @typedef {{shape: Look["food"], color: string}} FoodLook
 *
 * @typedef {[x: number, y: number, moves: string]} Trail A tail's cell, then U, R, D or L for each move to the head.
 *
 * @typedef {object} Preview The little board that stands for a mode in the menus.
 * @property {Trail[]} snakes
 * @property {Food[]} [food]
 * @property {Cell[]} [traps]
 * @property {Trail} [hazards]
 * @property {boolean} [wrap]
 */

/** @type {typeof import("../../../internal/palette/palette.json")} */
export let palette;
/** @type {Map<string, Look>} */
const looks = new Map();

/** Must finish before anything is drawn. */
export async function loadPalette() {
  palette = await fetchData("palette.json");
  for (const [mode, own] of Object.entries(palette.looks))
    looks.set(mode, /** @type {Look} */ ({ ...palette.looks.default, ...own }));
}

/**
 * A mode without a look of its own has the default one.
 * @param {string} mode
 */
export function lookOf(mode) {
  return /** @type {Look} */ (looks.get(mode) ?? looks.get("default"));
}

/**
 * In a crowd the seats' colours repeat.
 * @param {Frame} frame
 * @param {number} seat a snake's colour number
 */
export function seatColor({ mode, snakes }, seat) {
  return (snakes.length === 1 && lookOf(mode).soloColor) || palette.seats[seat % palette.seats.length].color;
}

/**
 * @param {Frame} frame
 * @param {Snake} snake
 */
export function sharesColor(frame, { id, color }) {
  return frame.snakes.some((other) => other.id !== id && seatColor(frame, other.color) === seatColor(frame, color));
}

/**
 * A kind of food that the palette doesn't know looks like ordinary food.
 * @param {Look} look
 * @param {Food} food
 * @returns {FoodLook}
 */
export function foodLook({ food: shape }, { x, y, kind = "" }) {
  const kinds = /** @type {Record<string, FoodLook>} */ (palette.foods);
  if (Object.hasOwn(kinds, kind)) return kinds[kind];
  const colors = shape === "square" || shape === "spark" ? palette.board.assortedFood : [palette.board.food];
  return { shape, color: colors[(x + 4 * y) % colors.length] };
}

/**
 * A colour that looks random, but is the same in every frame and for every viewer.
 * @param {number} seed
 */
export function scatteredColor(seed) {
  const mixed = Math.imul(seed ^ 0x5bd1e995, 0x9e3779b1);
  const hue = (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 8) % 360;
  return `hsl(${hue} 85% 64%)`;
}
