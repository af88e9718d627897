// The bar above the board: what is being played, the time left, the round trip, pause and the menu.

/** @import { Session } from "../net/session.js" */
/** @import { Menu } from "./menu.js" */
import { h, iconButton, say } from "../dom.js";
import { heading } from "../screens/page.js";
import { setting } from "../settings.js";
import { gameTitle, minutes, named, roomTitle, t } from "../text/text.js";
import { mayPause, perform } from "./actions.js";

const SLOW_RTT_MS = 200;

export class Header {
  #session;
  #room;
  #title = heading("");
  #details = h("small");
  #clock = h("b", "time");
  #rtt = h("span", { className: "rtt", title: t("game.round_trip") });
  #pause = iconButton("pause", t("keys.pause"), () => this.togglePause());

  /**
   * @param {Session} session
   * @param {boolean} solo
   * @param {Menu} menu
   */
  constructor(session, solo, menu) {
    this.#session = session;
    this.#room = !solo && !setting("hideInvitation") && t("lobby.room", { room: roomTitle(session.joined.room) });
    const words = h("div", "words", this.#title, this.#details);
    const menuButton = iconButton("menu", t("game.menu"), () => menu.open());
    this.element = h("header", "", menuButton, words, this.#clock, this.#rtt, this.#pause);
  }

  update() {
    const { frame, running, pilot, connected } = this.#session;
    const { map, pending, locked, time_limit } = frame;
    say(this.#title, pending ? t("lobby.pending") : gameTitle(frame));
    const details = [this.#room, map && named("map", map), locked && t("badge.locked")];
    say(this.#details, details.filter(Boolean).join(" · "));
    say(this.#clock, running && time_limit ? minutes((time_limit - frame.tick) * frame.tick_ms) : "");
    say(this.#rtt, connected ? `${Math.round(pilot.clock.rtt)} ms` : "–");
    this.#rtt.classList.toggle("slow", !connected || pilot.clock.rtt > SLOW_RTT_MS);
    this.#pause.hidden = !mayPause(this.#session);
    const [icon, label] = frame.phase === "paused" ? ["play", t("game.resume")] : ["pause", t("keys.pause")];
    if (this.#pause.title !== label)
      Object.assign(this.#pause, { className: `icon ${icon}`, ariaLabel: label, title: label });
  }

  /** The server says why, if the player may not. */
  togglePause() {
    const { running, own, frame } = this.#session;
    if (running && own) perform(this.#session, { type: "pause", paused: frame.phase !== "paused" });
  }
}
