// Every way into a room, ready to be copied or scanned.

/** @import { Joined } from "../net/link.js" */
/** @import { Frame } from "../protocol/frame.js" */
import { button, h, notify, say } from "../dom.js";
import { addressOf, roomPath } from "../navigation.js";
import { setting } from "../settings.js";
import { t } from "../text/text.js";

const COPIED_MS = 1500;

/** @param {Frame} frame */
export function invitationTitle({ max_players }) {
  return max_players === 1 ? t("invite.to_watch") : t("invite.title");
}

/** @param {Joined} joined */
export function invitation({ room, invite = {} }) {
  const link = invite.url ?? addressOf(roomPath(room));
  // The link can still be copied, and sent where the audience doesn't see it.
  if (setting("hideInvitation"))
    return h("div", "invitation concealed", t("invite.hidden"), copyButton(t("browser.copy_link"), link));

  const ways = [
    [t("invite.link"), link],
    [t("invite.terminal"), invite.command],
    ["SSH", invite.ssh],
  ].map(([label, line]) => {
    if (!label || !line) return undefined;
    const copy = Object.assign(copyButton(t("browser.copy"), line), { ariaLabel: `${t("browser.copy")}: ${label}` });
    const words = line.split(/( )/).map((word) => (word === " " ? word : h("span", "", word)));
    return h("div", "way", h("small", "", label), h("code", "", ...words), copy);
  });
  const qr = h("img", { src: addressOf(`qr.svg?${new URLSearchParams({ link })}`), alt: t("invite.qr") });
  return h("div", "invitation", qr, h("div", "ways", ...ways));
}

/**
 * @param {string} label
 * @param {string} text
 */
export function copyButton(label, text) {
  const element = button(label, async () => {
    if (!(await copy(text))) return notify(`${t("browser.copy_failed")} ${setting("hideInvitation") ? "" : text}`);
    say(element, t("browser.copied"));
    return setTimeout(() => say(element, label), COPIED_MS);
  });
  return element;
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page served over plain HTTP, as on most home and office networks, has no navigator.clipboard.
    /** @param {ClipboardEvent} event */
    const supply = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", supply);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", supply);
    return copied;
  }
}
