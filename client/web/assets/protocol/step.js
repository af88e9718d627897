// Decodes the binary step that turns one frame into the next. docs/frames.md gives the layout.

/** @import { Cell, Food, Frame, Snake } from "./frame.js" */
import { ByteReader } from "./bytes.js";
import { CLOCKWISE, MAX_LISTED, neighbor, validated } from "./frame.js";

const TICK_MASK = 0x7f;
const HUNGER_FLAG = 0x80;
const ALIVE_FLAG = 1 << 2;
const DEATH_FLAG = 1 << 3;
const TAIL = { follows: 0, doubles: 1, stays: 2, rests: 3 };
const EDIT = { score: 1, health: 2, snake: 3, food: 4, traps: 5, hazards: 6 };
const EXTENSION = { places: 16, foodKinds: 17, foodUntil: 18, held: 19 };
/** From this kind on, an edit states its length, so that a reader can skip one that it doesn't know. */
const FIRST_EXTENSION = 16;

/**
 * Returns the frame after the step, plain or extended, and throws if the step is damaged or does not follow.
 * @param {Frame} before
 * @param {Uint8Array} step
 * @returns {Frame}
 */
export function applyStep(before, step) {
  const reader = new ByteReader(step);
  const header = reader.byte();
  const tick = before.tick + 1;
  if ((header & TICK_MASK) !== (tick & TICK_MASK)) throw new RangeError(`the step does not follow ${before.tick}`);
  const frame = { ...before, tick, snakes: moveAll(before, reader, header & HUNGER_FLAG ? 1 : 0) };
  while (reader.left > 0) edit(frame, reader);
  return validated(frame);
}

/**
 * @param {Frame} frame
 * @param {ByteReader} reader
 * @param {number} hunger
 * @returns {Snake[]}
 */
function moveAll(frame, reader, hunger) {
  let pair = 0;
  let living = 0;
  return frame.snakes.map((snake) => {
    if (!snake.alive) return snake;
    pair = living++ % 2 === 0 ? reader.byte() : pair >> 4;
    const tail = (pair >> 2) & 3;
    if (tail === TAIL.rests) return snake;
    const dir = CLOCKWISE[pair & 3];
    const body = [neighbor(frame, snake.body[0], dir), ...snake.body];
    if (tail !== TAIL.stays) body.pop();
    if (tail === TAIL.doubles) body.push(body[body.length - 1]);
    return { ...snake, dir, body, health: snake.health - hunger };
  });
}

/**
 * @param {Frame} frame
 * @param {ByteReader} reader
 */
function edit(frame, reader) {
  const kind = reader.byte();
  switch (kind) {
    case EDIT.score:
      editSnake(frame, reader, (snake) => ({ ...snake, score: reader.int() }));
      break;
    case EDIT.health:
      editSnake(frame, reader, (snake) => ({ ...snake, health: reader.int() }));
      break;
    case EDIT.snake:
      editSnake(frame, reader, (snake) => replaced(snake, reader));
      break;
    case EDIT.food:
      frame.food = editList(frame.food, reader, readFood);
      break;
    case EDIT.traps:
      frame.traps = editList(frame.traps, reader, readCell);
      break;
    case EDIT.hazards:
      frame.hazards = editList(frame.hazards, reader, readCell);
      break;
    default:
      if (kind < FIRST_EXTENSION) throw new RangeError("the step has an unknown edit");
      extend(frame, kind, new ByteReader(reader.take(readCount(reader))));
  }
}

/**
 * @param {Frame} frame
 * @param {number} kind
 * @param {ByteReader} content
 */
function extend(frame, kind, content) {
  if (kind === EXTENSION.foodKinds || kind === EXTENSION.foodUntil) frame.food = [...frame.food];
  while (content.left > 0) {
    switch (kind) {
      case EXTENSION.places:
        editSnake(frame, content, (snake) => ({ ...snake, place: content.int() }));
        break;
      case EXTENSION.foodKinds:
        editFood(frame, content, () => ({ kind: new TextDecoder().decode(content.take(readCount(content))) }));
        break;
      case EXTENSION.foodUntil:
        editFood(frame, content, () => ({ until: content.int() }));
        break;
      case EXTENSION.held:
        editSnake(frame, content, (snake) => ({ ...snake, shield: content.int() !== 0, ghost_until: content.int() }));
        break;
      default:
        return;
    }
  }
}

/**
 * Reads which piece of food an edit is about, and adds to it.
 * @param {Frame} frame
 * @param {ByteReader} reader
 * @param {() => Partial<Food>} readMore
 */
function editFood(frame, reader, readMore) {
  const index = reader.int();
  if (!frame.food[index]) throw new RangeError("the step names food that is not there");
  frame.food[index] = { ...frame.food[index], ...readMore() };
}

/**
 * Reads which snake an edit is about, and replaces it.
 * @param {Frame} frame
 * @param {ByteReader} reader
 * @param {(snake: Snake) => Snake} change
 */
function editSnake(frame, reader, change) {
  const index = reader.int();
  if (!frame.snakes[index]) throw new RangeError("the step names no snake");
  frame.snakes[index] = change(frame.snakes[index]);
}

/**
 * @param {Snake} snake
 * @param {ByteReader} reader
 * @returns {Snake}
 */
function replaced(snake, reader) {
  const flags = reader.byte();
  return {
    ...snake,
    dir: CLOCKWISE[flags & 3],
    alive: (flags & ALIVE_FLAG) !== 0,
    score: reader.int(),
    health: reader.int(),
    body: readList(reader, readCell),
    entry: readList(reader, readCell),
    death:
      flags & DEATH_FLAG
        ? { cause: new TextDecoder().decode(reader.take(readCount(reader))), by: reader.int(), at: readCell(reader) }
        : undefined,
  };
}

/**
 * Reads the places to remove from a list, then what to append.
 * @template T
 * @param {T[]} list
 * @param {ByteReader} reader
 * @param {(reader: ByteReader) => T} readItem
 */
function editList(list, reader, readItem) {
  const places = readList(reader, () => reader.int());
  if (places.some((place, i) => place <= (places[i - 1] ?? -1) || place >= list.length)) {
    throw new RangeError("the step removes what is not there");
  }
  const removed = new Set(places);
  return list.filter((_, place) => !removed.has(place)).concat(readList(reader, readItem));
}

/**
 * @template T
 * @param {ByteReader} reader
 * @param {(reader: ByteReader) => T} readItem
 */
function readList(reader, readItem) {
  return Array.from({ length: readCount(reader) }, () => readItem(reader));
}

/** @param {ByteReader} reader */
function readCount(reader) {
  const count = reader.int();
  if (count < 0 || count > Math.min(reader.left, MAX_LISTED)) throw new RangeError("a list is longer than its step");
  return count;
}

/**
 * @param {ByteReader} reader
 * @returns {Cell}
 */
function readCell(reader) {
  return [reader.int(), reader.int()];
}

/**
 * @param {ByteReader} reader
 * @returns {Food}
 */
function readFood(reader) {
  return { x: reader.int(), y: reader.int(), size: reader.int() };
}
