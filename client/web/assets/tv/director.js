// Decides what the big screen shows at each moment of the evening.

/** @import { Session } from "../net/session.js" */
/** @import { Frame } from "../protocol/frame.js" */
/** @import { Moment } from "./moment.js" */
import { titlePicture } from "../board/pictures.js";
import { fill, h, say } from "../dom.js";
import { explain, t } from "../text/text.js";
import { Feed } from "./feed.js";
import { lobby } from "./lobby.js";
import { decidingMoment } from "./moment.js";
import { podium } from "./podium.js";
import { REPLAY_MS, replay } from "./replay.js";
import { round } from "./round.js";
import { standings } from "./standings.js";
import { isAwaited } from "./words.js";

/**
 * @typedef {{element: HTMLElement, update: () => void}} View
 * @typedef {(signal: AbortSignal) => View} Build The signal says that the view has been taken down.
 */

/** The board stays for this long after a round, so that the ending is seen live before it is seen again. */
const LINGER_MS = 500;
/** The last result stays for this long after everyone has left. Then the screen invites the next crowd. */
const DESERTED_MS = 120_000;

export class Director {
  #stage = h("div");
  #outage = h("p", { className: "outage", role: "status" });
  element = h("div", "", this.#stage, this.#outage);
  #feed;
  #occupiedAt = 0;
  /** @type {{name: string, session?: Session, view: View, visit: AbortController} | undefined} */
  #shown;
  /** @type {Frame | undefined} */
  #lastFrame;
  /** @type {{round: number, part: "live" | "replay", moment: Moment} | undefined} */
  #ending;

  /** @param {string} room */
  constructor(room) {
    this.#feed = new Feed(room, () => this.#update());
    this.#update();
  }

  #update() {
    const { session } = this.#feed;
    if (session) this.#noteEnding(session);
    if (!session || session.running || session.frame.snakes.some(isAwaited)) this.#occupiedAt = performance.now();
    const [name, build] = session ? this.#choose(session) : this.#notice();
    if (this.#shown?.name !== name || this.#shown.session !== session) {
      this.#shown?.visit.abort();
      const visit = new AbortController();
      this.#shown = { name, session, visit, view: build(visit.signal) };
      fill(this.#stage, this.#shown.view.element);
    }
    this.#shown.view.update();
    say(this.#outage, session && !session.connected ? t("game.reconnecting") : "");
  }

  /**
   * @param {Session} session
   * @returns {[name: string, Build]}
   */
  #choose(session) {
    const { frame, running } = session;
    const ending = this.#ending;
    const deserted = performance.now() - this.#occupiedAt > DESERTED_MS;
    if (frame.phase === "lobby" || deserted) return ["lobby", (signal) => lobby(session, signal)];
    if (running || ending?.part === "live") return [`round ${frame.round}`, (signal) => round(session, signal)];
    if (ending) return ["replay", (signal) => replay(ending.moment, signal)];
    if (frame.series?.champions) return ["podium", () => podium(session)];
    return [`standings ${frame.round}`, () => standings(session)];
  }

  /** @returns {[name: string, Build]} */
  #notice() {
    /** @type {Build} */
    const build = (signal) => {
      const [reason, advice] = [h("h1", { role: "status" }), h("p")];
      const update = () => {
        const { refusal } = this.#feed;
        const own = { kicked: t("tv.kicked"), room_locked: t("tv.locked_out") }[refusal?.code ?? ""];
        say(reason, refusal ? (own ?? explain(refusal)) : t("common.connecting"));
        say(advice, refusal ? t("tv.keeps_trying") : "");
      };
      return { element: h("section", "notice", titlePicture(t("about.title"), signal), reason, advice), update };
    };
    return ["notice", build];
  }

  /**
   * Only an ending that was seen is replayed, and the next round cuts the replay short.
   * @param {Session} session
   */
  #noteEnding({ frame, timeline }) {
    const seen = frame.phase === "over" && this.#lastFrame?.phase === "playing";
    this.#lastFrame = frame;
    if (frame.phase !== "over" || frame.round !== this.#ending?.round) this.#ending = undefined;
    const moment = seen && decidingMoment(timeline.frames);
    if (!moment) return;

    this.#ending = { round: frame.round, part: "live", moment };
    /** @type {(delay: number, part?: "replay") => void} */
    const cut = (delay, part) => {
      setTimeout(() => {
        if (this.#ending?.moment !== moment) return;
        this.#ending = part && { ...this.#ending, part };
        this.#update();
      }, delay);
    };
    cut(LINGER_MS, "replay");
    cut(LINGER_MS + REPLAY_MS);
  }
}
