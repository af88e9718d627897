// The bar above the board: what is being played, the player's score and rank, the time left, and the switches.

/** @import { Session } from "../net/session.js" */
/** @import { Menu } from "./menu.js" */
/** @import { Station } from "./station.js" */
import { paintSeat } from "../board/looks.js";
import { h, iconButton, say } from "../dom.js";
import { rankOf } from "../protocol/teams.js";
import { heading } from "../screens/page.js";
import { setting } from "../settings.js";
import { isMuted, toggleMute } from "../sound.js";
import { roundLine } from "../text/night.js";
import { gameTitle, minutes, named, roomTitle, t } from "../text/text.js";
import { mayPause, perform } from "./actions.js";
import { Pace } from "./pace.js";

const SLOW_RTT_MS = 200;

export class Header {
  #station;
  #session;
  #room;
  #title = heading("");
  #details = h("small");
  #standings = [new OwnStanding(), new OwnStanding()];
  #sound = iconButton("sound", t("browser.sound"), () => this.toggleSound());
  #clock = h("b", "time");
  #pace = new Pace();
  #rtt = h("span", { className: "rtt", title: t("game.round_trip") });
  #pause = iconButton("pause", t("keys.pause"), () => this.togglePause());

  /**
   * @param {Station} station
   * @param {boolean} solo
   * @param {Menu} menu
   * @param {HTMLElement} buttonsToggle
   */
  constructor(station, solo, menu, buttonsToggle) {
    const session = station.first;
    this.#station = station;
    this.#session = session;
    this.#room = !solo && !setting("hideInvitation") && t("lobby.room", { room: roomTitle(session.joined.room) });
    const words = h("div", "words", this.#title, this.#details);
    const menuButton = iconButton("menu", t("game.menu"), () => menu.open());
    const gauges = [...this.#standings, this.#pace].map(({ element }) => element);
    this.figures = h("div", "figures", ...gauges, this.#clock, this.#rtt);
    this.element = h("header", "", menuButton, words, this.figures, buttonsToggle, this.#sound, this.#pause);
  }

  update() {
    const { frame, running, pilot, connected } = this.#session;
    const { map, pending, locked, time_limit, max_players: seats } = frame;
    // A map decides how many fit.
    const showsSeats = frame.fit && !running;
    say(this.#title, pending ? t("lobby.pending") : gameTitle(frame));
    const details = [
      running && roundLine(frame),
      frame.day,
      this.#room,
      map && (showsSeats ? t("series.map_seats", { map: named("map", map), seats }) : named("map", map)),
      this.#room && frame.private && t("badge.private"),
      locked && t("badge.locked"),
    ];
    say(this.#details, details.filter(Boolean).join(" · "));
    say(this.#clock, running && time_limit ? minutes((time_limit - frame.tick) * frame.tick_ms) : "");
    this.#pace.update(frame);
    say(this.#rtt, connected ? `${Math.round(pilot.clock.rtt)} ms` : "–");
    this.#rtt.classList.toggle("slow", !connected || pilot.clock.rtt > SLOW_RTT_MS);
    const { sessions } = this.#station;
    for (const [i, standing] of this.#standings.entries()) standing.update(sessions[i], sessions.length > 1);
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

  /** The server says why, if the player may not. */
  togglePause() {
    const { running, own, frame } = this.#session;
    if (running && own) perform(this.#session, { type: "pause", paused: frame.phase !== "paused" });
  }
}

/** A player's score and rank. The standings may be cut short on a small screen, but this never is. */
class OwnStanding {
  #score = h("b");
  #rank = h("small");
  element = h("p", "standing", this.#score, this.#rank);

  /**
   * @param {Session | undefined} session
   * @param {boolean} shared another player's stands beside it
   */
  update(session, shared) {
    const own = session?.running ? session.own : undefined;
    this.element.hidden = !own || own.benched === true;
    if (!session || !own) return;
    const { frame } = session;
    const { place = 0, total = 0 } = rankOf(frame, own) ?? {};
    // Where trails never end there is nothing to score.
    const unranked = frame.goal?.trails ? "" : t("game.score");
    const words = [shared && own.name, total > 1 ? t("game.rank", { place, total }) : unranked];
    say(this.#score, frame.goal?.trails ? "" : String(own.score));
    say(this.#rank, words.filter(Boolean).join(" · "));
    paintSeat(this.element, frame, own.color);
  }
}
