// Finds the moments before a crash that the page did not see, as after a reload.

/** @import { Frame } from "../protocol/frame.js" */
import { request } from "../net/api.js";
import { KEPT_MS } from "../net/timeline.js";
import { snakeOf } from "../protocol/frame.js";

/**
 * @param {Frame[]} frames
 * @param {number} you
 */
export function showsCrash(frames, you) {
  return frames.some((frame) => snakeOf(frame, you)?.alive);
}

/**
 * The frames that lead to a snake's last crash, from the round's replay. There are none until that is stored.
 * @param {Frame} frame
 * @param {number} you
 * @returns {Promise<Frame[]>}
 */
export async function recordedCrash({ replay: id, tick_ms }, you) {
  if (!id) return [];
  const replay = await request("GET", `replays/${encodeURIComponent(id)}`)
    .then(async (response) => (await import("../protocol/replay.js")).Replay.read(await response.blob()))
    .catch(() => undefined);
  const crash = replay?.crashes.findLast(
    (position) => snakeOf(replay.frame(position - 1), you)?.alive && snakeOf(replay.frame(position), you)?.death,
  );
  if (!replay || !crash) return [];
  const first = Math.max(0, crash - Math.ceil(KEPT_MS / tick_ms));
  return Array.from({ length: crash - first + 1 }, (_, i) => replay.frame(first + i));
}
