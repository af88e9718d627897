// Boards that no server sent: the title, and the previews of modes and maps.

/** @import { MapInfo } from "../net/api.js" */
/** @import { Cell, Dir, Frame, Snake } from "../protocol/frame.js" */
/** @import { Trail } from "./looks.js" */
import { reducesMotion } from "../device.js";
import { VECTORS } from "../protocol/frame.js";
import { Board } from "./board.js";
import { lookOf } from "./looks.js";

/** @type {Readonly<Record<string, Dir>>} */
const MOVES = { U: "up", R: "right", D: "down", L: "left" };

/** @type {Trail[]} S, N, A, K and E. */
const LETTERS = [
  [1, 5, "RRRUULLLUURRR"],
  [6, 5, "UUUURRDDDDRRUUUU"],
  [12, 5, "UUUURRRDDLLLRRRDD"],
  [17, 1, "DDDDUURRURUDLDDRD"],
  [25, 5, "LLLUURRLLUURRR"],
];
const LETTER_TICK_MS = 60;

/**
 * Five snakes that crawl into the shape of the game's name.
 * @param {string} label
 * @param {AbortSignal} signal
 */
export function titlePicture(label, signal) {
  const lastTick = Math.max(...LETTERS.map(([, , moves]) => moves.length));
  const start = reducesMotion() ? -Infinity : performance.now();
  /** @param {number} tick */
  const frameAt = (tick) => {
    const snakes = LETTERS.map(([x, y, moves], i) => snakeAlong([x, y, moves.slice(0, tick)], i));
    return picture({ width: 29, height: 7, snakes, food: [{ x: 27, y: 1, size: 1 }] });
  };
  /** @param {number} now */
  const sceneAt = (now) => {
    const time = Math.min((now - start) / LETTER_TICK_MS, lastTick);
    const tick = Math.floor(time);
    return { before: frameAt(tick), frame: frameAt(tick + 1), progress: time - tick, whole: true };
  };
  const board = new Board(label, sceneAt, signal);
  board.wake((lastTick + 2) * LETTER_TICK_MS);
  return board.canvas;
}

/**
 * @param {string} mode
 * @param {AbortSignal} signal
 */
export function modePicture(mode, signal) {
  const { snakes, hazards, ...things } = lookOf(mode).preview;
  const frame = picture({ mode, width: 9, height: 5, snakes: snakes.map(snakeAlong), ...things });
  if (hazards) frame.hazards = snakeAlong(hazards, 0).body;
  return stillPicture(frame, signal);
}

/**
 * @param {Omit<MapInfo, "name">} map
 * @param {AbortSignal} signal
 */
export function mapPicture({ width, height, walls }, signal) {
  return stillPicture(picture({ width, height, walls }), signal);
}

/**
 * @param {Frame} frame
 * @param {AbortSignal} signal
 */
export function stillPicture(frame, signal) {
  return new Board("", () => ({ before: frame, frame, progress: 1, whole: true }), signal).canvas;
}

/**
 * @param {Trail} trail
 * @param {number} seat
 * @returns {Snake}
 */
function snakeAlong([x, y, moves], seat) {
  /** @type {Cell[]} */
  const body = [[x, y]];
  for (const move of moves) {
    const [dx, dy] = VECTORS[MOVES[move]];
    body.unshift([body[0][0] + dx, body[0][1] + dy]);
  }
  const dir = MOVES[moves.at(-1) ?? "U"];
  return { id: seat + 1, name: "", color: seat, alive: true, score: 0, health: 100, dir, body };
}

/**
 * @param {Partial<Frame> & {width: number, height: number}} parts
 * @returns {Frame}
 */
export function picture(parts) {
  const status = { tick: 0, round: 0, mode: "", speed: "", wrap: false, tick_ms: 0, replay: "", max_players: 0 };
  return {
    ...status,
    phase: "playing",
    snakes: [],
    food: [],
    traps: [],
    hazards: [],
    walls: [],
    winners: [],
    ...parts,
  };
}
