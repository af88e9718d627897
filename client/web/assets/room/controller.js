// A phone as a controller for the big screen: who the player is, and a wheel of four buttons that needs no looking at.

/** @import { Dir, Frame, Snake } from "../protocol/frame.js" */
/** @import { Sound } from "../sound.js" */
/** @import { Station } from "./station.js" */
import { bonusIcon } from "../board/bonuses.js";
import { heldBy } from "../board/legend.js";
import { paintSeat } from "../board/looks.js";
import { h, refiller, say } from "../dom.js";
import { onSwipes } from "../input.js";
import { rankOf } from "../protocol/teams.js";
import { teamName } from "../text/night.js";
import { t } from "../text/text.js";
import { arrows } from "./buttons.js";

/** Farther than on a board, since a thumb that slips on a button is not swiping. */
const SWIPE_PIXELS = 36;
/** @type {Partial<Record<Sound, number[]>>} Milliseconds on and off. */
const BUZZES = { bonus: [30, 40, 30], shatter: [120], crash: [250], go: [60], win: [80, 60, 80, 60, 250] };

export class Controller {
  #station;
  #name = h("bdi");
  #team = h("span");
  #place = h("b");
  #total = h("span");
  #held = h("div", "held");
  #refillHeld = refiller(this.#held);
  #waker = new Waker();
  card = h("div", "identity", h("p", "", this.#name, this.#team), this.#held, h("p", "rank", this.#place, this.#total));

  /**
   * @param {Station} station
   * @param {(heading: Dir) => void} steer
   */
  constructor(station, steer) {
    this.#station = station;
    this.wheel = h("div", "wheel", ...arrows(steer), h("span", "hub", t("controller.swipe")));
    this.wheel.onpointerdown = (event) => event.stopPropagation();
    // A long press would open the phone's own menu.
    this.wheel.oncontextmenu = () => false;
    onSwipes(this.wheel, steer, SWIPE_PIXELS);
    this.card.append(this.#waker.element);
  }

  /** @param {Set<Sound>} cues what has just happened to the player */
  update(cues) {
    const { first, pad } = this.#station;
    const { frame, running, own } = first;
    this.wheel.hidden = !pad || !running || !own || own.benched === true;
    this.card.hidden = !pad || !own;
    this.#waker.hold(pad);
    if (!pad || !own) return;

    const rank = placeToShow(frame, own);
    say(this.#name, own.name);
    say(this.#team, own.team ? teamName(own.team) : t("controller.look_up"));
    say(this.#place, rank ? String(rank.place) : "");
    say(this.#total, rank ? t("controller.of", { total: rank.total }) : "");
    const held = running ? heldBy(frame, own) : [];
    this.#refillHeld(held, () => held.map(([kind, words]) => h("p", "", bonusIcon(kind), words)));
    paintSeat(this.card, frame, own.color).classList.toggle("crashed", running && own.death !== undefined);
    paintSeat(this.wheel, frame, own.color);
    // A browser refuses to buzz before the first touch.
    for (const cue of cues)
      if (BUZZES[cue] && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZES[cue]);
  }
}

/**
 * The place in the round while it is played, and between the rounds of a series the place in that.
 * @param {Frame} frame
 * @param {Snake} own
 */
function placeToShow(frame, own) {
  if (frame.phase === "lobby" || frame.phase === "countdown") return undefined;
  const { standings, teams } = frame.series ?? {};
  if (!standings) return rankOf(frame, own);
  const standing = teams ? teams.find(({ team }) => team === own.team) : standings.find(({ id }) => id === own.id);
  return standing && { place: standing.place, total: (teams ?? standings).length };
}

/** On plain HTTP a page can have no wake lock, but a phone also stays awake for a video that is playing. */
class Waker {
  element = h("video", { muted: true, ariaHidden: "true" });
  #picture = h("canvas", { width: 16, height: 16 });

  /** @param {boolean} wanted */
  hold(wanted) {
    const video = this.element;
    if ("wakeLock" in navigator || wanted !== video.paused || document.hidden) return;
    if (!wanted) {
      video.pause();
      return;
    }
    video.toggleAttribute("playsinline", true);
    const pen = this.#picture.getContext("2d");
    video.srcObject ??= this.#picture.captureStream();
    pen?.fillRect(0, 0, 1, 1);
    // A phone that is saving its battery may refuse.
    video.play().catch(() => {});
  }
}
