// The card between rounds: the rules or the result, getting ready, the invitation and the host's controls.

/** @import { Child } from "../dom.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Why } from "./why.js" */
import { button, h, link, refiller, say } from "../dom.js";
import { addressOf, replayPath } from "../navigation.js";
import { get } from "../net/api.js";
import { named, outcome, t } from "../text/text.js";
import { hostControls } from "./host.js";
import { invitation } from "./invitation.js";
import { seatButton } from "./overlay.js";

/** Keys that were meant for the round must not dismiss its result. */
const IN_FLIGHT_MS = 600;

export class Lobby {
  #session;
  #why;
  #solo;
  #host;
  #summary = h("div", { className: "summary", role: "status" });
  #refillSummary = refiller(this.#summary);
  #extras = h("div", "actions");
  #refillExtras = refiller(this.#extras);
  #ready = button("", () => this.confirm(), { className: "primary large", key: "Enter" });
  #clock = h("p", "note");
  #invite;
  #runningAt = -Infinity;
  /** @type {{round: number, score?: number}} The player's best from before that round. */
  #best = { round: 0 };

  /**
   * @param {Session} session
   * @param {boolean} solo
   * @param {Why} why
   * @param {AbortSignal} signal
   */
  constructor(session, solo, why, signal) {
    this.#session = session;
    this.#why = why;
    this.#solo = solo;
    this.#host = hostControls(session, !solo, signal);
    this.#invite = h("details", { open: true, hidden: solo }, h("summary", "", t.invite), invitation(session.joined));
    const action = session.own ? this.#ready : seatButton(session);
    const parts = [this.#summary, action, this.#clock, this.#extras, this.#invite, this.#host.element];
    this.element = h("section", "card lobby", ...parts);
  }

  update() {
    const { frame, own, running, connected } = this.#session;
    this.element.hidden = running || !connected;
    if (running) {
      this.#runningAt = performance.now();
      this.#invite.open = false;
      this.#recallBest();
      return;
    }
    const over = frame.phase === "over";
    this.#refillSummary([frame.phase, frame.round, frame.mode, this.#best], () =>
      over ? this.#result() : this.#rules(),
    );
    this.#refillExtras([over, frame.replay, this.#why.cause], () => (over ? this.#afterthoughts() : []));
    say(this.#ready.children[0], own?.ready ? t.waitingForOthers : over ? t.playAgain : t.ready);
    this.#ready.ariaDisabled = String(own?.ready ?? false);
    say(this.#clock, frame.countdown ? t.startsIn(frame.countdown) : "");
    this.#host.update();
  }

  /** Says that the player is ready, which also enters a benched one into the running round. */
  confirm() {
    const { own, running } = this.#session;
    const settled = performance.now() - this.#runningAt > IN_FLIGHT_MS;
    if (own && (running ? own.benched : settled)) this.#session.send({ type: "ready" });
  }

  /** @returns {Child[]} */
  #rules() {
    const { mode } = this.#session.frame;
    return [h("h2", "", named(t.modes, mode)), h("p", "", t.rules[mode])];
  }

  /** @returns {Child[]} */
  #result() {
    const { frame, own } = this.#session;
    const single = frame.snakes.length === 1;
    const played = own !== undefined && !own.benched;
    const won = played && frame.winners.includes(own.id) && (!single || own.alive);
    const title = won && frame.winners.length === 1 ? t.youWin : single ? t.gameOver : outcome(frame);
    const best = played && this.#best.round === frame.round ? this.#best.score : undefined;
    const record = own && best !== undefined && own.score > best;
    return [
      h("span", { className: "emblem", ariaHidden: "true" }, won ? "🏆" : single || own?.death ? "💀" : "🏁"),
      h("h2", "", title),
      single && played && h("b", "final", t.points(own.score)),
      won && frame.filled && h("p", "", t.filled),
      own?.death && h("p", "", this.#why.cause),
      single && (record ? h("p", "record", t.newBest) : !!best && h("p", "note", t.yourBest(best))),
    ];
  }

  /** @returns {Child[]} */
  #afterthoughts() {
    const { frame } = this.#session;
    const path = replayPath(frame.replay);
    // A new tab keeps the player's seat in a room with friends.
    const inNewTab = h("a", { className: "button", href: addressOf(path), target: "_blank" }, t.lastRound);
    return [
      this.#why.cause !== "" && this.#why.button(),
      frame.replay !== "" && (this.#solo ? link(path, "button", t.lastRound) : inNewTab),
      this.#solo && link("", "button", t.toMenu),
    ];
  }

  /** Asks while the round runs, since afterwards the best includes it. */
  #recallBest() {
    const { round, ranked, mode, speed, snakes } = this.#session.frame;
    if (this.#best.round === round) return;
    /** @type {{round: number, score?: number}} */
    const best = { round };
    this.#best = best;
    // Without an answer the result simply doesn't mention a best.
    if (ranked && snakes.length === 1)
      get("best", { mode, speed }).then(
        (answer) => Object.assign(best, answer),
        () => {},
      );
  }
}
