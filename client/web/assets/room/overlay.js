// What is said over the board during a round: the countdown, a pause, a crash, a lost connection.

/** @import { Child } from "../dom.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Why } from "./why.js" */
import { button, h, refiller } from "../dom.js";
import { t } from "../text/text.js";
import { mayPause, mayRestart, perform, restart, seatIsFree, takeSeat } from "./actions.js";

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
      mayRestart(this.#session),
      seatIsFree(this.#session),
      own?.id,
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
        const resume = () => perform(session, { type: "pause", paused: false });
        const way = mayPause(session) && button(t("game.resume"), resume, { className: "primary", key: "Space" });
        return h("div", "card sign", h("h2", "", t("game.paused")), way);
      }
      case "playing":
        if (!own) {
          const seat = seatIsFree(session) && button(t("lobby.take_seat"), () => takeSeat(session), { key: "Enter" });
          return h("p", "banner", t("lobby.watching"), seat);
        }
        if (own.benched) {
          const ready = () => perform(session, { type: "ready" });
          return h("p", "banner", t("game.benched"), !own.ready && button(t("game.join_in"), ready, { key: "Enter" }));
        }
        return own.death && h("p", "banner", this.#why.cause, this.#why.button(), wayOn(session));
      default:
        return undefined;
    }
  }
}

/**
 * Where snakes return there is no button, since a thumb that is still steering would give the round up.
 * @param {Session} session
 */
function wayOn(session) {
  if (session.frame.goal?.returns) return h("small", "", t("game.back_soon"));
  return (
    mayRestart(session) && button(t("game.restart"), () => restart(session), { className: "primary", key: "Enter" })
  );
}
