// Reads a replay file. docs/replay-format.md gives the layout and the limits.

/** @import { Frame } from "./frame.js" */
import { Refusal } from "../net/refusal.js";
import { ByteReader } from "./bytes.js";
import { readExtensions } from "./extensions.js";
import { crashesBetween, validated } from "./frame.js";
import { applyStep } from "./step.js";

const SIGNATURE = "snake-replay ";
const VERSION = 1;
const MAX_BYTES = 32 << 20;
const MAX_RECORD_BYTES = 4 << 20;
const MAX_FRAMES = 1 << 20;
const MAX_SEEK_BYTES = 128 << 20;
/** How often a decoded frame is kept, and so the most steps that a seek applies. */
const KEY_INTERVAL = 256;
/** A decompressor drops its output for the piece in which it meets damage, so pieces are small. */
const PIECE_BYTES = 512;
const GZIP_TRAILER_BYTES = 8;

export class Replay {
  /** Whether the file ended early or was damaged. The replay then holds the frames up to that point. */
  cutOff = false;
  /** @type {number[]} The position of each frame that first shows a crash. */
  crashes = [];
  /** @type {Uint8Array} */
  #records = new Uint8Array();
  /** @type {Map<number, Uint8Array>} By position. */
  #extensions = new Map();
  /** @type {number[]} */
  #offsets = [];
  /** @type {Frame[]} */
  #keys = [];
  /** @type {Frame[]} The frames from the key that was last used, so that playing on costs one step. */
  #run = [];

  /**
   * Throws a Refusal if the file is foreign, newer, too big or without a single frame.
   * @param {Blob} file
   */
  static async read(file) {
    if (file.size > MAX_BYTES) throw new Refusal("replay_too_big");
    const bytes = new Uint8Array(await file.arrayBuffer());
    const packed = bytes.subarray(headerLength(bytes));
    const { records, whole } = await decompress(packed);
    let replay = await Replay.#indexed(records, readExtensions(packed));
    // Play may get further without an extension that is damaged.
    if (replay.cutOff && replay.#extensions.has(replay.length)) replay = await Replay.#indexed(records, new Map());
    replay.cutOff ||= !whole;
    if (replay.length === 0) throw new Refusal("replay_empty");
    return replay;
  }

  /**
   * @param {Uint8Array} records
   * @param {Map<number, Uint8Array>} extensions
   */
  static async #indexed(records, extensions) {
    const replay = new Replay();
    replay.#records = records;
    replay.#extensions = extensions;
    replay.cutOff = !(await replay.#index());
    return replay;
  }

  get length() {
    return this.#offsets.length;
  }

  /** @param {number} position from 0 to length − 1 */
  frame(position) {
    const steps = position % KEY_INTERVAL;
    const key = this.#keys[(position - steps) / KEY_INTERVAL];
    if (this.#run[0] !== key) this.#run = [key];
    for (let i = this.#run.length; i <= steps; i++) {
      const next = position - steps + i;
      const reader = new ByteReader(this.#records.subarray(this.#offsets[next]));
      this.#run.push(playRecord(reader, this.#run[i - 1], this.#extensions.get(next)));
    }
    return this.#run[steps];
  }

  /** Plays the records once, notes what seeking needs, and reports whether all were sound. */
  async #index() {
    const reader = new ByteReader(this.#records);
    /** @type {Frame | undefined} */
    let frame;
    let kept = 0;
    while (reader.left > 0) {
      const [position, offset, before] = [this.length, this.#records.length - reader.left, frame];
      try {
        frame = playRecord(reader, before, this.#extensions.get(position));
      } catch (error) {
        if (error instanceof Refusal) throw error;
        return false;
      }
      if (position % KEY_INTERVAL === 0) {
        this.#keys.push(frame);
        kept += sizeInMemory(frame);
        // A long file must not freeze the page.
        if (this.#keys.length % 16 === 0) await new Promise((resolve) => setTimeout(resolve));
      }
      if (position === MAX_FRAMES || kept > MAX_SEEK_BYTES) throw new Refusal("replay_too_big");
      if (before && crashesBetween(before, frame).length > 0) this.crashes.push(position);
      this.#offsets.push(offset);
    }
    return true;
  }
}

/** @param {Uint8Array} bytes */
function headerLength(bytes) {
  const start = new TextDecoder().decode(bytes.subarray(0, 40));
  const [line] = start.split("\n");
  if (line === start && (line.startsWith(SIGNATURE) || SIGNATURE.startsWith(line))) throw new Refusal("replay_empty");
  const version = line.startsWith(SIGNATURE) && /^[1-9]\d*$/.exec(line.slice(SIGNATURE.length));
  if (!version) throw new Refusal("replay_foreign");
  if (Number(version[0]) > VERSION) throw new Refusal("replay_newer");
  return line.length + 1;
}

/**
 * Returns as much as it could get, and whether that is all.
 * @param {Uint8Array<ArrayBuffer>} packed
 */
async function decompress(packed) {
  const { readable, writable } = new DecompressionStream("gzip");
  // Reading reports the same failure.
  feed(writable.getWriter(), packed).catch(() => {});
  const reader = readable.getReader();
  const chunks = [];
  let whole = true;
  let size = 0;
  try {
    for (let read = await reader.read(); !read.done && size <= MAX_BYTES; read = await reader.read()) {
      chunks.push(read.value);
      size += read.value.length;
    }
    await reader.cancel();
  } catch {
    whole = false;
  }
  if (size > MAX_BYTES) throw new Refusal("replay_too_big");
  return { records: new Uint8Array(await new Blob(chunks).arrayBuffer()), whole };
}

/**
 * @param {WritableStreamDefaultWriter<BufferSource>} writer
 * @param {Uint8Array<ArrayBuffer>} packed
 */
async function feed(writer, packed) {
  const trailer = Math.max(packed.length - GZIP_TRAILER_BYTES, 0);
  for (let at = 0; at < trailer; at += PIECE_BYTES) {
    await writer.write(packed.subarray(at, Math.min(at + PIECE_BYTES, trailer)));
  }
  await writer.write(packed.subarray(trailer));
  // Closing a cut-off stream discards unread output. A write, even of nothing, waits until that has been read.
  await writer.write(new Uint8Array());
  await writer.close();
}

/**
 * @param {ByteReader} reader
 * @param {Frame | undefined} before
 * @param {Uint8Array | undefined} extension
 * @returns {Frame}
 */
function playRecord(reader, before, extension) {
  const head = reader.uint();
  const message = reader.take(Math.floor(head / 2));
  if (message.length > MAX_RECORD_BYTES) throw new Refusal("replay_too_big");
  if (head % 2 === 1) return validated(JSON.parse(new TextDecoder().decode(message)));
  if (!before) throw new RangeError("a step comes before any frame");
  return applyStep(before, extension ? Uint8Array.from([...message, ...extension]) : message);
}

/** @param {Frame} frame */
function sizeInMemory({ snakes, food, traps, hazards, walls }) {
  const lists = [food, traps, hazards, walls, ...snakes.map((snake) => snake.body)];
  return lists.reduce((bytes, list) => bytes + 256 + 16 * list.length, 0);
}
