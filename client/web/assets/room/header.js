// The bar above the board: what is being played, the player's score and rank, the time left, and the switches.

/** @import { Session } from "../net/session.js" */
/** @import { Menu } from "./menu.js" */
import { seatColor } from "../board/looks.js";
import { h, iconButton, say } from "../dom.js";
import { heading } from "../screens/page.js";
import { setting } from "../settings.js";
import { isMuted, toggleMute } from "../sound.js";
import { gameTitle, minutes, named, roomTitle, t } from "../text/text.js";
import { mayPause, perform } from "./actions.js";

const SLOW_RTT_MS = 200;

export class Header {
  #session;
  #room;
  #title = heading("");
  #details = h("small");
  #score = h("b");
  #rank = h("small");
  #standing = h("p", "standing", this.#score, this.#rank);
  #sound = iconButton("sound", t("browser.sound"), () => this.toggleSound());
  #clock = h("b", "time");
  #rtt = h("span", { className: "rtt", title: t("game.round_trip") });
  #pause = iconButton("pause", t("keys.pause"), () => this.togglePause());

  /**
   * @param {Session} session
   * @param {boolean} solo
   * @param {Menu} menu
   * @param {HTMLElement} buttonsToggle
   */
  constructor(session, solo, menu, buttonsToggle) {
    this.#session = session;
    this.#room = !solo && !setting("hideInvitation") && t("lobby.room", { room: roomTitle(session.joined.room) });
    const words = h("div", "words", this.#title, this.#details);
    const menuButton = iconButton("menu", t("game.menu"), () => menu.open());
    const figures = h("div", "figures", this.#standing, this.#clock, this.#rtt);
    this.element = h("header", "", menuButton, words, figures, buttonsToggle, this.#sound, this.#pause);
  }

  update() {
    const { frame, running, pilot, connected } = this.#session;
    const { map, pending, locked, time_limit } = frame;
    say(this.#title, pending ? t("lobby.pending") : gameTitle(frame));
    const details = [
      this.#room,
      map && named("map", map),
      this.#room && frame.private && t("badge.private"),
      locked && t("badge.locked"),
    ];
    say(this.#details, details.filter(Boolean).join(" · "));
    say(this.#clock, running && time_limit ? minutes((time_limit - frame.tick) * frame.tick_ms) : "");
    say(this.#rtt, connected ? `${Math.round(pilot.clock.rtt)} ms` : "–");
    this.#rtt.classList.toggle("slow", !connected || pilot.clock.rtt > SLOW_RTT_MS);
    this.#showStanding();
    this.#sound.ariaPressed = String(!isMuted());
    this.#pause.hidden = !mayPause(this.#session);
    const [icon, label] = frame.phase === "paused" ? ["play", t("game.resume")] : ["pause", t("keys.pause")];
    if (this.#pause.title !== label)
      Object.assign(this.#pause, { className: `icon ${icon}`, ariaLabel: label, title: label });
  }

  toggleSound() {
    toggleMute();
    this.update();
  }

  /** The standings may be cut short on a small screen, but this never is. */
  #showStanding() {
    const { frame, own, running } = this.#session;
    this.#standing.hidden = !running || !own || own.benched === true;
    if (!own) return;
    const total = frame.snakes.filter(({ place }) => place).length;
    const ranked = own.place !== undefined && own.place > 0 && total > 1;
    // Where trails never end there is nothing to score.
    say(this.#score, frame.goal?.trails ? "" : String(own.score));
    say(
      this.#rank,
      ranked ? t("game.rank", { place: own.place ?? 0, total }) : frame.goal?.trails ? "" : t("game.score"),
    );
    this.#standing.style.setProperty("--seat", seatColor(frame, own.color));
  }

  /** The server says why, if the player may not. */
  togglePause() {
    const { running, own, frame } = this.#session;
    if (running && own) perform(this.#session, { type: "pause", paused: frame.phase !== "paused" });
  }
}
