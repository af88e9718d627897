// A seat, or a watcher's place, in one room. It reconnects by itself, as package client does.

/** @import { Dir, Frame } from "../protocol/frame.js" */
/** @import { Request } from "./requests.js" */
/** @import { Answer, Audience, Chat, Joined, Message } from "./link.js" */
import { snakeOf } from "../protocol/frame.js";
import { Link } from "./link.js";
import { Pilot } from "./pilot.js";
import { Refusal } from "./refusal.js";
import { Requests } from "./requests.js";
import { Timeline } from "./timeline.js";

/**
 * @typedef {object} Join The fields of a join message that the page chooses.
 * @property {string} [name]
 * @property {string} [token]
 * @property {string} [mode]
 * @property {string} [speed]
 * @property {boolean} [watch]
 * @property {boolean} [queue] wait in line if the room is full
 * @property {number} [color]
 * @property {string} [resume]
 * @property {string} [load]
 * @property {"new" | "existing"} [intent] holds for the first join only
 * @property {{private?: boolean, map?: string, bots?: number, bot_level?: string, max_players?: number,
 *   fit?: boolean, rounds?: number, mix?: boolean, teams?: number}} [options]
 *
 * @typedef {object} Events
 * @property {undefined} change the frame, the round trip, the audience or the connection
 * @property {Chat} chat
 * @property {undefined} saved a save that was not a request is on disk
 * @property {Refusal} refused an error that answers no request, after which the session goes on
 * @property {Refusal} ended
 */

/** The code with which a session ends when its own player leaves. */
export const LEFT = "left";

const FIRST_BACK_OFF_MS = 250;
const MAX_BACK_OFF_MS = 2000;
/** A server that restarts holds its seats anew, so trying outlasts one hold. */
const RECONNECT_LIMIT_MS = 60_000;
const PROBE_TIMEOUT_MS = 5000;

export class Session {
  pilot = new Pilot();
  timeline = new Timeline();
  /** @type {Joined} */
  joined;
  /** @type {Audience} */
  audience = { watching: 0 };
  connected = false;
  /** The page itself has hung up, for good. */
  closed = false;
  #requests = new Requests((message) => this.send(message));
  /** @type {{resolve: () => void, reject: (reason: Refusal) => void, left?: boolean} | undefined} */
  #seating;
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

  /** The place in the line for a seat, from 1, or 0 for someone who is not in it. */
  get placeInLine() {
    return (this.audience.line ?? []).indexOf(this.joined.watcher ?? 0) + 1;
  }

  /** Whether a round has begun and is not over. */
  get running() {
    return this.frame.phase !== "lobby" && this.frame.phase !== "over";
  }

