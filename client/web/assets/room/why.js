// "Why did I die?": the last two seconds before the player's crash, close up and in slow motion.

/** @import { Session } from "../net/session.js" */
/** @import { Frame } from "../protocol/frame.js" */
import { Board } from "../board/board.js";
import { Playback } from "../board/playback.js";
import { button, h, iconButton, say } from "../dom.js";
import { snakeOf } from "../protocol/frame.js";
import { crashLine, t } from "../text/text.js";
import { recordedCrash, showsCrash } from "./footage.js";

const SLOW_MOTION = 0.35;
const CLOSE_UP_CELLS = 190;
/** The crash stays on show for this long before the scene starts again. */
const HOLD_MS = 1800;

export class Why {
  /** What killed the player's snake last in this round, if anything has. */
  cause = "";
  #session;
  #board;
  #caption = h("p");
  /** @type {Frame[]} */
  #frames = [];
  /** @type {Playback | undefined} */
  #playback;
  #playedUntil = 0;
  #alive = false;
  /** @type {Element | null} What had the focus before. */
  #opener = null;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   */
  constructor(session, signal) {
    this.#session = session;
    this.#board = new Board(t("why.title"), (now) => this.#scene(now), signal);
    const head = h(
      "header",
      "",
      h("h2", "", t("why.title")),
      iconButton("close", t("common.close"), () => this.close()),
    );
    this.element = h("section", { className: "card why", hidden: true }, head, this.#board.canvas, this.#caption);
    this.element.addEventListener("focusout", ({ relatedTarget }) => {
      if (this.open && relatedTarget instanceof Element && relatedTarget.closest(".lobby")) this.close();
    });
  }

  get open() {
    return this.#playback !== undefined;
  }

  update() {
    const { frame, own, pilot, timeline } = this.#session;
    if (this.cause && this.#frames[0].round !== frame.round) {
      this.cause = "";
      this.close();
    }
    if (own?.death && (this.#alive || !this.cause)) {
      this.#frames = [...timeline.frames];
      const crash = t("common.sentence", { words: crashLine(frame, own, own.id) });
      this.cause = pilot.lateCrash ? `${crash} ${t("why.late_turn")}` : crash;
    }
    this.#alive = own?.alive ?? false;
  }

  button() {
    return button(t("why.title"), () => this.toggle(), { key: "X" });
  }

  toggle() {
    if (this.open || !this.cause) return this.close();
    this.#play();
    if (this.#board.canvas.hidden) this.#recall();
    say(this.#caption, this.cause);
    this.element.hidden = false;
    // Between rounds it covers the controls. During one, the keys stay with the game.
    if (!this.#session.running) {
      this.#opener = document.activeElement;
      this.element.querySelector("button")?.focus();
    }
    return this.#board.wake();
  }

  close() {
    this.#playback = undefined;
    if (this.element.matches(":focus-within") && this.#opener instanceof HTMLElement) this.#opener.focus();
    this.element.hidden = true;
  }

  #play() {
    const frames = this.#frames;
    this.#playback = new Playback({ length: frames.length, frame: (position) => frames[position] });
    this.#playback.speed = SLOW_MOTION;
    this.#board.canvas.hidden = !showsCrash(frames, this.#session.joined.you);
  }

  async #recall() {
    const playback = this.#playback;
    const frames = await recordedCrash(this.#session.frame, this.#session.joined.you);
    if (frames.length === 0 || playback !== this.#playback) return;
    this.#frames = frames;
    this.#play();
  }

  /** @param {number} now */
  #scene(now) {
    const playback = this.#playback;
    if (!playback) return undefined;
    if (playback.playing) {
      this.#playedUntil = now;
    } else if (now - this.#playedUntil > HOLD_MS) {
      playback.seek(0);
      playback.playing = true;
    }
    this.#board.wake();
    const { you } = this.#session.joined;
    const killer = snakeOf(this.#frames[this.#frames.length - 1], you)?.death?.by;
    /** @param {{id: number, name: string}} snake */
    const tag = ({ id, name }) => (id === you ? t("game.you") : id === killer ? name : "");
    return { ...playback.scene(now), you, tag, closeUp: CLOSE_UP_CELLS };
  }
}
