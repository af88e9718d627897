// The player's saved games.

/** @import { SaveInfo } from "../net/api.js" */
import { modePicture } from "../board/pictures.js";
import { courseMode, runFigure } from "../course/day.js";
import { ask } from "../dialog.js";
import { button, h, notify } from "../dom.js";
import { go } from "../navigation.js";
import { get, request } from "../net/api.js";
import { play } from "../room/plan.js";
import { explain, gameTitle, localTime, named, t } from "../text/text.js";
import { emptyList, page, row } from "./page.js";

/** @param {AbortSignal} signal */
export async function saves(signal) {
  const [{ saves }, course] = await Promise.all([get("saves"), get("info").then(courseMode)]);
  const rows = saves.map((save, i) => {
    const load = button(t("game.resume"), () => play({ join: { load: save.id }, solo: true }), {
      className: "primary",
    });
    load.autofocus = i === 0;
    const details = [
      save.practice && named("unranked", "practice"),
      save.mode === course?.name ? runFigure(save) : t("result.points", { count: save.score }),
      save.length > 0 && t("legend.length", { count: save.length }),
      localTime(save.at),
    ];
    return row(
      modePicture(save.mode, signal),
      gameTitle(save),
      details.filter(Boolean).join(" · "),
      deleteButton(save),
      load,
    );
  });
  return page(
    t("menu.continue"),
    signal,
    rows.length > 0
      ? h("ul", "list", ...rows)
      : emptyList(h("span", "keyboard", t("browser.no_saves")), h("span", "touch", t("browser.no_saves_touch"))),
  );
}

/** @param {SaveInfo} save */
function deleteButton({ id, mode, at }) {
  const remove = () =>
    request("DELETE", `saves/${encodeURIComponent(id)}`).then(
      () => go("#continue", { replace: true }),
      (error) => notify(explain(error)),
    );
  const question = t("saves.confirm_delete", { mode: named("mode", mode), time: localTime(at) });
  return button(t("saves.delete"), () => ask(question, t("saves.delete"), remove));
}