  /** Whether the player is seated with none but the server's own bots. */
  get alone() {
    return (
      this.own !== undefined && this.frame.snakes.every((snake) => (snake.bot && !snake.program) || snake === this.own)
    );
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

  /** @returns {Promise<Refusal | undefined>} once the first frame is in, or else the reason why none will come */
  entered() {
    return new Promise((resolve) => {
      this.on("change", resolve, { once: true });
      this.on("ended", resolve, { once: true });
    });
  }

  /**
   * Sends nothing while the connection is down: what was meant for that moment would surprise the player later.
   * @param {{type: string} & Record<string, unknown>} message
   */
  send(message) {
    if (this.connected) this.#link?.send(message);
    return this.connected;
  }

  /**
   * Sends a message and waits for exactly its answer, which raises no event. It rejects with the server's Refusal, or
   * with "unanswered" if the connection is down or breaks first.
   * @param {Request} message
   * @returns {Promise<string>} the id of a save, or else ""
   */
  request(message) {
    if (!this.connected) return Promise.reject(new Refusal("unanswered"));
    return this.#requests.send(message, this.joined.requests ?? false);
  }

  /**
   * Turns a watcher into a player, after which joined names the new snake, or says that they are in line. If it
   * rejects with a Refusal, the session goes back to watching.
   * @returns {Promise<void>}
   */
  async takeSeat() {
    if (this.joined.you) return;
    if (!this.connected) throw new Refusal("unanswered");
    // Whoever left to ask might not be let back in even to watch.
    if (this.frame.locked) throw new Refusal("room_locked");
    // The watcher leaves first, or the player would find the name in use.
    this.send({ type: "leave" });
    this.connected = false;
    return new Promise((resolve, reject) => {
      this.#seating = { resolve, reject };
    });
  }

  /** @param {Dir} dir */
  steer(dir) {
    const tick = this.connected && this.pilot.steer(dir);
    if (tick) this.send({ type: "turn", dir, tick });
  }

  /**
   * Steers for a player who looks at another screen, which shows no lead: the turn takes the first tick that it can.
   * @param {Dir} dir
   */
  steerUntagged(dir) {
    if (this.running && this.frame.phase !== "paused" && this.own?.alive) this.send({ type: "turn", dir });
  }

  /** Closes, and tells those who listen. */
  leave() {
    this.close();
    this.#emit("ended", new Refusal(LEFT));
  }

  /** Gives up the seat and hangs up. */
  close() {
    this.send({ type: "leave" });
    this.disconnect();
  }

  /** Hangs up, and leaves the seat held for a join with the same token and name, or with its secret. */
  disconnect() {
    this.closed = true;
    this.connected = false;
    clearTimeout(this.#retry);
    this.#link?.close();
    this.#requests.failAll();
    this.#seating?.reject(new Refusal("unanswered"));
  }

  #connect() {
    const address = new URL("ws", this.#root);
    address.protocol = address.protocol.replace("http", "ws");
    if (this.joined.room) address.searchParams.set("room", this.joined.room);
    const watch = this.#join.watch && !this.#seating;
    // A watcher's options would ask for a game of bots.
    const wishes = watch ? { ...this.#join, queue: false, options: undefined } : this.#join;
    const join = { ...wishes, watch, steps: true, extended: true, timing: true };
    this.#link = new Link(address, join, this.#receive.bind(this), this.#lost.bind(this));
  }

  /** @param {Message} message */
  #receive(message) {
    const now = performance.now();
    switch (message.type) {
      case "joined": {
        this.joined = message;
        this.audience = { watching: 0 };
        this.pilot.restart(message.you);
        // The room exists now: asking for a new, private or loaded one would fail or make another.
        const options = { ...this.#join.options, private: false };
        this.#join = {
          ...this.#join,
          resume: message.resume,
          watch: !message.you && !message.queued,
          intent: undefined,
          load: "",
          options,
        };
        break;
      }
      case "seated":
        this.#join = { ...this.#join, resume: message.resume };
        this.connected = false;
        this.#link?.close();
        this.#requests.failAll();
        this.#connect();
        break;
      case "frame":
        if (this.#seating && !this.#seating.left) break;
        this.#seating?.resolve();
        this.#seating = undefined;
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
      case "audience":
        this.audience = message;
        if (this.connected) this.#emit("change", undefined);
        break;
      case "done":
      case "saved":
      case "error":
        this.#answered(message);
    }
  }

  /** @param {Answer} answer */
  #answered(answer) {
    if (this.#requests.match(answer, this.joined.requests ?? false)) return;
    if (answer.type === "saved") this.#emit("saved", undefined);
    if (answer.type === "error") this.#emit("refused", new Refusal(answer.code, answer.message, answer.reason));
  }

  /** @param {Refusal} reason */
  #lost(reason) {
    this.connected = false;
    this.#requests.failAll();
    if (!this.#seating) {
      this.#retryOrEnd(reason);
      return;
    }
    if (this.#seating.left) {
      this.#seating.reject(reason);
      this.#seating = undefined;
    } else this.#seating.left = true;
    this.#connect();
  }

  /** @param {Refusal} reason */
  #retryOrEnd(reason) {
    this.#outage ??= { since: performance.now(), backOff: FIRST_BACK_OFF_MS };
    const { since, backOff } = this.#outage;
    if (!this.frame || !reason.temporary) {
      this.#emit("ended", reason);
    } else if (performance.now() - since > RECONNECT_LIMIT_MS) {
      this.#emit("ended", new Refusal("lost"));
    } else {
      // Jitter keeps everyone who lost one server from returning in step.
      const retry = backOff === FIRST_BACK_OFF_MS ? () => this.#connect() : () => this.#connectIfReachable();
      this.#retry = setTimeout(retry, (backOff * (1 + Math.random())) / 2);
      this.#outage.backOff = Math.min(2 * backOff, MAX_BACK_OFF_MS);
      this.#emit("change", undefined);
    }
  }

  /** Firefox delays a websocket ever longer for each that has failed, so a plain request goes first. */
  async #connectIfReachable() {
    const options = { cache: /** @type {const} */ ("no-store"), signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) };
    const response = await fetch(this.#root, { method: "HEAD", ...options }).catch(() => undefined);
    if (this.closed) return;
    // The password has changed, and the server shows its login page in place of this one.
    if (response?.status === 401) location.reload();
    else if (response && response.status < 500) this.#connect();
    else this.#retryOrEnd(new Refusal("unreachable"));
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
