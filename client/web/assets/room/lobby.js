// The card between rounds: the rules or the result, getting ready, the invitation and the host's controls.

/** @import { Child } from "../dom.js" */
/** @import { Session } from "../net/session.js" */
/** @import { Why } from "./why.js" */
import { button, h, link, refiller, say } from "../dom.js";
import { addressOf, replayPath } from "../navigation.js";
import { get } from "../net/api.js";
import { named, outcome, rules, t } from "../text/text.js";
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
    this.#invite = h(
      "details",
      { open: true, hidden: solo },
      h("summary", "", t("invite.title")),
      invitation(session.joined),
    );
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
    say(this.#ready.children[0], own?.ready ? t("lobby.waiting") : over ? t("result.play_again") : t("lobby.ready"));
    this.#ready.ariaDisabled = String(own?.ready ?? false);
    say(this.#clock, frame.countdown ? t("lobby.starts_in", { seconds: frame.countdown }) : "");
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
    return [h("h2", "", named("mode", mode)), h("p", "", rules(mode))];
  }

  /** @returns {Child[]} */
  #result() {
    const { frame, own } = this.#session;
    const single = frame.snakes.length === 1;
    const played = own !== undefined && !own.benched;
    const won = played && frame.winners.includes(own.id) && (!single || own.alive);
    const title =
      won && frame.winners.length === 1 ? t("result.you_win") : single ? t("result.game_over") : outcome(frame);
    const best = played && this.#best.round === frame.round ? this.#best.score : undefined;
    const record = own && best !== undefined && own.score > best;
    return [
      h("span", { className: "emblem", ariaHidden: "true" }, won ? "🏆" : single || own?.death ? "💀" : "🏁"),
      h("h2", "", title),
      single && played && h("b", "final", t("result.points", { count: own.score })),
      won && frame.filled && h("p", "", t("result.filled")),
      own?.death && h("p", "", this.#why.cause),
      single &&
        (record
          ? h("p", "record", t("result.new_best"))
          : !!best && h("p", "note", t("game.best_is", { score: best }))),
    ];
  }

  /** @returns {Child[]} */
  #afterthoughts() {
    const { frame } = this.#session;
    const path = replayPath(frame.replay);
    // A new tab keeps the player's seat in a room with friends.
    const inNewTab = h("a", { className: "button", href: addressOf(path), target: "_blank" }, t("result.watch_replay"));
    return [
      this.#why.cause !== "" && this.#why.button(),
      frame.replay !== "" && (this.#solo ? link(path, "button", t("result.watch_replay")) : inNewTab),
      this.#solo && link("", "button", t("menu.title")),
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
