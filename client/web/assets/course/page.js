// The course's own page, to which a shared result links: the way to a run, and the tables of today and yesterday.
/** @import { ModeInfo } from "../net/api.js" */
/** @import { Day } from "./day.js" */
/** @import { Ghost } from "./ghosts.js" */
import { Board } from "../board/board.js";
import { picture } from "../board/pictures.js";
import { reducesMotion } from "../device.js";
import { button, choices, h, refiller, styleSheet } from "../dom.js";
import { go } from "../navigation.js";
import { get } from "../net/api.js";
import { unreachable } from "../net/refusal.js";
import { play } from "../room/plan.js";
import { emptyList, nameField, page } from "../screens/page.js";
import { setting } from "../settings.js";
import { explain, t } from "../text/text.js";
import { courseMode, dayTable, fetchDay, keepFresh, nextCourse, resultLine, runFigure, standing } from "./day.js";
import { drawGhosts } from "./ghosts.js";

const MOST_ROWS = 1000;
const DAY_MS = 24 * 60 * 60 * 1000;

/** @param {AbortSignal} signal */
export async function coursePage(signal) {
  const [info, today, saved] = await Promise.all([
    get("info"),
    fetchDay("", MOST_ROWS).catch(() => undefined),
    setting("token") ? get("saves").catch(() => undefined) : undefined,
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
  const course = today && preview(mode, today, signal);
  const left = saved?.saves.find(
    (save) => save.mode === mode.name && !save.practice && save.at.slice(0, 10) === today?.day,
  );
  const resume =
    left &&
    button(t("course.continue", { foods: runFigure(left) }), () => play({ join: { load: left.id }, solo: true }));
  const invitation = h("div", "results", course?.canvas, start, resume, h("p", "note", t("course.rules")));
  const times = today && course ? tables(today, course.showGhosts, signal) : emptyList(t("course.no_table"));
  return page(t("course.title"), signal, h("div", "course-page", invitation, times));
}

/**
 * @param {Day} first
 * @param {(ghosts: Ghost[]) => void} showGhosts
 * @param {AbortSignal} signal
 */
function tables(first, showGhosts, signal) {
  const yesterday = new Date(Date.parse(first.day) - DAY_MS).toISOString().split("T")[0];
  const [own, list] = [h("div", "results"), h("div", "results")];
  const [refillOwn, refillList] = [refiller(own), refiller(list)];
  let [today, wanted] = [first, first.day];
  /** @param {Day} day */
  const show = (day) => {
    if (day.day === today.day) {
      today = day;
      refillOwn([day.you, day.players, day.streak], () => [standing(day), resultLine(day)]);
      showGhosts(day.ghosts);
    }
    const empty = day === today ? t("course.nobody_yet") : t("course.nobody");
    if (day.day === wanted)
      refillList([day.day, day.table, day.you], () => [day.table.length > 0 ? dayTable(day) : emptyList(empty)]);
  };
  const days = choices({ legend: t("course.day"), name: "day", className: "segments", value: today.day }, [
    [today.day, t("course.today")],
    [yesterday, t("course.yesterday")],
  ]);
  days.className = "unnamed";
  /** @param {unknown} error */
  const failed = (error) => wanted === yesterday && refillList("failed", () => [emptyList(explain(error))]);
  days.onchange = ({ target }) => {
    wanted = /** @type {HTMLInputElement} */ (target).value;
    if (wanted === yesterday) fetchDay(yesterday, MOST_ROWS).then(show, failed);
    else show(today);
  };
  show(today);
  // Without an answer, what is on show stays.
  keepFresh(() => fetchDay(wanted, MOST_ROWS).then(show, () => {}), signal);
  const next = nextCourse(today, () => go("#today", { replace: true }));
  return h("div", "results", own, h("div", "toolbar", days, next), list);
}

/**
 * The course, on which each new set of ghosts races once.
 * @param {ModeInfo} mode
 * @param {Day} day
 * @param {AbortSignal} signal
 */
function preview({ name, width, height }, { walls, ghosts: first, tick_ms }, signal) {
  const frame = picture({ mode: name, width, height, walls });
  let [ghosts, start, raced] = [first, 0, ""];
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
  /** @param {Ghost[]} latest */
  const showGhosts = (latest) => {
    if (JSON.stringify(latest) === raced) return;
    [ghosts, start, raced] = [latest, performance.now(), JSON.stringify(latest)];
    const lastTick = Math.max(0, ...ghosts.map(({ ticks }) => ticks)) + 1;
    board.wake(reducesMotion() ? 0 : lastTick * tick_ms);
  };
  return { canvas: board.canvas, showGhosts };
}
