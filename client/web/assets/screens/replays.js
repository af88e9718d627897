// The list of replays, and a way to open one from a file.

/** @import { ReplayInfo } from "../net/api.js" */
import { modePicture } from "../board/pictures.js";
import { courseMode } from "../course/day.js";
import { button, h, link, notify } from "../dom.js";
import { go, replayPath } from "../navigation.js";
import { get } from "../net/api.js";
import { Replay } from "../protocol/replay.js";
import { explain, localTime, merit, named, raceTime, t } from "../text/text.js";
import { emptyList, moreButton, page, row } from "./page.js";
import { timePlayed } from "./transport.js";
import { viewer } from "./viewer.js";

/** @param {AbortSignal} signal */
export async function replays(signal) {
  const [{ replays, next }, course] = await Promise.all([get("replays"), get("info").then(courseMode)]);
  /** @param {ReplayInfo} replay */
  const line = ({ id, mode, names, at, ticks, score, millis }) => {
    const length = millis ? timePlayed(millis) : merit(ticks, "ticks");
    const round = [score && t("result.points", { count: score }), length];
    const run = [t("course.foods", { count: score ?? 0 }), millis && raceTime(millis)];
    const facts = [named("mode", mode), ...(mode === course?.name ? run : round), localTime(at)];
    const details = facts.filter(Boolean).join(" · ");
    return row(modePicture(mode, signal), names.join(", "), details, link(replayPath(id), "button", t("replay.watch")));
  };
  const list = h("ul", "list", ...replays.map(line));
  const more = moreButton(next, async (after) => {
    const { replays, next } = await get("replays", { after });
    list.append(...replays.map(line));
    return next;
  });

  const picker = h("input", { type: "file", hidden: true });
  picker.onchange = () => {
    const file = picker.files?.[0];
    picker.value = "";
    if (file) go("#file", { state: file });
  };
  const toolbar = h(
    "div",
    "toolbar",
    button(t("replay.open_file"), () => picker.click()),
    picker,
  );
  return page(t("menu.replays"), signal, toolbar, replays.length > 0 ? list : emptyList(t("replay.empty")), more);
}

/**
 * Plays the file that was picked in the list, which never leaves the browser.
 * @param {AbortSignal} signal
 */
export async function pickedReplay(signal) {
  try {
    if (history.state instanceof Blob) return viewer(await Replay.read(history.state), "", signal);
  } catch (error) {
    notify(explain(error));
  }
  history.replaceState(null, "", "#replays");
  return replays(signal);
}
