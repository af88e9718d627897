// The card between rounds: the rules or the result, getting ready, the invitation and the host's controls.

/** @import { Child } from "../dom.js" */
/** @import { Session } from "../net/session.js" */
/** @import { People } from "./people.js" */
/** @import { Why } from "./why.js" */
import { button, h, link, refiller, say } from "../dom.js";
import { addressOf, replayPath } from "../navigation.js";
import { t } from "../text/text.js";
import { isHost, mayRestart, perform, restart, seatIsFree, takeSeat } from "./actions.js";
import { HostControls } from "./host.js";
import { invitation } from "./invitation.js";
import { Summary } from "./summary.js";

/** Keys that were meant for the round must not dismiss its result. */
const IN_FLIGHT_MS = 600;
/** On a narrower screen the host's controls would push the list of players out of sight. */
const ROOMY_PIXELS = 800;

export class Lobby {
  #session;
  #why;
  #people;
  #solo;
  #host;
  #setup;
  #summary;
  #extras = h("div", "actions");
  #refillExtras = refiller(this.#extras);
  #main = button("", () => this.confirm(), { key: "Enter" });
  #note = h("p", "note");
  #invite;
  #runningAt = -Infinity;

  /**
   * @param {Session} session
   * @param {boolean} solo
   * @param {Why} why
   * @param {People} people
   */
  constructor(session, solo, why, people) {
    this.#session = session;
    this.#why = why;
    this.#people = people;
    this.#solo = solo;
    this.#summary = new Summary(session, why);
    this.#host = new HostControls(session, solo);
    this.#setup = h(
      "details",
      { open: innerWidth >= ROOMY_PIXELS },
      h("summary", "", t("host.change_game")),
      this.#host.element,
    );
    this.#invite = h(
      "details",
      { open: true, hidden: solo },
      h("summary", "", t("invite.title")),
      invitation(session.joined),
    );
    const parts = [this.#summary.element, this.#main, this.#note, this.#extras, this.#invite, this.#setup];
    this.element = h("section", "card lobby", ...parts);
    // A double click would take back what it began by saying.
    this.#main.onclick = ({ detail }) => detail < 2 && this.confirm();
  }

  update() {
    const { frame, own, running, connected } = this.#session;
    this.element.hidden = running || !connected;
    this.#summary.update();
    if (running) {
      this.#runningAt = performance.now();
      this.#invite.open = this.#setup.open = false;
      return;
    }
    const over = frame.phase === "over";
    const start = over ? t("result.play_again") : t("lobby.ready");
    say(this.#main.children[0], !own ? t("lobby.take_seat") : own.ready ? t("lobby.not_ready") : start);
    this.#main.className = own?.ready ? "large" : "primary large";
    this.#main.hidden = !own && !seatIsFree(this.#session);
    const status = !own ? t("lobby.watching") : own.ready ? t("lobby.waiting") : "";
    say(this.#note, frame.countdown ? t("lobby.starts_in", { seconds: frame.countdown }) : status);
    this.#refillExtras([over, frame.replay, this.#why.cause, this.#people.title], () => [
      ...(over ? this.#afterthoughts() : []),
      !this.#solo && button(this.#people.title, () => this.#people.open(), { key: "M" }),
    ]);
    this.#setup.hidden = !isHost(this.#session);
    this.#host.update();
  }

  /** Seats a watcher, restarts after a crash, enters the running round, or says whether the player is ready. */
  confirm() {
    const { own, running } = this.#session;
    const settled = performance.now() - this.#runningAt > IN_FLIGHT_MS;
    if (seatIsFree(this.#session)) takeSeat(this.#session);
    else if (own?.death && mayRestart(this.#session)) restart(this.#session);
    else if (own && (running ? own.benched : settled)) perform(this.#session, { type: "ready", ready: !own.ready });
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
}
