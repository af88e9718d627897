// Watches one room for as long as the page is open. Nobody stands by to press "Try again".

/** @import { Refusal } from "../net/refusal.js" */
import { ROOT } from "../navigation.js";
import { Session } from "../net/session.js";
import { token } from "../settings.js";
import { looksPrivate, t } from "../text/text.js";

const RETRY_MS = 3000;
const PROBE_TIMEOUT_MS = 5000;

export class Feed {
  /** @type {Session | undefined} It has a frame. It stays through an outage, and goes when the room says no. */
  session;
  /** @type {Refusal | undefined} Why the last try failed. */
  refusal;
  #room;
  #changed;

  /**
   * @param {string} room
   * @param {() => void} changed
   */
  constructor(room, changed) {
    this.#room = room;
    this.#changed = changed;
    this.#join();
  }

  #join() {
    // With the browser's own token, a lock lets the host's screen in, and a kick can't be dodged by opening one.
    const who = { name: `📺 ${t("tv.title")}`, token: token(), watch: true };
    // A public room is waited for, but nobody could make a private one of this name.
    const session = new Session(ROOT, this.#room, {
      ...who,
      intent: looksPrivate(this.#room) ? "existing" : undefined,
    });
    session.on("change", () => {
      [this.session, this.refusal, this.#room] = [session, undefined, session.joined.room];
      this.#changed();
    });
    session.on("ended", (refusal) => {
      if (!refusal.temporary && refusal.code !== "lost") this.session = undefined;
      this.refusal = refusal;
      this.#retry();
      this.#changed();
    });
  }

  /** Firefox delays a websocket ever longer for each that has failed, so a plain request goes first. */
  #retry() {
    setTimeout(async () => {
      const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
      const response = await fetch(new URL("healthz", ROOT), { cache: "no-store", signal }).catch(() => undefined);
      if (response && response.status < 500) this.#join();
      else this.#retry();
    }, RETRY_MS);
  }
}
