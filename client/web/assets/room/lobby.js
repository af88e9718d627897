// The card between rounds: the rules or the result, getting ready, the invitation and the host's controls.

/** @import { Child } from "../dom.js" */
/** @import { Evening } from "../evening/evening.js" */
/** @import { HostControls } from "./host.js" */
/** @import { People } from "./people.js" */
/** @import { Station } from "./station.js" */
/** @import { Why } from "./why.js" */
import { isCrowded } from "../board/looks.js";
import { ask } from "../dialog.js";
import { button, h, link, refiller, say, styleSheet, tabLink } from "../dom.js";
import { bigScreenPath, replayPath } from "../navigation.js";
import { isEvening } from "../protocol/frame.js";
import { nextLine } from "../text/night.js";
import { t } from "../text/text.js";
import { isHost, mayRestart, part, perform, restart, seatOffer, takeSeat, watcherLine, withPart } from "./actions.js";
import { invitation, invitationTitle } from "./invitation.js";
import { Summary } from "./summary.js";

/** Keys that were meant for the round must not dismiss its result. */
const IN_FLIGHT_MS = 600;
/** On a narrower screen the host's controls would push the list of players out of sight. */
const ROOMY_PIXELS = 800;

export class Lobby {
  /** Where the list of players stands on a narrow screen. */
  listPlace = h("div", "list-place");
  #station;
  #session;
  #why;
  #people;
  #solo;
  /** @type {HostControls | undefined} */
  #host;
  #setup;
  #summary;
  /** @type {Evening | undefined} */
  #evening;
  #addEvening = part(
    () => Promise.all([import("../evening/evening.js"), styleSheet("evening/evening.css")]),
    ([{ Evening }]) => {
      this.#evening = new Evening(this.#station);
      this.#summary.element.after(this.#evening.podium);
      this.listPlace.before(this.#evening.element);
      this.update();
    },
  );
  #addHost = part(
    () => import("./host.js"),
    ({ HostControls }) => {
      this.#host = new HostControls(this.#session, this.#solo);
      this.#setup.append(this.#host.element);
    },
  );
  #extras = h("div", "actions extras");
  #refillExtras = refiller(this.#extras);
  #main = button("", () => this.confirm(), { key: "Enter" });
  #hold = button("", () => perform(this.#session, { type: "pause", paused: !this.#session.frame.series?.held }));
  #start = button(t("series.start_now"), () => perform(this.#session, { type: "start" }));
  #end = button(t("series.end"), () =>
    ask(t("series.confirm_end"), t("series.end"), () => this.#betweenRounds && perform(this.#session, { type: "end" })),
  );
  #bigScreen;
  #note = h("p", "note");
  #invite;
  #runningAt = -Infinity;

  /**
   * @param {Station} station
   * @param {boolean} solo
   * @param {Why} why
   * @param {People} people
   */
  constructor(station, solo, why, people) {
    const session = station.first;
    this.#station = station;
    this.#session = session;
    this.#why = why;
    this.#people = people;
    this.#solo = solo;
    this.#summary = new Summary(station, why);
    this.#bigScreen = tabLink(bigScreenPath(session.joined.room), t("invite.open_big_screen"));
    this.#setup = h("details", { open: innerWidth >= ROOMY_PIXELS }, h("summary", "", t("host.change_game")));
    this.#invite = h("details", { open: !station.pad, hidden: solo }, h("summary"), invitation(session.joined));
    const onward = h("div", "actions onward", this.#main, this.#start, this.#hold, this.#end, this.#bigScreen);
    const parts = [this.#summary.element, onward, this.#note, this.listPlace, this.#extras, this.#invite, this.#setup];
    this.element = h("section", "card lobby", ...parts);
    this.#main.onclick = () => this.confirm();
    // A double click would take back what it began by saying, or press whatever has moved under the pointer.
    /** @param {MouseEvent} event */
    const dropRepeat = (event) => {
      if (event.detail > 1 && event.target instanceof Element && event.target.closest("button"))
        event.stopPropagation();
    };
    this.element.addEventListener("click", dropRepeat, { capture: true });
  }

  update() {
    const { frame, own, running, connected } = this.#session;
    if (running && !this.element.hidden) this.element.scrollTop = 0;
    this.element.hidden = running || !connected;
    if (isEvening(frame)) this.#addEvening();
    this.#summary.update();
    if (running) {
      this.#runningAt = performance.now();
      this.#invite.open = this.#setup.open = false;
      return;
    }
    this.#evening?.update();
    this.#showWaysOn();
    say(this.#invite.children[0], invitationTitle(frame));
    say(this.#note, this.#status());
    this.#note.className = this.#betweenRounds ? "next" : "note";
    const over = frame.phase === "over";
    const { maySeatSecond } = this.#station;
    const mayPaint = own !== undefined && !frame.teams && !this.#solo;
    const paint = () => withPart(import("./colors.js"), ({ openColors }) => openColors(this.#station));
    this.#refillExtras([over, frame.replay, this.#why.cause, this.#people.title, mayPaint, maySeatSecond], () => [
      ...(over ? this.#afterthoughts() : []),
      !this.#solo && button(this.#people.title, () => this.#people.open(), { key: "M" }),
      mayPaint && button(t("lobby.color"), paint),
      maySeatSecond && !over && button(t("second.title"), () => this.#station.openSecond(), { className: "keyboard" }),
    ]);
    this.#setup.hidden = !isHost(this.#session);
    if (isHost(this.#session)) this.#addHost();
    this.#host?.update();
  }

  /** Seats a watcher, restarts after a crash, enters the running round, or says whether the player is ready. */
  confirm() {
    const session = this.#session;
    const { own, running } = session;
    // Of a course only the best run counts, so another may begin whenever the clock runs.
    const { day, phase } = session.frame;
    const settled = day || performance.now() - this.#runningAt > IN_FLIGHT_MS;
    if (seatOffer(session)) takeSeat(session);
    else if ((day ? phase === "playing" : own?.death) && mayRestart(session)) restart(session);
    else if (own && running && !isEvening(session.frame)) this.#station.setReady(!own.benched || !own.ready);
    else if (own && !running && settled) this.#station.setReady(!this.#allReady);
  }

  get #allReady() {
    return this.#station.sessions.every(({ own }) => own?.ready);
  }

  /** Whether a series waits for its next round. */
  get #betweenRounds() {
    const { frame, running } = this.#session;
    return !running && frame.series !== undefined && frame.series.played > 0 && !frame.series.champions;
  }

  #showWaysOn() {
    const session = this.#session;
    const { frame, own } = session;
    const again = frame.series?.champions ? t("series.new") : t("result.play_again");
    const start = frame.phase === "over" && !this.#betweenRounds ? again : t("lobby.ready");
    const label = !own ? seatOffer(session) : this.#allReady ? t("lobby.not_ready") : start;
    say(this.#main.children[0], label);
    this.#main.className = this.#allReady ? "large" : "primary large";
    this.#main.hidden = label === "";

    const hosts = isHost(session) && !this.#solo;
    this.#start.hidden = !hosts || (session.alone && !frame.series);
    this.#hold.hidden = this.#end.hidden = !hosts || !this.#betweenRounds;
    this.#bigScreen.hidden = !hosts || frame.phase !== "lobby" || this.#station.pad;
    say(this.#hold.children[0], frame.series?.held ? t("series.release") : t("series.hold"));
  }

  #status() {
    const { frame, own } = this.#session;
    const people = frame.snakes.filter(({ bot, program }) => !bot || program);
    const ready = people.filter(({ ready }) => ready).length;
    const waiting = own && this.#allReady && t("lobby.waiting");
    const clock = frame.countdown ? t("lobby.starts_in", { seconds: frame.countdown }) : waiting;
    const lines = [
      !own && watcherLine(this.#session),
      frame.too_few ? t("team.empty") : this.#betweenRounds ? nextLine(frame) : clock,
      isCrowded(frame) && !this.#betweenRounds && t("lobby.ready_count", { ready, total: people.length }),
    ];
    return lines.filter(Boolean).join(" · ");
  }

  /** @returns {Child[]} */
  #afterthoughts() {
    const { frame } = this.#session;
    const [path, label] = [replayPath(frame.replay), t("result.watch_replay")];
    return [
      this.#why.cause !== "" && this.#why.button(),
      frame.replay !== "" && (this.#solo ? link(path, "button", label) : tabLink(path, label)),
      this.#solo && link("", "button", t("menu.title")),
    ];
  }
}
