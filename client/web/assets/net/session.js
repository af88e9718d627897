// A seat, or a watcher's place, in one room. It reconnects by itself, as package client does.

/** @import { Dir, Frame } from "../protocol/frame.js" */
/** @import { Chat, Joined, Message } from "./link.js" */
import { snakeOf } from "../protocol/frame.js";
import { Link } from "./link.js";
import { Pilot } from "./pilot.js";
import { Refusal } from "./refusal.js";
import { Timeline } from "./timeline.js";

/**
 * @typedef {object} Join The fields of a join message that the page chooses.
 * @property {string} [name]
 * @property {string} [token]
 * @property {string} [mode]
 * @property {string} [speed]
 * @property {boolean} [watch]
 * @property {string} [resume]
 * @property {string} [load]
 * @property {{private?: boolean, map?: string, bots?: number, bot_level?: string}} [options]
 *
 * @typedef {object} Events
 * @property {undefined} change the frame, the round trip or the connection
 * @property {Chat} chat
 * @property {undefined} saved
 * @property {Refusal} refused one message was refused, and the session goes on
 * @property {Refusal} ended
 */

const FIRST_BACK_OFF_MS = 250;
const MAX_BACK_OFF_MS = 2000;
/** A server that restarts holds its seats anew, so trying outlasts one hold. */
const RECONNECT_LIMIT_MS = 60_000;

export class Session {
  pilot = new Pilot();
  timeline = new Timeline();
  /** @type {Joined} */
  joined;
  connected = false;
  #events = new EventTarget();
  #root;
  #join;
  /** @type {Link | undefined} */
  #link;
  #retry = 0;
  /** @type {{since: number, backOff: number} | undefined} */
  #outage;

  /**
   * Starts to join. The first "change" says that the room's first frame is in.
   * @param {URL} root the server's page
   * @param {string} room empty for a quick match
   * @param {Join} join
   */
  constructor(root, room, join) {
    this.#root = root;
    this.#join = join;
    this.joined = { room, you: 0, resume: "" };
    this.#connect();
  }

  /** @returns {Frame} the latest */
  get frame() {
    return this.timeline.frames[this.timeline.frames.length - 1];
  }

  /** The player's snake, which a watcher lacks. */
  get own() {
    return snakeOf(this.frame, this.joined.you);
  }

  /** Whether a round has begun and is not over. */
  get running() {
    return this.frame.phase !== "lobby" && this.frame.phase !== "over";
  }

  /** Whether the player is the only person seated. */
  get alone() {
    return this.own !== undefined && this.frame.snakes.every((snake) => snake.bot || snake === this.own);
  }

  /**
   * @template {keyof Events} Type
   * @param {Type} type
   * @param {(detail: Events[Type]) => void} listener
   * @param {AddEventListenerOptions} [options]
   */
  on(type, listener, options) {
    this.#events.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), options);
  }

  /**
   * Sends nothing while the connection is down: what was meant for that moment would surprise the player later.
   * @param {{type: string} & Record<string, unknown>} message
   */
  send(message) {
    if (this.connected) this.#link?.send(message);
    return this.connected;
  }

  /** @param {Dir} dir */
  steer(dir) {
    const tick = this.connected && this.pilot.steer(dir);
    if (tick) this.send({ type: "turn", dir, tick });
  }

  /** Gives up the seat and hangs up. */
  close() {
    this.send({ type: "leave" });
    this.connected = false;
    clearTimeout(this.#retry);
    this.#link?.close();
  }

  #connect() {
    const address = new URL("ws", this.#root);
    address.protocol = address.protocol.replace("http", "ws");
    if (this.joined.room) address.searchParams.set("room", this.joined.room);
    const join = { ...this.#join, steps: true, timing: true };
    this.#link = new Link(address, join, this.#receive.bind(this), this.#lost.bind(this));
  }

  /** @param {Message} message */
  #receive(message) {
    const now = performance.now();
    switch (message.type) {
      case "joined": {
        this.joined = message;
        this.pilot.restart(message.you);
        // The room exists now: asking for a private or loaded one would make another.
        const options = { ...this.#join.options, private: false };
        this.#join = { ...this.#join, resume: message.resume, load: "", options };
        break;
      }
      case "frame":
        this.connected = true;
        this.#outage = undefined;
        this.pilot.observe(message, now);
        this.timeline.add(message, now);
        this.#emit("change", undefined);
        break;
      case "timing":
        this.pilot.timing(message);
        if (this.connected) this.#emit("change", undefined);
        break;
      case "chat":
        this.#emit("chat", message);
        break;
      case "saved":
        this.#emit("saved", undefined);
        break;
      case "error":
        this.#emit("refused", new Refusal(message.code, message.message));
    }
  }

  /** @param {Refusal} reason */
  #lost(reason) {
    this.connected = false;
    this.#outage ??= { since: performance.now(), backOff: FIRST_BACK_OFF_MS };
    const { since, backOff } = this.#outage;
    if (!this.frame || !reason.temporary) {
      this.#emit("ended", reason);
    } else if (performance.now() - since > RECONNECT_LIMIT_MS) {
      this.#emit("ended", new Refusal("lost"));
    } else {
      // Jitter keeps everyone who lost one server from returning in step.
      this.#retry = setTimeout(() => this.#connect(), (backOff * (1 + Math.random())) / 2);
      this.#outage.backOff = Math.min(2 * backOff, MAX_BACK_OFF_MS);
      this.#emit("change", undefined);
    }
  }

  /**
   * @template {keyof Events} Type
   * @param {Type} type
   * @param {Events[Type]} detail
   */
  #emit(type, detail) {
    this.#events.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
