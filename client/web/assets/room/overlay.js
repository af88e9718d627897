// What is said over the board during a round: the countdown, a pause, a crash, a lost connection.

/** @import { Child } from "../dom.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Why } from "./why.js" */
import { button, h, refiller } from "../dom.js";
import { t } from "../text/text.js";
import { play } from "./entrance.js";
import { mayPause } from "./header.js";

export class Overlay {
  element = h("div", { className: "overlay", role: "status" });
  #refill = refiller(this.element);
  #session;
  #why;

  /**
   * @param {Session} session
   * @param {Why} why
   */
  constructor(session, why) {
    this.#session = session;
    this.#why = why;
  }

  update() {
    const { frame, own, connected } = this.#session;
    const shown = [
      connected,
      frame.phase,
      frame.countdown,
      own?.benched,
      own?.ready,
      own?.death,
      mayPause(this.#session),
    ];
    this.#refill(shown, () => [this.#content()]);
  }

  /** @returns {Child} */
  #content() {
    const session = this.#session;
    const { frame, own } = session;
    if (!session.connected) return h("div", "card sign", h("span", "spinner"), t.reconnecting);
    switch (frame.phase) {
      case "countdown":
        return h("b", "count", String(frame.countdown ?? ""));
      case "waiting":
        return h("p", "banner", h("span", "keyboard", t.steerToStart), h("span", "touch", t.swipeToStart));
      case "paused": {
        const resume = () => session.send({ type: "pause", paused: false });
        const way = mayPause(session) && button(t.resume, resume, { className: "primary", key: "Space" });
        return h("div", "card sign", h("h2", "", t.paused), way);
      }
      case "playing":
        if (!own) return h("p", "banner", t.watching, seatButton(session));
        if (own.benched) {
          const ready = () => session.send({ type: "ready" });
          return h("p", "banner", t.benched, !own.ready && button(t.enter, ready, { key: "Enter" }));
        }
        return own.death && h("p", "banner", this.#why.cause, this.#why.button());
      default:
        return undefined;
    }
  }
}

/**
 * Lets a watcher become a player.
 * @param {Session} session
 */
export function seatButton({ joined }) {
  return button(t.takeSeat, () => play({ room: joined.room, join: {} }, true));
}
