// What is said over the board during a round: the countdown, a pause, a crash, a lost connection.

/** @import { Child } from "../dom.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Station } from "./station.js" */
/** @import { Why } from "./why.js" */
import { button, h, refiller } from "../dom.js";
import { isEvening } from "../protocol/frame.js";
import { crashLine, t } from "../text/text.js";
import { mayPause, mayRestart, perform, restart, seatOffer, takeSeat, watcherLine } from "./actions.js";
import { legend } from "./legend.js";

export class Overlay {
  element = h("div", { className: "overlay", role: "status" });
  #refill = refiller(this.element);
  #station;
  #session;
  #why;

  /**
   * @param {Station} station
   * @param {Why} why
   */
  constructor(station, why) {
    this.#station = station;
    this.#session = station.first;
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
      seatOffer(this.#session),
      this.#session.placeInLine,
      this.#secondLine(),
      own?.id,
    ];
    this.#refill(shown, () => [this.#content(), connected && frame.phase === "countdown" && legend(frame.goal)]);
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
          const offer = seatOffer(session);
          const seat = offer !== "" && button(offer, () => takeSeat(session), { key: "Enter" });
          return h("p", "banner", watcherLine(session), seat);
        }
        if (own.benched) {
          if (isEvening(frame)) return h("p", "banner", t("series.enter_next"));
          const ready = () => this.#station.setReady(true);
          return h("p", "banner", t("game.benched"), !own.ready && button(t("game.join_in"), ready, { key: "Enter" }));
        }
        return h("p", "banner", ...this.#mishaps());
      default:
        return undefined;
    }
  }

  /** @returns {Child[]} */
  #mishaps() {
    const { first, second, pad } = this.#station;
    const other = this.#secondLine();
    if (!first.own?.death) return [other || undefined];
    if (second) return [h("span", "", crashLine(first.frame, first.own, 0)), other !== "" && h("span", "", other)];
    // On a controller any button here would lie under a thumb.
    return [this.#why.cause, !pad && this.#why.button(), wayOn(first)];
  }

  /** What keeps the second player from steering, if anything does. */
  #secondLine() {
    const { second } = this.#station;
    if (!second?.own) return "";
    const { name, benched } = second.own;
    if (!second.connected) return t("second.out", { name, reason: t("game.reconnecting") });
    if (benched) return t("second.out", { name, reason: t("series.enter_next") });
    return crashLine(second.frame, second.own, 0);
  }
}

/**
 * Where snakes return there is no button, since a thumb that is still steering would give the round up.
 * @param {Session} session
 */
function wayOn(session) {
  const { goal } = session.frame;
  if (goal?.returns) return h("small", "", goal.course ? t("goal.course_crash") : t("game.back_soon"));
  return (
    mayRestart(session) && button(t("game.restart"), () => restart(session), { className: "primary", key: "Enter" })
  );
}
