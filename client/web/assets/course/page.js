// The course's own page, to which a shared result links: the way to a run, and the tables of today and yesterday.
/** @import { ModeInfo } from "../net/api.js" */
/** @import { Day } from "./day.js" */
import { Board } from "../board/board.js";
import { picture } from "../board/pictures.js";
import { reducesMotion } from "../device.js";
import { choices, fill, h, styleSheet } from "../dom.js";
import { go } from "../navigation.js";
import { get } from "../net/api.js";
import { unreachable } from "../net/refusal.js";
import { play } from "../room/plan.js";
import { emptyList, nameField, page } from "../screens/page.js";
import { explain, t } from "../text/text.js";
import { courseMode, dayTable, fetchDay, nextCourse, resultLine, standing } from "./day.js";
import { drawGhosts } from "./ghosts.js";

const MOST_ROWS = 1000;
const DAY_MS = 24 * 60 * 60 * 1000;

/** @param {AbortSignal} signal */
export async function coursePage(signal) {
  const [info, today] = await Promise.all([
    get("info"),
    fetchDay("", MOST_ROWS).catch(() => undefined),
    styleSheet("course/course.css").catch(unreachable),
  ]);
  const mode = courseMode(info);
  if (!mode) return page(t("course.title"), signal, emptyList(t("course.none")));
  const start = h(
    "form",
    "start",
    nameField(),
    h("button", { className: "primary large", autofocus: true }, t("setup.play")),
  );
  start.onsubmit = (event) => {
    event.preventDefault();
    play({ join: { mode: mode.name, options: { private: true } }, ready: true, solo: true });
  };
  const invitation = h(
    "div",
    "results",
    today && preview(mode, today, signal),
    start,
    h("p", "note", t("course.rules")),
  );
  const times = today ? tables(today) : emptyList(t("course.no_table"));
  return page(t("course.title"), signal, h("div", "course-page", invitation, times));
}

/** @param {Day} today */
function tables(today) {
  const yesterday = new Date(Date.parse(today.day) - DAY_MS).toISOString().split("T")[0];
  const list = h("div", "results");
  let wanted = "";
  /** @param {string} date */
  const show = async (date) => {
    wanted = date;
    const [day, empty] =
      date === today.day
        ? [Promise.resolve(today), t("course.nobody_yet")]
        : [fetchDay(date, MOST_ROWS), t("course.nobody")];
    const content = await day.then(
      (day) => (day.table.length > 0 ? dayTable(day) : emptyList(empty)),
      (error) => emptyList(explain(error)),
    );
    if (wanted === date) fill(list, content);
  };
  const days = choices({ legend: t("course.day"), name: "day", className: "segments", value: today.day }, [
    [today.day, t("course.today")],
    [yesterday, t("course.yesterday")],
  ]);
  days.className = "unnamed";
  days.onchange = ({ target }) => show(/** @type {HTMLInputElement} */ (target).value);
  show(today.day);
  const next = nextCourse(today, () => go("#today", { replace: true }));
  return h("div", "results", standing(today), resultLine(today), h("div", "toolbar", days, next), list);
}

/**
 * The course, on which its ghosts race once.
 * @param {ModeInfo} mode
 * @param {Day} day
 * @param {AbortSignal} signal
 */
function preview({ name, width, height }, { walls, ghosts, tick_ms }, signal) {
  const frame = picture({ mode: name, width, height, walls });
  const [start, lastTick] = [performance.now(), Math.max(0, ...ghosts.map(({ ticks }) => ticks)) + 1];
  const board = new Board(
    "",
    (now) => {
      const time = reducesMotion() ? 0 : (now - start) / tick_ms;
      const tick = Math.ceil(time);
      const scene = { before: frame, frame, progress: 1, whole: true };
      return { ...scene, underlay: (pen) => drawGhosts(pen, frame, ghosts, tick, 1 + time - tick) };
    },
    signal,
  );
  board.wake(reducesMotion() ? 0 : lastTick * tick_ms);
  return board.canvas;
}
