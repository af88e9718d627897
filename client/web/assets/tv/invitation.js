// The way in for a phone: a QR code and an address, or the reason why there is none.

/** @import { Child } from "../dom.js" */
/** @import { Session } from "../net/session.js" */
/** @import { View } from "./director.js" */
import { h, refiller } from "../dom.js";
import { addressOf, roomPath, unescaped } from "../navigation.js";
import { setting } from "../settings.js";
import { t } from "../text/text.js";

const THIS_COMPUTER = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
/** An address with more characters than this is set smaller. */
const SHORT_ADDRESS = 26;

/**
 * @param {Session} session
 * @param {"large" | "small"} size a small one leaves out what can't be acted on from a seat
 * @returns {View}
 */
export function invitation(session, size) {
  const element = h("aside", `invitation ${size}`);
  const refill = refiller(element);
  const update = () => {
    const { joined, frame } = session;
    // The server puts its address on the network in place of localhost, where it has one.
    const link = new URL(joined.invite?.url ?? addressOf(roomPath(joined.room)));
    // Programs that fill a room, as in a contest's final, keep their seats.
    const toWatch = frame.snakes.filter(({ program }) => program).length >= frame.max_players;
    const obstacle = obstacleTo(link, frame.locked ?? false, toWatch);
    element.hidden = size === "small" && obstacle !== undefined;
    refill([link, obstacle, toWatch], () =>
      obstacle ? [h("div", "obstacle", h("h2", "", obstacle[0]), h("p", "", obstacle[1]))] : wayIn(link, toWatch),
    );
  };
  return { element, update };
}

/**
 * @param {URL} link
 * @param {boolean} locked
 * @param {boolean} toWatch
 * @returns {[title: string, advice: string] | undefined}
 */
function obstacleTo(link, locked, toWatch) {
  if (setting("hideInvitation")) return [t("invite.title"), t("invite.hidden")];
  if (locked) return [t("tv.locked"), t("tv.locked_note")];
  return toWatch && THIS_COMPUTER.test(link.hostname) ? [t("tv.programs"), t("tv.programs_note")] : undefined;
}

/**
 * @param {URL} link
 * @param {boolean} toWatch
 * @returns {Child[]}
 */
function wayIn(link, toWatch) {
  const code = h("img", {
    src: addressOf(`qr.svg?${new URLSearchParams({ link: toWatch ? `${link}` : `${link}?pad` })}`),
    alt: t("invite.qr"),
  });
  // A browser finds the scheme by itself, but for HTTPS on a port of its own.
  const host = link.protocol === "https:" && link.port ? link.origin : link.host;
  const path = unescaped(link.pathname);
  const long = Math.max(host.length, path.length) > SHORT_ADDRESS;
  const address = h("p", long ? "address long" : "address", h("span", "", host), h("b", "", path));
  // Other windows of this computer can still use such an address.
  const words = THIS_COMPUTER.test(link.hostname)
    ? h("div", "local", h("h2", "", t("tv.local")), address, h("p", "advice", t("tv.local_note")))
    : h("div", "", h("h2", "", toWatch ? t("tv.scan_to_watch") : t("tv.scan")), address);
  return [code, words];
}
