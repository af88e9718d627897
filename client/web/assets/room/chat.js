// The room's log: chat between rounds, and who crashed into whom during one.

/** @import { Session } from "../net/session.js" */
/** @import { Frame, Snake } from "../protocol/frame.js" */
import { seatColor } from "../board/looks.js";
import { h } from "../dom.js";
import { snakeOf } from "../protocol/frame.js";
import { crashesBetween } from "../protocol/replay.js";
import { crashLine, t } from "../text/text.js";
import { perform } from "./actions.js";

const MAX_CHAT_LENGTH = 200;
const KEPT_LINES = 100;
const KEPT_CRASHES = 4;

export class Chat {
  #session;
  #solo;
  #lines = h("div", { className: "lines", role: "log", ariaLabel: t("chat.title") });
  #crashes = h("div", "crashes");
  #input = h("input", {
    ariaLabel: t("chat.title"),
    placeholder: t("chat.placeholder"),
    maxLength: MAX_CHAT_LENGTH,
    autocomplete: "off",
  });
  #talk = h("form", "card chat", this.#lines, h("div", "inline", this.#input, h("button", "", t("chat.send"))));
  element = h("div", "log", this.#crashes, this.#talk);
  /** @type {Frame} */
  #last;

  /**
   * @param {Session} session
   * @param {boolean} solo
   */
  constructor(session, solo) {
    this.#solo = solo;
    this.#session = session;
    this.#last = session.frame;
    this.#talk.onsubmit = (event) => {
      event.preventDefault();
      this.#send();
    };
    session.on("chat", ({ name, text, from = 0 }) => {
      const speaker = h("b", "", h("bdi", "", name), from === 0 && h("small", "", ` (${t("badge.watching")})`));
      const line = this.#line(snakeOf(session.frame, from), speaker, " ", h("bdi", "", text));
      append(this.#lines, line, KEPT_LINES);
      this.#lines.scrollTop = this.#lines.scrollHeight;
    });
  }

  update() {
    const { frame, running, joined, alone } = this.#session;
    this.#talk.hidden = running || (this.#solo && alone && this.#lines.childElementCount === 0);
    this.#crashes.hidden = !running || frame.snakes.length === 1;
    if (frame.round !== this.#last.round) this.#crashes.replaceChildren();
    for (const snake of crashesBetween(this.#last, frame)) {
      append(this.#crashes, this.#line(snake, crashLine(frame, snake, joined.you)), KEPT_CRASHES);
    }
    this.#last = frame;
  }

  focus() {
    this.#input.focus();
  }

  /** A line that is refused goes back into the field. */
  async #send() {
    const text = this.#input.value;
    this.#input.value = "";
    if (text.trim() === "" || (await perform(this.#session, { type: "chat", text }))) return;
    this.#input.value = `${text} ${this.#input.value}`.trimEnd();
  }

  /**
   * @param {Snake | undefined} snake whose colour marks the line
   * @param {...(Node | string)} content
   */
  #line(snake, ...content) {
    const line = h("p", "", ...content);
    if (snake) line.style.setProperty("--seat", seatColor(this.#session.frame, snake.color));
    return line;
  }
}

/**
 * @param {HTMLElement} log
 * @param {HTMLElement} line
 * @param {number} kept
 */
function append(log, line, kept) {
  log.append(line);
  if (log.childElementCount > kept) log.firstElementChild?.remove();
}
