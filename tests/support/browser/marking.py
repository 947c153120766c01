"""A catalogue whose words are marked, to tell them from any others.

The marks are the two invisible characters that Playwright ignores, so its locators still work.
"""

import json
import re
import shutil

from minedash_gateway.assets import WEB_DIR

START, END = "\N{ZERO WIDTH SPACE}", "\N{SOFT HYPHEN}"

# Hidden elements are read too. Names, codes and addresses are in no language, and dates are
# from `Intl`.
_READ = """() => {
  const VERBATIM = '[translate=no]:not(.board, select), time';
  const ATTRIBUTES = ['aria-label', 'aria-valuetext', 'title', 'placeholder', 'alt'];
  const elements = [...document.querySelectorAll('title, body, body *:not(noscript)')];
  const texts = elements.flatMap(el => [
    ...ATTRIBUTES.map(name => el.getAttribute(name)),
    ...[...el.childNodes].map(node => !el.closest(VERBATIM) && node.data),
  ]);
  const names = [...document.querySelectorAll('bdi')].map(name => name.textContent);
  return [[...new Set(texts.filter(Boolean))], names];
}"""


def without_marks(text):
    return text.replace(START, "").replace(END, "")


def _marked(entry):
    """Parameters are left outside the marks, so that no other words can hide in them."""
    if isinstance(entry, dict):
        return {key: _marked(value) for key, value in entry.items()}
    return re.sub(r"(\{\{.*?\}\})|[^{\s][^{]*(?<!\s)", lambda m: m[1] or START + m[0] + END, entry)


def copy_gateway_with_marks(folder):
    """With `folder` on its PYTHONPATH, a gateway runs from the copy."""
    package = shutil.copytree(WEB_DIR.parent, folder / WEB_DIR.parent.name)
    catalogue = package / "web" / "locales" / "en.json"
    catalogue.write_text(json.dumps(_marked(json.loads(catalogue.read_bytes()))))


async def unmarked_texts(page):
    texts, names = await page.evaluate(_READ)
    from_intl = [f"(?<= )and(?= {START})", f"(?<={END} )(yesterday|today|tomorrow)"]
    known = [f"{START}.*?{END}", *map(re.escape, names), *from_intl]
    return [text for text in texts if re.search(r"[^\W\d]", re.sub("|".join(known), "", text))]
