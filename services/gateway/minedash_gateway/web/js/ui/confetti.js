import { h } from "../lib/dom.js";
import { tint } from "./players/racers.js";

const PIECES = 48;
const LASTS_MS = 2400;

export function throwConfetti() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const pieces = Array.from({ length: PIECES }, (_, index) => {
    const piece = tint(h("i"), index % 8);
    piece.style.setProperty("--across", `${Math.random() * 120 - 60}vw`);
    piece.style.setProperty("--up", `${-10 - Math.random() * 40}vh`);
    piece.style.setProperty("--turn", `${Math.random() * 1440 - 720}deg`);
    return piece;
  });
  const shower = h("div", { class: "confetti", "aria-hidden": true }, ...pieces);
  document.body.append(shower);
  setTimeout(() => shower.remove(), LASTS_MS);
}
