// One websocket: joins a room, decodes what comes, and says why it ended.

/** @import { Frame } from "../protocol/frame.js" */
/** @import { Timing } from "./clock.js" */
import { validated } from "../protocol/frame.js";
import { applyStep } from "../protocol/step.js";
import { Refusal } from "./refusal.js";

/**
 * @typedef {object} Joined
 * @property {string} room
 * @property {number} you the player's snake, or 0 for a watcher
 * @property {string} resume
 * @property {Invitation} [invite]
 * @property {number} [watcher] a watcher's own id
 * @property {boolean} [requests] the server numbers its answers
 * @property {boolean} [queued] the room is full, and this watcher is in line for a seat
 *
 * @typedef {{url?: string, command?: string, ssh?: string, tv?: string}} Invitation
 * @typedef {{text: string, name: string, from?: number, watcher?: number}} Chat
 * @typedef {{id: number, name: string}} Person
 * @typedef {{watching: number, watchers?: Person[], line?: number[], banned?: Person[]}} Audience
 * @typedef {({type: "done"} | {type: "saved", id: string}
 *   | {type: "error", code: string, message: string, reason?: string})
 *   & {request?: number}} Answer
 * @typedef {{type: "joined"} & Joined | {type: "frame"} & Frame | {type: "timing"} & Timing | {type: "chat"} & Chat
 *   | {type: "audience"} & Audience | {type: "seated", resume: string} | Answer} Message
 */

const SUBPROTOCOL = "snake.v1";
const CLOSE_RETRY = 4000;
const CLOSE_FINAL = 4500;
const JOIN_TIMEOUT_MS = 10_000;
/** A page can't see pings, but each comes with a timing message, at least every 2 s. */
const SILENCE_LIMIT_MS = 6000;

export class Link {
  #socket;
  #receive;
  #ended;
  #listening = new AbortController();
  #watchdog = 0;
  /** @type {Frame | undefined} The latest, which the next step builds on. */
  #frame;
  /** @type {Refusal | undefined} The last message if that was an error: it explains a close. */
  #refusal;

  /**
   * @param {URL} address
   * @param {object} join
   * @param {(message: Message) => void} receive gets a step as the frame that it builds
   * @param {(reason: Refusal) => void} ended is called once, unless close comes first
   */
  constructor(address, join, receive, ended) {
    this.#receive = receive;
    this.#ended = ended;
    this.#socket = new WebSocket(address, SUBPROTOCOL);
    this.#socket.binaryType = "arraybuffer";
    const { signal } = this.#listening;
    this.#socket.addEventListener("open", () => this.send({ type: "join", ...join }), { signal });
    this.#socket.addEventListener("message", ({ data }) => this.#read(data), { signal });
    this.#socket.addEventListener("close", (event) => this.#end(this.#explain(event)), { signal });
    this.#expectWithin(JOIN_TIMEOUT_MS);
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    clearTimeout(this.#watchdog);
    this.#listening.abort();
    this.#socket.close();
  }

  /** @param {string | ArrayBuffer} data */
  #read(data) {
    this.#expectWithin(SILENCE_LIMIT_MS);
    /** @type {Message} */
    let message;
    try {
      message = this.#decode(data);
    } catch {
      // A new connection starts from a whole frame.
      this.#end(new Refusal("unreachable"));
      return;
    }
    this.#refusal = message.type === "error" ? new Refusal(message.code, message.message, message.reason) : undefined;
    if (this.#refusal && !this.#frame) this.#end(this.#refusal);
    else this.#receive(message);
  }

  /**
   * @param {string | ArrayBuffer} data
   * @returns {Message}
   */
  #decode(data) {
    if (typeof data === "string") {
      const message = JSON.parse(data);
      if (message.type === "frame") this.#frame = validated(message);
      return message;
    }
    if (!this.#frame) throw new RangeError("a step came before any frame");
    this.#frame = applyStep(this.#frame, new Uint8Array(data));
    return { ...this.#frame, type: "frame" };
  }

  /** @param {CloseEvent} event */
  #explain({ code, reason }) {
    if (code < CLOSE_RETRY) return new Refusal("unreachable");
    return Object.assign(this.#refusal ?? new Refusal(reason), { temporary: code < CLOSE_FINAL });
  }

  /** @param {number} limit */
  #expectWithin(limit) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#end(new Refusal("unreachable")), limit);
  }

  /** @param {Refusal} reason */
  #end(reason) {
    this.close();
    this.#ended(reason);
  }
}
