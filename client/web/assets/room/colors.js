// Choosing a snake's colour.

/** @import { Session } from "../net/session.js" */
/** @import { Station } from "./station.js" */
import { paintSeat, palette } from "../board/looks.js";
import { passingDialog } from "../dialog.js";
import { h, iconButton } from "../dom.js";
import { remember } from "../settings.js";
import { t } from "../text/text.js";
import { perform } from "./actions.js";

/** @param {Station} station */
export function openColors(station) {
  const dialog = passingDialog(t("lobby.color"));
  const close = iconButton("close", t("common.close"), () => dialog.close());
  const groups = station.sessions.map((session) => {
    const all = swatches(session, async (color) => {
      if (!(await perform(session, { type: "color", color }))) return;
      if (session === station.first) remember("color", String(color));
      if (!station.second) dialog.close();
    });
    return { ...all, title: station.second && h("h3", "note", session.own?.name) };
  });
  const update = () => {
    if (station.first.running) dialog.close();
    for (const group of groups) group.update();
  };
  station.addEventListener("change", update);
  dialog.element.addEventListener("close", () => station.removeEventListener("change", update));
  const head = h("header", "", h("h2", "", t("lobby.color")), close);
  dialog.open(head, ...groups.flatMap(({ title, element }) => [title, element]));
  update();
}

/**
 * @param {Session} session
 * @param {(color: number) => void} choose
 */
function swatches(session, choose) {
  const buttons = palette.seats.map((_, color) => {
    const swatch = h("button", { type: "button", ariaLabel: `${t("lobby.color")}: ${color + 1}` });
    swatch.onclick = () => choose(color);
    // A snake that is alone may have its mode's colour instead.
    return paintSeat(swatch, { ...session.frame, snakes: [] }, color);
  });
  const update = () => {
    const { frame, own } = session;
    for (const [color, swatch] of buttons.entries()) {
      // One of the server's bots gives way.
      const owner = frame.snakes.find((snake) => snake.color === color && (!snake.bot || snake.program));
      Object.assign(swatch, {
        disabled: owner !== undefined && owner !== own,
        ariaPressed: String(own?.color === color),
      });
      swatch.title = owner?.name ?? "";
    }
  };
  return { element: h("div", "swatches", ...buttons), update };
}
