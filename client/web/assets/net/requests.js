// Matches a server's answers with the requests that wait for them, as client/request.go does.

/** @import { Answer } from "./link.js" */
import { Refusal } from "./refusal.js";

/**
 * @typedef {{type: "ready", ready?: boolean} | {type: "pause", paused?: boolean} | {type: "save" | "end" | "start"}
 *   | {type: "chat", text: string} | {type: "kick" | "unban" | "promote", id: number}
 *   | {type: "lock", locked: boolean} | {type: "team", id?: number, team?: number} | {type: "color", color: number}
 *   | {type: "setup", mode?: string, speed?: string, bots?: number, bot_level?: string, rounds?: number, mix?: boolean,
 *   teams?: number, map?: string}} Request
 *
 * @typedef {object} Pending
 * @property {number} number
 * @property {boolean} isSave
 * @property {boolean} [storing] a server without numbers has accepted the save
 * @property {(saveID: string) => void} resolve
 * @property {(reason: Refusal) => void} reject
 */

const MAX_PENDING = 64;
/**
 * A server without numbers is silent when it agrees, but it handles messages in order and refuses an unknown type by
 * name. So each request is followed by a marker of such a type: a refusal before the marker's is the request's, and
 * none means success. Only a save is answered out of turn.
 */
const MARKER = /"after-(\d+)"/;

export class Requests {
  #write;
  #sent = 0;
  /** @type {Pending[]} Oldest first. */
  #pending = [];

  /** @param {(message: {type: string} & Record<string, unknown>) => void} write */
  constructor(write) {
    this.#write = write;
  }

  /**
   * @param {Request} message
   * @param {boolean} numbered whether the server numbers its answers
   * @returns {Promise<string>}
   */
  async send(message, numbered) {
    if (this.#pending.length >= MAX_PENDING) throw new Refusal("unanswered");
    // Such a server would take it for the opposite.
    if (!numbered && message.type === "ready" && message.ready === false) {
      throw new Refusal("unknown_type", "This server is too old to take ready back.");
    }
    const number = ++this.#sent;
    this.#write({ ...message, request: number });
    if (!numbered) this.#write({ type: `after-${number}` });
    return new Promise((resolve, reject) => {
      this.#pending.push({ number, isSave: message.type === "save", resolve, reject });
    });
  }

  /**
   * Reports whether the answer was to a request or a marker.
   * @param {Answer} answer
   * @param {boolean} numbered
   */
  match(answer, numbered) {
    if (numbered) return this.#finish(answer, ({ number }) => number === answer.request);
    if (answer.type !== "error" || ["save_failed", "too_many_saves"].includes(answer.code)) {
      return this.#finish(answer, ({ isSave }) => isSave);
    }
    const marker = answer.code === "unknown_type" && MARKER.exec(answer.message);
    if (!marker) return answer.code !== "turn_too_early" && this.#finish(answer, ({ storing }) => !storing);
    const marked = this.#pending.find(({ number }) => number === Number(marker[1]));
    if (marked?.isSave) marked.storing = true;
    else this.#finish({ type: "done" }, (waiting) => waiting === marked);
    return true;
  }

  failAll() {
    for (const { reject } of this.#pending.splice(0)) reject(new Refusal("unanswered"));
  }

  /**
   * Answers the oldest request that matches, and reports whether there was one.
   * @param {Answer} answer
   * @param {(waiting: Pending) => boolean} matches
   */
  #finish(answer, matches) {
    const index = this.#pending.findIndex(matches);
    if (index < 0) return false;
    const [{ resolve, reject }] = this.#pending.splice(index, 1);
    if (answer.type === "error") reject(new Refusal(answer.code, answer.message, answer.reason));
    else resolve(answer.type === "saved" ? answer.id : "");
    return true;
  }
}
