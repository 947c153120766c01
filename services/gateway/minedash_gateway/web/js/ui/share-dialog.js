import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { button, loopbackWarning } from "./controls.js";
import { openDialog } from "./dialog.js";

/**
 * Shows a link with every way to pass it on that this browser has. Plain HTTP has few.
 * @param {{title: string, detail: string, url: string}} link
 */
export function openShareDialog({ title, detail, url }) {
  const field = h("input", {
    class: "field",
    readonly: true,
    value: url,
    "aria-label": t("share.link"),
  });
  const outcome = h("p", { class: "muted", role: "status" }, detail);
  field.addEventListener("focus", () => field.select());

  async function copy() {
    field.focus();
    field.setSelectionRange(0, url.length);
    const isCopied = await (navigator.clipboard?.writeText(url).then(
      () => true,
      () => false,
    ) ?? document.execCommand("copy"));
    outcome.textContent = isCopied ? t("share.copied") : t("share.selected");
  }

  // Dismissing the share sheet rejects, and needs no answer.
  const share = () => navigator.share({ title: t("common.app_name"), url }).catch(() => {});
  const ways = h(
    "div",
    { class: "button-row" },
    "share" in navigator && button(t("share.send"), share, { icon: "share" }),
    button(t("share.copy"), copy, { kind: "primary" }),
  );
  const warning = loopbackWarning(url);
  openDialog(title, outcome, field, warning && h("small", {}, warning), ways);
}
