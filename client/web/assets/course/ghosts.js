// Earlier runs of a course: where they are at a tick, how a run stands against them, and how they look.
/** @import { Pen } from "../board/shapes.js" */
/** @import { Tag } from "../board/tags.js" */
/** @import { Cell, Grid } from "../protocol/frame.js" */
import { palette } from "../board/looks.js";
import { disc, line, ring, star } from "../board/shapes.js";
import { shapeOf } from "../board/snakes.js";
import { clamp } from "../net/clock.js";
import { t } from "../text/text.js";

/**
 * @typedef {object} Ghost
 * @property {string} role best, leader or ahead; later servers may add more
 * @property {string} name
 * @property {number} ticks
 * @property {Cell[]} start its body at tick 0
 * @property {string} moves a letter for each tick, which is - while it is out after a crash and s when it is back at its start
 * @property {number[]} meals the ticks on which it ate
 *
 * @typedef {{tick: number, foods: number, ateAt: number}} Progress ateAt is 0 if it is not known.
 */

/** @type {Readonly<Record<string, Cell | undefined>>} */
const STEPS = { u: [0, -1], r: [1, 0], d: [0, 1], l: [-1, 0] };

/** @type {Readonly<Record<string, {sign: string, draw: (pen: Pen, x: number, y: number, color: string) => void}>>} Marks tell ghosts apart without colour. */
const MARKS = {
  best: { sign: "○", draw: (pen, x, y, color) => ring(pen, x, y, 0.16, color, 0.06) },
  leader: { sign: "★", draw: (pen, x, y, color) => star(pen, x, y, 0.24, color) },
  ahead: { sign: "●", draw: (pen, x, y, color) => disc(pen, x, y, 0.11, color) },
};

/**
 * A port of Path.Body in protocol/daily.go.
 * @param {Ghost} ghost
 * @param {number} wanted a tick
 */
export function bodyAt({ start, moves, meals }, wanted) {
  const tick = clamp(wanted, 0, moves.length);
  if (moves[tick - 1] === "-") return [];
  const entered = moves.slice(0, tick).lastIndexOf("s") + 1;
  const coil = meals.filter((meal) => meal <= entered).map(() => start[start.length - 1]);
  const trail = [...start, ...coil].reverse();
  for (const move of moves.slice(entered, tick)) {
    const [[x, y], [dx, dy]] = [trail[trail.length - 1], STEPS[move] ?? [0, 0]];
    trail.push([x + dx, y + dy]);
  }
  const body = trail.reverse().slice(0, start.length + meals.filter((meal) => meal < tick).length);
  return meals.includes(tick) ? [...body, body[body.length - 1]] : body;
}

/**
 * By how many ticks a run trails a ghost, if anything compares yet. A port of Progress.Behind in
 * client/internal/course.
 * @param {Progress} run
 * @param {Ghost} ghost
 */
export function behind({ tick, foods, ateAt }, { meals }) {
  const split = ateAt > 0 && foods > 0 && foods <= meals.length ? ateAt - meals[foods - 1] : undefined;
  const late = tick - (meals[foods] ?? Infinity);
  return late > (split ?? 0) ? late : split;
}

/**
 * The player's own is not called by their name, and a role that only a newer server knows looks like a rival.
 * @param {Ghost} ghost
 */
export function lookOfGhost({ role, name }) {
  const known = /** @type {keyof typeof palette.ghosts} */ (Object.hasOwn(MARKS, role) ? role : "ahead");
  return { ...MARKS[known], color: palette.ghosts[known].dark, name: known === "best" ? t("course.your_best") : name };
}

/**
 * Draws those that are on the board, and returns their names.
 * @param {Pen} pen
 * @param {Grid} grid
 * @param {Ghost[]} ghosts
 * @param {number} tick
 * @param {number} progress of the move to that tick
 * @returns {Tag[]}
 */
export function drawGhosts(pen, grid, ghosts, tick, progress) {
  return ghosts.flatMap((ghost) => {
    const [from, to] = [bodyAt(ghost, tick - 1), bodyAt(ghost, tick)];
    if (tick > ghost.ticks || to.length === 0) return [];
    const { color, name, draw } = lookOfGhost(ghost);
    const { spine, segments } = shapeOf(grid, { from, to, progress, gaze: "up" });
    const [[x, y], ...rest] = segments;
    line(pen, spine, `${color}24`, 0.7);
    for (const segment of rest) draw(pen, ...segment, `${color}80`);
    ring(pen, x, y, 0.38, `${color}c0`, 0.08);
    const [neckX, neckY] = rest[0] ?? [x - 1, y];
    const heading = Math.atan2(y - neckY, x - neckX);
    for (const side of [-0.9, 0.9])
      disc(pen, x + 0.19 * Math.cos(heading + side), y + 0.19 * Math.sin(heading + side), 0.075, color);
    // At the start all lie under the player's snake.
    return tick > 0 ? { segments, text: name, color, own: false, bare: true } : [];
  });
}
