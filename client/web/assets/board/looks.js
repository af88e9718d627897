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
 * @typedef {{color: string, band?: string}} SeatLook Every other segment has the band's colour, if there is one.
 *
 * @typedef {{shape: string, color: string}} FoodLook
 *
 * @typedef {[x: number, y: number, moves: string]} Trail A tail's cell, then U, R, D or L for each move to the head.
 *
 * @typedef {object} Preview The little board that stands for a mode in the menus.
 * @property {Trail[]} snakes
 * @property {Food[]} [food]
 * @property {Cell[]} [traps]
 * @property {Cell[]} [walls]
 * @property {Trail} [hazards]
 * @property {boolean} [wrap]
 */

/** More snakes than this are a crowd, in which a colour alone is not enough to find one. */
const FEW_SNAKES = 8;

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

/** @type {typeof import("./bonuses.js") | undefined} Until it has come, bonuses look like ordinary food. */
export let bonusArt;

/** @param {typeof import("./bonuses.js")} art */
export function setBonusArt(art) {
  bonusArt = art;
}

/**
 * A mode without a look of its own has the default one.
 * @param {string} mode
 */
export function lookOf(mode) {
  return /** @type {Look} */ (looks.get(mode) ?? looks.get("default"));
}

/**
 * In an arena the seats' looks repeat.
 * @param {Frame} frame
 * @param {number} seat a snake's colour number
 * @returns {SeatLook}
 */
export function seatLook({ mode, snakes }, seat) {
  const color = snakes.length === 1 && lookOf(mode).soloColor;
  return color ? { color } : palette.seats[seat % palette.seats.length];
}

/**
 * @param {Frame} frame
 * @param {number} seat
 */
export function seatColor(frame, seat) {
  return seatLook(frame, seat).color;
}

/**
 * Gives an element a seat's look, as the CSS variables --seat and --band.
 * @template {HTMLElement} Painted
 * @param {Painted} element
 * @param {Frame} frame
 * @param {number} seat
 */
export function paintSeat(element, frame, seat) {
  const { color, band = color } = seatLook(frame, seat);
  element.style.setProperty("--seat", color);
  element.style.setProperty("--band", band);
  return element;
}

/** @param {Frame} frame */
export function isCrowded({ snakes }) {
  return snakes.length > FEW_SNAKES;
}

/**
 * Whether its colour is not enough to find a snake.
 * @param {Frame} frame
 * @param {Snake} snake
 */
export function blendsIn(frame, { id, color }) {
  const own = seatColor(frame, color);
  return isCrowded(frame) || frame.snakes.some((other) => other.id !== id && seatColor(frame, other.color) === own);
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
