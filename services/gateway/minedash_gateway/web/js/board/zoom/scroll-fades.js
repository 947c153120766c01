/**
 * Marks each edge of a scrolling frame that has more beyond it, for the style sheet to fade.
 * Phones show no scroll bars.
 * @param {HTMLElement} frame
 */
export function drawScrollFades(frame) {
  const beyond = {
    left: frame.scrollLeft,
    right: frame.scrollWidth - frame.clientWidth - frame.scrollLeft,
    top: frame.scrollTop,
    bottom: frame.scrollHeight - frame.clientHeight - frame.scrollTop,
  };
  for (const [edge, px] of Object.entries(beyond)) frame.classList.toggle(`more-${edge}`, px > 1);
}
