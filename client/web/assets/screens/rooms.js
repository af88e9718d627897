// The live list of public rooms.

/** @import { RoomInfo } from "../net/api.js" */
import { modePicture } from "../board/pictures.js";
import { button, field, h, link, refiller } from "../dom.js";
import { get } from "../net/api.js";
import { followInvitation, play, visit } from "../room/plan.js";
import { gameTitle, named, t } from "../text/text.js";
import { emptyList, page, row } from "./page.js";

const REFRESH_MS = 2000;
/** The fullest rooms are listed; any other is reached by its name. */
const MAX_LISTED = 50;

/** @param {AbortSignal} signal */
export async function rooms(signal) {
  const list = h("div");
  const refill = refiller(list);
  let drawn = new AbortController();
  const refresh = async () => {
    const { rooms } = await get("rooms");
    const listed = rooms.sort((a, b) => b.players - a.players || a.name.localeCompare(b.name)).slice(0, MAX_LISTED);
    const focused = list.querySelector(":focus")?.ariaLabel;
    refill(listed, () => {
      drawn.abort();
      drawn = new AbortController();
      const rows = listed.map((room) => roomRow(room, drawn.signal));
      return [rows.length > 0 ? h("ul", "list", ...rows) : emptyList(t("rooms.empty"))];
    });
    [...list.querySelectorAll("button")].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
  };
  await refresh();
  // A refresh that fails leaves the last list up, and the next may succeed.
  const timer = setInterval(() => {
    if (signal.aborted) {
      clearInterval(timer);
      drawn.abort();
    } else if (!document.hidden) refresh().catch(() => {});
  }, REFRESH_MS);

  const name = h("input", { name: "room", required: true, spellcheck: false });
  const byName = h("form", "inline", field(t("rooms.name_or_link"), name), h("button", "", t("rooms.join")));
  byName.onsubmit = (event) => {
    event.preventDefault();
    if (!followInvitation(name.value)) play(visit(name.value.trim()));
  };
  return page(
    t("menu.rooms"),
    signal,
    h("div", "toolbar", link("#new", "button primary", t("rooms.make")), byName),
    list,
  );
}

/**
 * @param {RoomInfo} room
 * @param {AbortSignal} signal
 */
function roomRow(room, signal) {
  /** @type {(label: string, watch: boolean) => HTMLButtonElement} */
  const way = (label, watch) => {
    const act = () => play(visit(room.name, watch));
    return Object.assign(button(label, act), { ariaLabel: `${label} ${room.name}` });
  };
  const join = way(t("rooms.join"), false);
  // Whoever joins a full room waits in line.
  join.className = room.locked || room.players >= room.max_players ? "" : "primary";
  const facts = [gameTitle(room), `${room.players}/${room.max_players}`, named("phase", room.phase)];
  // Its own members can come back into a locked room, so the buttons stay.
  const details = [...facts, ...(room.locked ? [`🔒 ${t("badge.locked")}`] : [])].join(" · ");
  return row(modePicture(room.mode, signal), room.name, details, way(t("rooms.watch"), true), join);
}
