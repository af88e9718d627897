// The player's chat lines on their way. Each waits for as long as the server won't take it.

/** @import { Refusal } from "../net/refusal.js" */
/** @import { Session } from "../net/session.js" */
import { h } from "../dom.js";
import { t } from "../text/text.js";

const MAX_WAITING = 10;
/** The server takes a line this often. */
const RETRY_MS = 2000;

export class Outbox {
  element = h("div", "unsent");
  #session;
  #refused;
  /** @type {string[]} */
  #lines = [];
  #busy = false;

  /**
   * @param {Session} session
   * @param {(text: string, reason: Refusal) => void} refused gets a line that waiting won't help
   */
  constructor(session, refused) {
    this.#session = session;
    this.#refused = refused;
  }

  /**
   * Reports whether there was room for the line.
   * @param {string} text
   */
  add(text) {
    if (this.#lines.length >= MAX_WAITING) return false;
    this.#lines.push(text);
    this.element.append(h("p", "", h("bdi", "", text), " ", h("small", "", `(${t("chat.waiting")})`)));
    this.flush();
    return true;
  }

  /** Sends the lines in order, as far as the room takes chat now. */
  async flush() {
    const session = this.#session;
    while (!this.#busy && this.#lines.length > 0 && session.connected && !session.running) {
      this.#busy = true;
      await this.#sendFirst();
      this.#busy = false;
    }
  }

  async #sendFirst() {
    const [text] = this.#lines;
    try {
      await this.#session.request({ type: "chat", text });
    } catch (error) {
      const reason = /** @type {Refusal} */ (error);
      if (["chat_too_fast", "unanswered", "not_allowed"].includes(reason.code)) {
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        return;
      }
      this.#refused(text, reason);
    }
    this.#lines.shift();
    this.element.firstElementChild?.remove();
  }
}
