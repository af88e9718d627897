// The picture of a room, and its geometry. Package protocol defines the fields.

/**
 * @typedef {[number, number]} Cell
 * @typedef {"up" | "right" | "down" | "left"} Dir
 * @typedef {"lobby" | "countdown" | "waiting" | "playing" | "paused" | "over"} Phase
 * @typedef {{x: number, y: number, size: number, kind?: string, until?: number}} Food
 * @typedef {{cause: string, by: number, at: Cell}} Death
 * @typedef {{width: number, height: number, wrap: boolean}} Grid
 *
 * @typedef {"seconds" | "ticks"} Unit What a ranked number counts, where that is not points.
 * @typedef {"options" | "imported" | "practice" | "pauses" | "kick" | "late" | "bot"} Unranked Later servers may add more.
 *
 * @typedef {object} Goal What a round is about, in real seconds. A field that is absent does not apply.
 * @property {"points" | "outlast" | "length" | "score" | "endless"} kind later servers may add more
 * @property {Unit} [unit]
 * @property {number} [points]
 * @property {number} [length]
 * @property {number} [seconds]
 * @property {boolean} [returns]
 * @property {number} [crash_percent]
 * @property {number} [edges_seconds]
 * @property {number} [edges_tick]
 * @property {number} [edges_every_ticks]
 * @property {number} [points_per_trap]
 * @property {{start_ms: number, floor_ms: number, points: number}} [rise] how the pace quickens
 * @property {boolean} [hunger]
 * @property {boolean} [trails]
 * @property {boolean} [harmless]
 * @property {{golden_points: number, ghost_seconds: number}} [bonuses]
 * @property {boolean} [course] the points are foods in a fixed order, and the fewest ticks win
 *
 * @typedef {object} Result How a round ended for one snake.
 * @property {number} id
 * @property {string} name
 * @property {number} color
 * @property {boolean} [bot]
 * @property {number} [level]
 * @property {number} place
 * @property {number} score
 * @property {number} merit
 * @property {number} [food]
 * @property {number} [crashes]
 * @property {number} [knock_outs]
 * @property {number} [millis] how long a winner took to reach the goal's points
 * @property {number} [ticks] how long it took to finish a course
 * @property {number} [rating] after this round, if that was rated for the player
 * @property {number} [rating_change]
 * @property {boolean} [record] the player's best at this mode and speed
 * @property {number} [wins]
 * @property {number} [team]
 * @property {Death} [death]
 *
 * @typedef {object} Standing How a snake or a team stands in a series. A team has no id and no name.
 * @property {number} [id]
 * @property {string} [name]
 * @property {number} color
 * @property {number} [team]
 * @property {boolean} [bot]
 * @property {boolean} [gone]
 * @property {number} place after the tie-breaks
 * @property {number} points
 * @property {number} [gained] in the last round
 * @property {number} [wins]
 *
 * @typedef {object} Series
 * @property {number} rounds
 * @property {number} played
 * @property {number[]} [champions] once it is decided
 * @property {"wins" | "latest"} [tie_break] later servers may add more
 * @property {string} [next] the mode of the round to come
 * @property {boolean} [held] the host has stopped the clock that starts it
 * @property {Standing[]} [standings] best first, and only between rounds
 * @property {Standing[]} [teams] best first
 *
 * @typedef {object} Snake
 * @property {number} id
 * @property {string} name
 * @property {number} color
 * @property {number} [wins]
 * @property {boolean} [bot]
 * @property {number} [level] a rival's, from 1 to 12
 * @property {boolean} [ready]
 * @property {boolean} [away]
 * @property {boolean} [benched]
 * @property {boolean} [program]
 * @property {number} [rating]
 * @property {number} [team] from 1
 * @property {number} [points] in the series
 * @property {number} [place] from 1; absent or 0 for a seat that has no part in the round
 * @property {boolean} alive
 * @property {number} score
 * @property {number} health
 * @property {Dir} dir
 * @property {Cell[]} body
 * @property {Cell[]} [entry]
 * @property {boolean} [shield] its next crash is free or, if it is not alive, the last one was
 * @property {number} [ghost_until] the last tick that is sure to take a ghost through snakes
 * @property {Death} [death]
 *
 * @typedef {object} Frame Never changed once built, so that frames can share their parts.
 * @property {number} tick
 * @property {Phase} phase
 * @property {string} mode
 * @property {string} speed
 * @property {number} width
 * @property {number} height
 * @property {boolean} wrap
 * @property {number} tick_ms the time to the next tick
 * @property {string} [layout] set while the round counts for its player's best on the map
 * @property {number} [pace_tick] since when that has held, where it changes
 * @property {number} [pace_millis] how far into the round that was
 * @property {string} replay
 * @property {number} round
 * @property {number} max_players
 * @property {number} [countdown]
 * @property {number} [target]
 * @property {number} [time_limit]
 * @property {number} [hazard_damage]
 * @property {string} [map]
 * @property {number} [host]
 * @property {boolean} [private]
 * @property {boolean} [locked]
 * @property {boolean} [lockstep]
 * @property {boolean} [ranked]
 * @property {boolean} [filled]
 * @property {Goal} [goal]
 * @property {number} [bots] the number of snakes that bots fill the room to
 * @property {string} [bot_level] absent while they are matched to the people
 * @property {Unranked} [unranked]
 * @property {boolean} [pending]
 * @property {boolean} [storage_down]
 * @property {boolean} [fit] the board is sized for those who play each round
 * @property {boolean} [mix] each round of the series has another mode
 * @property {number} [teams] how many
 * @property {boolean} [arranged] the host has moved someone, so the teams are not dealt anew
 * @property {boolean} [no_chat] the server passes on no chat
 * @property {boolean} [too_few] no round can start, because a team would be empty
 * @property {string} [day] the date whose course this is
 * @property {Series} [series]
 * @property {Result[]} [results] best first, once the round is over
 * @property {Snake[]} snakes
 * @property {Food[]} food
 * @property {Cell[]} traps
 * @property {Cell[]} hazards
 * @property {Cell[]} walls
 * @property {number[]} winners
 */

