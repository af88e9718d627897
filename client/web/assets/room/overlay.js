// What is said over the board during a round: the countdown, a pause, a crash, a lost connection.

/** @import { Child } from "../dom.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Why } from "./why.js" */
import { button, h, refiller } from "../dom.js";
import { t } from "../text/text.js";
import { mayPause } from "./header.js";
import { play } from "./plan.js";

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
    if (!session.connected) return h("div", "card sign", h("span", "spinner"), t("game.reconnecting"));
    switch (frame.phase) {
      case "countdown":
        return h("b", "count", String(frame.countdown ?? ""));
      case "waiting":
        return h(
          "p",
          "banner",
          h("span", "keyboard", t("game.press_to_start")),
          h("span", "touch", t("browser.swipe_to_start")),
        );
      case "paused": {
        const resume = () => session.send({ type: "pause", paused: false });
        const way = mayPause(session) && button(t("game.resume"), resume, { className: "primary", key: "Space" });
        return h("div", "card sign", h("h2", "", t("game.paused")), way);
      }
      case "playing":
        if (!own) return h("p", "banner", t("lobby.watching"), seatButton(session));
        if (own.benched) {
          const ready = () => session.send({ type: "ready" });
          return h("p", "banner", t("game.benched"), !own.ready && button(t("game.join_in"), ready, { key: "Enter" }));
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
  return button(t("lobby.take_seat"), () => play({ room: joined.room, join: {} }, true));
}
