// The page at /tv/: asks which room to show.

import { titlePicture } from "../board/pictures.js";
import { fill, h } from "../dom.js";
import { addressOf } from "../navigation.js";
import { get } from "../net/api.js";
import { named, t } from "../text/text.js";

const LISTED_ROOMS = 6;
const LINKED_ROOM = /\/(?:r|tv)\/([^/?#\s]+)/;

/** @param {string} typed a room's name, or a link to it */
function screenOf(typed) {
  return addressOf(`tv/${LINKED_ROOM.exec(typed)?.[1] ?? encodeURIComponent(typed.trim())}${location.search}`);
}

/** @param {AbortSignal} signal */
export function chooser(signal) {
  const name = h("input", { name: "room", required: true, autofocus: true, ariaLabel: t("rooms.name_or_link") });
  name.placeholder = t("rooms.name_or_link");
  const form = h("form", "", name, h("button", "", t("tv.show")));
  form.onsubmit = (event) => {
    event.preventDefault();
    location.assign(screenOf(name.value));
  };
  const open = h("nav");
  get("rooms").then(
    ({ rooms }) => {
      const fullest = rooms.sort((a, b) => b.players - a.players).slice(0, LISTED_ROOMS);
      const links = fullest.map(({ name, mode, players }) =>
        h("a", { href: screenOf(name) }, h("bdi", "", name), h("small", "", `${named("mode", mode)} · ${players}`)),
      );
      fill(open, ...links);
    },
    () => open.remove(),
  );
  const words = [h("h1", "", t("tv.which_room")), h("p", "", t("tv.which_room_note"))];
  return h("section", "notice chooser", titlePicture(t("about.title"), signal), ...words, form, open);
}
