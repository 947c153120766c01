"""What is wrong with a screen's texts: those in English, and those that cannot be read whole."""

import re

# Hidden elements are read too. Names, codes and addresses are in no language.
_TEXTS = """() => {
  const VERBATIM = '[translate=no]:not(.board, select)';
  const ATTRIBUTES = ['aria-label', 'aria-valuetext', 'title', 'placeholder', 'alt'];
  const elements = [...document.querySelectorAll('title, body, body *:not(noscript)')];
  const texts = elements.flatMap(el => [
    ...ATTRIBUTES.map(name => el.getAttribute(name)),
    ...[...el.childNodes].map(node => !el.closest(VERBATIM) && node.data),
  ]);
  const names = [...document.querySelectorAll('bdi')].map(name => name.textContent);
  return [[...new Set(texts.filter(Boolean))], names];
}"""

# A player's name may be shortened, and whatever scrolls can be brought into view.
_CUT_OFF = """() => {
  const top = [...document.querySelectorAll('dialog[open]')].pop() ?? document.body;
  const UNREAD = '.visually-hidden, .board, noscript, option, details:not([open]) > :not(summary)';
  const AFLOAT = '.actions, .toasts, .link-status, .strip, .solo-progress, .review-stage';
  const isSeen = el => !el.closest(UNREAD) && el.checkVisibility({visibilityProperty: true});
  const [faults, lines] = [new Set(), []];

  function isCut(line, el) {
    const open = new Set(['x', 'y']);
    const sides = {x: ['left', 'right'], y: ['top', 'bottom']};
    const isOutside = (box, axis) => {
      const [from, to] = sides[axis];
      return line[from] < box[from] - 1.5 || line[to] > box[to] + 1.5;
    };
    let isFixed = false;
    for (let outer = el; outer !== document.body; outer = outer.parentElement) {
      const style = getComputedStyle(outer);
      const isFrame = outer.matches('button, .button, .card, .tag, .choice > span, .stamp');
      for (const axis of open) {
        const overflow = style[`overflow${axis.toUpperCase()}`];
        const scrolls = overflow === 'auto' && (axis === 'y' || outer.matches('ul, .moments'));
        const bounds = isFrame || overflow !== 'visible';
        if (scrolls) open.delete(axis);
        else if (bounds && isOutside(outer.getBoundingClientRect(), axis)) return true;
      }
      isFixed ||= style.position === 'fixed';
    }
    if (!isFixed) open.delete('y');
    const {clientWidth: right, clientHeight: bottom} = document.documentElement;
    return [...open].some(axis => isOutside({left: 0, top: 0, right, bottom}, axis));
  }

  const texts = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const {data, parentElement: el} = texts.currentNode;
    if (!data.trim() || !isSeen(el) || el.closest('bdi, .emoji, .animal, .blast, .chart')) continue;
    const range = new Range();
    range.selectNode(texts.currentNode);
    // Whatever the font, its letters are in the middle of a box that is taller.
    const reach = parseFloat(getComputedStyle(el).fontSize) * 0.35;
    for (const {left, right, y, height} of range.getClientRects()) {
      const line = {left, right, top: y + height / 2 - reach, bottom: y + height / 2 + reach};
      if (isCut(line, el)) faults.add(`cut off: ${data}`);
      lines.push({line, data, layer: el.closest(AFLOAT)});
    }
  }
  for (const [at, a] of lines.entries()) {
    for (const b of lines.slice(0, at)) {
      const across = Math.min(a.line.right, b.line.right) - Math.max(a.line.left, b.line.left);
      const down = Math.min(a.line.bottom, b.line.bottom) - Math.max(a.line.top, b.line.top);
      if (a.layer === b.layer && Math.min(across, down) > 2)
        faults.add(`overlap: ${a.data} | ${b.data}`);
    }
  }
  const {scrollWidth, clientWidth} = document.documentElement;
  if (scrollWidth > clientWidth) faults.add('the page scrolls sideways');
  const pen = new OffscreenCanvas(1, 1).getContext('2d');
  const fields = [...top.querySelectorAll('[placeholder], select:not([translate])')];
  for (const field of fields.filter(isSeen)) {
    const text = field.placeholder ?? field.selectedOptions[0].text;
    const style = getComputedStyle(field, field.placeholder && '::placeholder');
    const {paddingLeft, paddingRight} = getComputedStyle(field);
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
    if (pen.measureText(text).width > room) faults.add(`cut off: ${text}`);
  }
  return [...faults];
}"""


async def english_texts(page):
    """For a language that has no ASCII letters. People's names may have them, but not a bot's."""
    texts, names = await page.evaluate(_TEXTS)
    bots = [name for name in names if "Bot" in name]
    known = "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True))
    return bots + [text for text in texts if re.search("[A-Za-z]", re.sub(known, "", text))]


async def cut_off_texts(page):
    return await page.evaluate(_CUT_OFF)
