"""Every catalogue has every key, parameter and plural form that its language needs.

The forms are those of Chromium's `Intl`, which is what picks among them for a player.
"""

import re

import pytest
import pytest_asyncio

from tests.support.catalogues import PLACEHOLDER, TRANSLATIONS, families_of, texts_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

# For each form, whether it serves one count alone, which its words can then say.
FORMS = """locale => Object.fromEntries(['cardinal', 'ordinal'].map(type => {
  const rules = new Intl.PluralRules(locale, {type});
  const picks = Array.from({length: 200}, (_, n) => rules.select(n + 1));
  return [type, Object.fromEntries(rules.resolvedOptions().pluralCategories.map(form => [
    `${type === 'ordinal' ? '_ordinal' : ''}_${form}`,
    form === 'zero' || picks.filter(each => each === form).length === 1,
  ]))];
}))"""
LISTS = """([locale, settings]) => settings.map(each => {
  const pairs = each.split(';').map(pair => pair.split(':').map(word => word.trim()));
  return new Intl.ListFormat(locale, Object.fromEntries(pairs)).format(['A', 'B', 'C']);
})"""


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def page(browser):
    page = await browser.new_page()
    yield page
    await page.close()


def faults_of(translation, plurals):
    english = families_of("en")
    yield from (f"{key} is not used" for key in translation.keys() - english.keys())
    for key, forms in english.items():
        needed = _forms_needed(forms, plurals)
        given = {form: text for form, text in translation.get(key, {}).items() if text}
        yield from (f"{key}{form} is missing" for form in needed.keys() - given.keys())
        yield from (f"{key}{form} is not used" for form in given.keys() - needed.keys())
        model = forms.get("") or forms.get("_other") or forms["_ordinal_other"]
        for form in needed.keys() & given.keys():
            wanted, used = (set(PLACEHOLDER.findall(text)) for text in (model, given[form]))
            optional = {"count"} if needed[form] or (form and "count" not in wanted) else set()
            yield from (f"{key}{form} differs in {name}" for name in (wanted ^ used) - optional)
            if re.search("[{}]", PLACEHOLDER.sub("", given[form])):
                yield f"{key}{form} has a broken placeholder"


def _forms_needed(english_forms, plurals):
    if "" in english_forms:
        return {"": False}
    if "_ordinal_other" in english_forms:
        return plurals["ordinal"]
    return plurals["cardinal"] | ({"_zero": True} if "_zero" in english_forms else {})


@pytest.mark.parametrize("language", ["en", *TRANSLATIONS])
async def test_a_catalogue_is_whole(page, language):
    plurals = await page.evaluate(FORMS, texts_of(language)["language.locale"])
    assert sorted(faults_of(families_of(language), plurals)) == []


async def test_each_kind_of_fault_is_found(page):
    damaged = families_of("ru") | {
        "home.solo": {},
        "home.stray": {"": "?"},
        "home.back_to_room": {"": "{{room}} {code}"},
        "room.players": {"_one": "One", "_many": "{{count}}", "_other": "{{count}}"},
    }
    assert sorted(faults_of(damaged, await page.evaluate(FORMS, "ru"))) == [
        "home.back_to_room differs in code",
        "home.back_to_room differs in room",
        "home.back_to_room has a broken placeholder",
        "home.solo is missing",
        "home.stray is not used",
        "room.players_few is missing",
        "room.players_one differs in count",
    ]


@pytest.mark.parametrize("language", TRANSLATIONS)
async def test_the_items_of_a_list_are_told_apart(page, language):
    """The `unit` style of English puts nothing between them in Chinese, and a space in Russian."""
    texts = texts_of(language)
    settings = sorted(set(re.findall(r", list(?:\((.*?)\))?\}", " ".join(texts.values()))))
    lists = await page.evaluate(LISTS, [texts["language.locale"], settings])
    assert lists
    assert [each for each in lists if re.search(r"A\s*B|B\s*C", each)] == []
