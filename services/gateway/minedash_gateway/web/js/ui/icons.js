import { svg } from "../lib/dom.js";

const POLE = "M7 3.5v17";
const PENNANT = "M8 3.6 19.5 8.6 8 13.6z";
const LENS = "M10.5 3.5a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM15.5 15.5l5 5M7.5 10.5h6";

/** Each icon is an outline, and perhaps a filled shape, on a 24-unit square. */
const ICONS = {
  flag: [POLE, PENNANT],
  wrongFlag: [`${POLE}M3 3l18 18M21 3 3 21`, PENNANT],
  mine: [
    "M12 2v20M2 12h20M5.3 5.3l13.4 13.4M18.7 5.3 5.3 18.7",
    "M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12z",
  ],
  pause: ["", "M6.5 5h4v14h-4zM13.5 5h4v14h-4z"],
  play: ["", "M8 4.5v15l12-7.5z"],
  restart: ["M19.5 13a7.5 7.5 0 1 1-2.2-6.3L20 9.2M20 4v5.2h-5.2"],
  back: ["M15 5l-7 7 7 7"],
  next: ["M9 5l7 7-7 7"],
  skip: ["M6 5l7 7-7 7M18 5v14"],
  close: ["M6 6l12 12M18 6 6 18"],
  check: ["M5 12.5l4.5 4.5L19 7.5"],
  edit: ["M4 20l1-4.5L16 4.5l3.5 3.5-11 11zM13.5 7l3.5 3.5"],
  menu: ["M4.5 7h15M4.5 12h15M4.5 17h15"],
  share: ["M12 15V3.5M8 7l4-4 4 4M5 12v8h14v-8"],
  help: ["M8.5 8.5a3.5 3.5 0 1 1 5.5 2.9c-1.2.8-2 1.4-2 3.1M12 19v.1"],
  settings: ["M4 7h8m5 0h3M4 17h3m5 0h8M14.5 4.5v5M9.5 14.5v5"],
  hint: ["M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z"],
  frozen: ["M12 2.5v19M3.8 7.3l16.4 9.4M20.2 7.3 3.8 16.7M9.5 4 12 6l2.5-2M9.5 20l2.5-2 2.5 2"],
  away: ["M19.5 14.5A8 8 0 0 1 9.5 4.5a8 8 0 1 0 10 10z"],
  wait: ["M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17zM12 7.5V12l3 2"],
  ghost: ["M5 21V10a7 7 0 0 1 14 0v11l-3.5-2.5L12 21l-3.5-2.5zM9.5 10v1M14.5 10v1"],
  bot: ["M5 8h14v11H5zM12 8V4M9.5 12.5v1.5M14.5 12.5v1.5"],
  heart: ["", "M12 20.5 4.3 12.6A4.9 4.9 0 0 1 12 6.7a4.9 4.9 0 0 1 7.7 5.9z"],
  tv: ["M3 5h18v12H3zM8 20.5h8"],
  globe: ["M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18"],
  grid: ["M4 4h16v16H4zM4 12h16M12 4v16"],
  zoomIn: [`${LENS}M10.5 7.5v6`],
  zoomOut: [LENS],
  trophy: [
    "M7 4h10v5a5 5 0 0 1-10 0zM7 6H3.5c0 3 1.5 4.5 3.5 5M17 6h3.5c0 3-1.5 4.5-3.5 5M12 14v6M8 20h8",
  ],
};

/** @typedef {keyof typeof ICONS} IconName */

/**
 * Decoration only: whatever holds it needs a name of its own.
 * @param {IconName} name
 */
export function icon(name) {
  const [outline, filled] = ICONS[name];
  return svg(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": true },
    filled && svg("path", { class: "icon-fill", d: filled }),
    outline && svg("path", { d: outline }),
  );
}
