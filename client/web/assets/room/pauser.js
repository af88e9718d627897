// Keeps a game played alone from running where its player can't see it, also after a reconnection.

/** @import { Session } from "../net/session.js" */
import { playsAlone } from "./actions.js";

/**
 * Returns the check to run after every change. A game that a dialog paused goes on when the last one closes. One
 * whose tab was hidden waits for its player.
 * @param {Session} session
 * @param {() => boolean} covered whether a dialog is open
 */
export function pauser(session, covered) {
  let asking = false;
  let pausedByDialog = false;
  /** @param {boolean} paused */
  const ask = (paused) => session.request({ type: "pause", paused }).catch(() => {});
  return async () => {
    const reachable = session.connected && !session.closed;
    if (!covered() && !document.hidden) {
      if (pausedByDialog && reachable && session.running) ask(false);
      pausedByDialog = false;
      return;
    }
    const moving = session.frame.phase === "playing" || session.frame.phase === "countdown";
    if (asking || !moving || !reachable || !playsAlone(session)) return;
    asking = true;
    pausedByDialog = covered();
    // If this fails, the next frame asks again.
    await ask(true);
    asking = false;
  };
}
