import { h } from "../../lib/dom.js";
import { t, tParts } from "../../lib/text.js";
import { publicUrl, qrUrl } from "../../net/links.js";
import { button, iconButton, loopbackWarning } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { openShareDialog } from "../../ui/share-dialog.js";

/** @import {Session} from "../../net/session.js" */
/** @import {RoomView} from "../../protocol/types.js" */

/**
 * The room's code, link and QR code.
 * @param {string} code
 */
export function inviteCard(code) {
  const invite = publicUrl(`r/${code}`);
  const qr = h("div", { class: "qr" });
  const onTv = h("small", { class: "on-tv" }, "\u00a0");
  invite.then((url) => {
    qr.append(h("img", { src: qrUrl(url), alt: t("invite.qr") }));
    const watchUrl = new URL("../watch", url);
    const address = h("b", { translate: "no" }, watchUrl.host + watchUrl.pathname);
    const warning = loopbackWarning(url);
    onTv.replaceChildren(...(warning ? [warning] : tParts("invite.on_tv", { address })));
  });
  const detail = t("invite.share_detail");
  const share = async () =>
    openShareDialog({ title: t("invite.share_title"), detail, url: await invite });
  const caption = h("p", { class: "caption" }, t("common.room_code"));
  const text = h("div", {}, caption, h("p", { class: "room-code", translate: "no" }, code));
  const beside = h("div", { class: "stack" }, text, button(t("invite.share"), share));
  return h("div", { class: "card invite" }, beside, qr, onTv);
}

/**
 * A locked room would turn away whoever came.
 * @param {RoomView} room
 */
export function canInvite(room) {
  return !room.locked;
}

/** @param {Session} session */
export function openInvite(session) {
  openDialog(t("invite.title"), inviteCard(session.state.room?.code ?? ""));
}

/** @param {Session} session */
export function inviteButton(session) {
  const el = iconButton("share", t("invite.button"), () => openInvite(session));
  /** @param {RoomView} room */
  function update(room) {
    el.hidden = !canInvite(room);
  }
  return { el, update };
}
