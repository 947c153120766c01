import { h } from "../lib/dom.js";
import { publicUrl, qrUrl } from "../net/links.js";
import { button, iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { openShareDialog } from "../ui/share-dialog.js";

/** @import {Session} from "../net/session.js" */

/**
 * The room's code, link and QR code.
 * @param {string} code
 */
export function inviteCard(code) {
  const invite = publicUrl(`r/${code}`);
  const qr = h("div", { class: "qr" });
  const onTv = h("small", { class: "on-tv" }, "\u00a0");
  invite.then((url) => {
    qr.append(h("img", { src: qrUrl(url), alt: "QR code of the invite link" }));
    const watchUrl = new URL("../watch", url);
    onTv.replaceChildren("On a TV, open ", h("b", {}, watchUrl.host + watchUrl.pathname));
  });
  const detail = `Anyone who opens this link joins room ${code}.`;
  const share = async () => openShareDialog({ title: "Invite friends", detail, url: await invite });
  return h(
    "div",
    { class: "card invite" },
    h("div", {}, h("p", { class: "caption" }, "Room code"), h("p", { class: "room-code" }, code)),
    button("Share invite", share),
    qr,
    onTv,
  );
}

/** @param {Session} session */
export function inviteButton(session) {
  const open = () => openDialog("Join this room", inviteCard(session.state.room?.code ?? ""));
  return iconButton("share", "Invite", open);
}
