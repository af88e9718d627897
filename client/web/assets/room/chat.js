// The room's log: chat between rounds, and who crashed into whom during one.

/** @import { Chat as Line } from "../net/link.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Frame, Snake } from "../protocol/frame.js" */
import { paintSeat } from "../board/looks.js";
import { h, limited, notify } from "../dom.js";
import { passOn } from "../focus.js";
import { crashesBetween, snakeOf } from "../protocol/frame.js";
import { crashLine, explain, t } from "../text/text.js";
import { Outbox } from "./outbox.js";

const MAX_CHAT_LENGTH = 200;
const KEPT_LINES = 100;
const KEPT_CRASHES = 4;

export class Chat {
  #session;
  #solo;
  #outbox;
  #said = h("div", { role: "log", ariaLabel: t("chat.title") });
  #lines = h("div", { className: "lines", tabIndex: 0, role: "group", ariaLabel: t("chat.title") }, this.#said);
  #crashes = h("div", "crashes");
  #input = limited(
    h("input", { name: "chat", ariaLabel: t("chat.title"), placeholder: t("chat.placeholder"), autocomplete: "off" }),
    MAX_CHAT_LENGTH,
  );
  #advice = h("p", "note", t("chat.after_round"));
  #entry = h("div", "inline", this.#input, h("button", "", t("chat.send")));
  #talk = h("form", "card chat", this.#lines, this.#advice, this.#entry);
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
    this.#outbox = new Outbox(session, (text, reason) => {
      notify(explain(reason));
      this.#input.value = `${text} ${this.#input.value}`.trimEnd();
    });
    this.#lines.append(this.#outbox.element);
    this.#talk.onsubmit = (event) => {
      event.preventDefault();
      this.#send();
    };
    this.#input.onkeydown = (event) => {
      if (!session.running || event.isComposing || !event.key.startsWith("Arrow")) return;
      this.#input.blur();
      passOn(event);
    };
    session.on("chat", (line) => this.#hear(line));
  }

  /**
   * Whether a sentence is being typed. The field then stays through the start of a round, or the rest would act as
   * commands. A phone's keyboard sends none, and would hide the board.
   */
  get typing() {
    const begun = this.#input.value !== "" || !this.#session.own?.alive;
    return document.activeElement === this.#input && begun && !matchMedia("(pointer: coarse)").matches;
  }

  update() {
    const { frame, running, joined, alone } = this.#session;
    const unused = this.#solo && alone && this.#said.childElementCount === 0 && document.activeElement !== this.#input;
    this.#show(running ? this.typing : !unused);
    this.#crashes.hidden = !running || frame.snakes.length === 1;
    if (frame.round !== this.#last.round) this.#crashes.replaceChildren();
    for (const snake of crashesBetween(this.#last, frame)) {
      append(this.#crashes, this.#line(snake, crashLine(frame, snake, joined.you)), KEPT_CRASHES);
    }
    this.#last = frame;
    this.#outbox.flush();
  }

  /** Someone who has a snake to steer keeps the keys for that. */
  focus() {
    const { frame, running, own } = this.#session;
    if (frame.no_chat) return notify(t("error.chat_off"));
    if (running && own?.alive) return notify(t("chat.closed"));
    this.#show(true);
    return this.#input.focus();
  }

  /** @param {boolean} shown */
  #show(shown) {
    this.#talk.hidden = !shown || Boolean(this.#session.frame.no_chat);
    this.#advice.hidden = !this.#session.running;
  }

  #send() {
    const text = this.#input.value;
    if (text.trim() === "" || this.#outbox.add(text)) this.#input.value = "";
    else notify(t("error.chat_too_fast"));
    this.#lines.scrollTop = this.#lines.scrollHeight;
    if (this.#session.running) this.#input.blur();
  }

  /** @param {Line} line */
  #hear({ name, text, from = 0, watcher }) {
    const { frame, joined } = this.#session;
    const speaker = h("b", "", h("bdi", "", name), from === 0 && h("small", "", ` (${t("badge.watching")})`));
    const line = this.#line(snakeOf(frame, from), speaker, " ", h("bdi", "", text));
    append(this.#said, line, KEPT_LINES);
    this.#show(true);
    this.#lines.scrollTop = this.#lines.scrollHeight;
    // On a phone the log is usually below the edge of the screen.
    const { top, bottom } = line.getBoundingClientRect();
    const own = from ? from === joined.you : watcher === joined.watcher;
    if (!own && (top < 0 || bottom > innerHeight)) notify(`${from ? name : t("chat.watcher", { name })}: ${text}`);
  }

  /**
   * @param {Snake | undefined} snake whose colour marks the line
   * @param {...(Node | string)} content
   */
  #line(snake, ...content) {
    const line = h("p", "", ...content);
    if (snake) paintSeat(line, this.#session.frame, snake.color);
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
