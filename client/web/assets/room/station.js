// How this page is used in a room: by one player at the board, by two on one keyboard, or as a controller.

/** @import { Session } from "../net/session.js" */
/** @import { Plan } from "./plan.js" */
import { perform, withPart } from "./actions.js";

/** It raises "change" whenever its use, or anything in one of its sessions, has changed. */
export class Station extends EventTarget {
  /** Whether the page is a controller for the big screen, and shows no board. */
  pad = false;
  /** @type {Session | undefined} The second player's, once it has its first frame. */
  second;
  /** @type {Plan["second"]} Their seat, also while they are on the way to it. */
  secondSeat;

  /**
   * @param {Session} first
   * @param {AbortSignal} signal says that the room has been left
   */
  constructor(first, signal) {
    super();
    this.first = first;
    this.signal = signal;
    first.on("change", () => this.changed(), { signal });
  }

  get sessions() {
    return this.second ? [this.first, this.second] : [this.first];
  }

  /** The snakes that are steered from here. */
  get ids() {
    return this.sessions.map(({ joined }) => joined.you);
  }

  get maySeatSecond() {
    return this.first.own !== undefined && this.first.frame.max_players > 1 && !this.pad;
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {boolean} on */
  usePad(on) {
    this.pad = on;
    this.changed();
  }

  /** Asks who the second player is, or shows the two. */
  openSecond() {
    withPart(import("./second.js"), ({ openSecond }) => openSecond(this));
  }

  /** @param {NonNullable<Plan["second"]>} seat */
  restoreSecond(seat) {
    this.secondSeat = seat;
    withPart(import("./second.js"), ({ seatSecond }) => seatSecond(this, seat));
  }

  /**
   * One key speaks for both players. During a round it enters those who sit it out.
   * @param {boolean} ready
   */
  setReady(ready) {
    for (const session of this.sessions.reverse())
      if (!session.running || session.own?.benched) perform(session, { type: "ready", ready });
  }
}
