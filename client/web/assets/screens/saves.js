// The player's saved games.

/** @import { SaveInfo } from "../net/api.js" */
import { modePicture } from "../board/pictures.js";
import { button, h, notify, say } from "../dom.js";
import { go } from "../navigation.js";
import { get, request } from "../net/api.js";
import { play } from "../room/entrance.js";
import { explain, gameTitle, localTime, t } from "../text/text.js";
import { emptyList, page, row } from "./page.js";

/** @param {AbortSignal} signal */
export async function saves(signal) {
  const rows = (await get("saves")).saves.map((save, i) => {
    const load = button(t.resume, () => play({ join: { load: save.id }, solo: true }), { className: "primary" });
    load.autofocus = i === 0;
    const details = `${t.saveLine(save.score, save.length)} · ${localTime(save.at)}`;
    return row(modePicture(save.mode, signal), gameTitle(save), details, deleteButton(save), load);
  });
  return page(t.menu.continue[0], signal, rows.length > 0 ? h("ul", "list", ...rows) : emptyList(t.noSaves));
}

/**
 * Deletes on the second press.
 * @param {SaveInfo} save
 */
function deleteButton({ id }) {
  const remove = button(t.delete, () => {
    if (remove.textContent === t.delete) return say(remove, t.reallyDelete);
    return request("DELETE", `saves/${encodeURIComponent(id)}`).then(
      () => go("#continue", { replace: true }),
      (error) => notify(explain(error)),
    );
  });
  remove.onblur = () => remove.textContent !== t.delete && say(remove, t.delete);
  return remove;
}
