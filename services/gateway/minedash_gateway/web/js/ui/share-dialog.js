import { h } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { button, loopbackWarning } from "./controls.js";
import { openDialog } from "./dialog.js";

/**
 * Shows a link with every way to pass it on that this browser has. Plain HTTP has few.
 * @param {{title: string, detail: string, url: string, text?: string}} link `text` goes before it.
 */
export function openShareDialog({ title, detail, url, text }) {
  const props = { class: "field", readonly: true };
  const field = text
    ? h("textarea", { ...props, rows: 5, "aria-label": t("share.message") })
    : h("input", { ...props, dir: "ltr", "aria-label": t("share.link") });
  field.value = text ? `${text}\n${url}` : url;
  const outcome = h("p", { class: "muted", role: "status" }, detail);
  field.addEventListener("focus", () => field.select());

  async function copy() {
    field.focus();
    field.setSelectionRange(0, field.value.length);
    const isCopied = await (navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    ) ?? document.execCommand("copy"));
    if (text)
      outcome.textContent = isCopied ? t("share.message_copied") : t("share.message_selected");
    else outcome.textContent = isCopied ? t("share.copied") : t("share.selected");
  }

  // Dismissing the share sheet rejects, and needs no answer.
  const share = () => navigator.share({ title: t("common.app_name"), text, url }).catch(() => {});
  const ways = h(
    "div",
    { class: "button-row" },
    "share" in navigator && button(t("share.send"), share, { icon: "share" }),
    button(text ? t("share.copy_message") : t("share.copy"), copy, { kind: "primary" }),
  );
  const warning = loopbackWarning(url);
  openDialog(title, outcome, field, warning && h("small", {}, warning), ways);
}