const MAX_SIDE = 256;
const MAX_PLAYERS = 100;
const MAX_FOOD_SIZE = 8;
const MAX_STANDINGS = 128;
export const MAX_TEAMS = 4;
export const MAX_LISTED = 2 * MAX_SIDE * MAX_SIDE;

/** @type {readonly Dir[]} The order in which steps number the headings. */
export const CLOCKWISE = ["up", "right", "down", "left"];

/** @type {Readonly<Record<Dir, Cell>>} */
export const VECTORS = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };

/** @param {Dir} dir */
export function opposite(dir) {
  return CLOCKWISE[(CLOCKWISE.indexOf(dir) + 2) % 4];
}

/**
 * The next cell: through the edge where the board wraps, and off the board where it does not.
 * @param {Grid} grid
 * @param {Cell} cell
 * @param {Dir} dir
 * @returns {Cell}
 */
export function neighbor(grid, cell, dir) {
  const x = cell[0] + VECTORS[dir][0];
  const y = cell[1] + VECTORS[dir][1];
  return grid.wrap ? [(x + grid.width) % grid.width, (y + grid.height) % grid.height] : [x, y];
}

/**
 * The shortest way from one place to another, which may lead through the edge.
 * @param {Grid} grid
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell}
 */
export function offset(grid, from, to) {
  const dx = to[0] - from[0];
  const dy = to[1] - from[1];
  if (!grid.wrap) return [dx, dy];
  return [dx - Math.round(dx / grid.width) * grid.width, dy - Math.round(dy / grid.height) * grid.height];
}

/**
 * @param {Grid} grid
 * @param {Cell} cell
 */
export function contains(grid, [x, y]) {
  return x >= 0 && x < grid.width && y >= 0 && y < grid.height;
}

/**
 * @param {Cell} a
 * @param {Cell} b
 */
export function sameCell(a, b) {
  return a[0] === b[0] && a[1] === b[1];
}

/**
 * @param {Frame} frame
 * @param {number} id
 */
export function snakeOf(frame, id) {
  return frame.snakes.find((snake) => snake.id === id);
}

/**
 * Whether the room plays a series or in teams, in which nobody enters a round that has begun.
 * @param {Frame} frame
 */
export function isEvening({ series, teams }) {
  return Boolean(series || teams);
}

/**
 * Whether a snake's head has just arrived on food.
 * @param {Frame} before
 * @param {Frame} frame
 * @param {Snake} snake as it is in frame
 */
export function ate(before, frame, { alive, body }) {
  if (!alive || frame.tick !== before.tick + 1) return false;
  const [headX, headY] = body[0];
  return before.food.some(({ x, y, size }) => headX >= x && headX < x + size && headY >= y && headY < y + size);
}

/**
 * The snakes that lived in one frame and have crashed in the other.
 * @param {Frame} before
 * @param {Frame} frame
 */
export function crashesBetween(before, frame) {
  return frame.snakes.filter((snake) => !snake.alive && snake.death && snakeOf(before, snake.id)?.alive);
}

/**
 * Returns the frame if it has what drawing relies on, and throws otherwise.
 * @param {Frame} frame
 */
export function validated(frame) {
  /** @param {Cell[]} cells */
  const fit = (cells) => cells.length <= MAX_LISTED && cells.every((cell) => contains(frame, cell));
  /** @param {Food} food */
  const foodFits = ({ x, y, size }) => contains(frame, [x, y]) && size >= 1 && size <= MAX_FOOD_SIZE;
  /** @param {Snake} snake */
  const snakeFits = ({ body, entry = [], alive, dir, color }) =>
    fit(body) && fit(entry) && color >= 0 && (!alive || (body.length > 0 && CLOCKWISE.includes(dir)));

  const { results = [], teams = 0 } = frame;
  const standings = [...(frame.series?.standings ?? []), ...(frame.series?.teams ?? [])];
  const possible =
    [frame.width, frame.height].every((side) => side >= 1 && side <= MAX_SIDE) &&
    frame.tick >= 0 &&
    frame.tick_ms >= 0 &&
    frame.snakes.length <= MAX_PLAYERS &&
    frame.food.length <= MAX_LISTED &&
    Array.isArray(frame.winners) &&
    results.length <= MAX_PLAYERS &&
    teams <= MAX_TEAMS &&
    standings.length <= MAX_STANDINGS + MAX_TEAMS &&
    [...results, ...standings].every(({ color }) => color >= 0) &&
    [frame.traps, frame.hazards, frame.walls].every(fit) &&
    frame.food.every(foodFits) &&
    frame.snakes.every(snakeFits);
  if (!possible) throw new RangeError(`frame ${frame.tick} can't be right`);
  return frame;
}
