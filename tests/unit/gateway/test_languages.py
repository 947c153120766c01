"""Which language a request gets, and what a page has of it."""

import json
import re

import pytest

from minedash.protocol.names import ANIMALS, parse_name
from minedash_gateway.assets import Assets
from minedash_gateway.i18n.languages import Languages
from tests.support.catalogues import TRANSLATIONS, flatten, texts_of

ENGLISH = {
    "language": {"name": "English", "locale": "en-GB", "direction": "ltr"},
    "home": {"solo": "Play solo", "host": "Host a room", "join": "Join"},
    "mines_one": "{{count}} mine",
    "mines_other": "{{count}} mines",
    "hits_one": "{{count}} hit",
    "hits_other": "{{count}} hits",
    "patterns": {"one_two": "1-2"},
}


def languages(**catalogues):
    sources = {"en": ENGLISH} | {code.replace("_", "-"): each for code, each in catalogues.items()}
    return Languages({code: json.dumps(each).encode() for code, each in sources.items()})


def page_data(offered, code):
    data = json.loads(offered.for_page(code, ("home", "mines", "hits", "patterns")))
    return dict(flatten(data["texts"])), dict(flatten(data["fallback"]))


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("es-MX,es;q=0.9,en;q=0.8", "es"),
        ("ES-419", "es"),
        ("en-US,en;q=0.9,es;q=0.8", "en"),
        ("nl-NL, nl;q=0.9, es;q=0.8, en;q=0.7", "es"),
        ("en;q=0.2,es;q=0.4", "es"),
        ("es;q=0, nl", "en"),
        ("zh-Hans-CN", "zh"),
        ("zh_CN", "zh"),
        ("zh-TW,zh;q=0.9", "zh-TW"),
        ("pt-PT", "pt-BR"),
        ("nl", "en"),
        ("*", "en"),
        ("", "en"),
        (";q=,,\xff;q=1.x", "en"),
    ],
)
def test_a_browser_gets_the_first_of_its_languages_that_there_is(header, code):
    assert languages(es={}, zh={}, zh_TW={}, pt_BR={}).best_for(header) == code


def test_what_is_missing_or_empty_comes_in_english_and_nothing_else_does():
    partial = {"home": {"solo": "Solo spelen", "host": ""}, "mines_other": "{{count}} mijnen"}
    offered = languages(nl=partial | {"hits_one": "1 treffer"})
    texts, fallback = page_data(offered, "nl")
    assert texts == {"home.solo": "Solo spelen", "mines_other": "{{count}} mijnen"}
    assert list(fallback) == [
        "home.host",
        "home.join",
        "hits_one",
        "hits_other",
        "patterns.one_two",
    ]
    assert [offered["nl"].text(f"home.{key}") for key in ("solo", "host")] == [
        "Solo spelen",
        "Host a room",
    ]


def test_a_catalogue_that_says_nothing_of_itself_goes_by_its_files_name():
    dutch = languages(nl={})["nl"]
    assert (dutch.name, dutch.locale, dutch.direction) == ("nl", "nl", "ltr")


def test_a_catalogue_may_be_saved_with_a_byte_order_mark():
    sources = {"en": b"{}", "nl": '{"home": "Caf\u00e9"}\r\n'.encode("utf-8-sig")}
    assert Languages(sources)["nl"].text("home") == "Caf\u00e9"


@pytest.mark.parametrize(
    ("source", "fault"), [(b'{"a": "b",}', "line 1"), (b"[]", "whole"), (b'{"a": {"b": 1}}', "a.b")]
)
def test_a_damaged_catalogue_is_named(source, fault):
    with pytest.raises(ValueError, match=f"locales/nl.json is not a catalogue: .*{fault}"):
        Languages({"en": b"{}", "nl": source})


def test_a_text_cannot_end_the_script_that_carries_it():
    assert "<" not in languages(nl={"home": {"solo": "</script>"}}).for_page("nl", ("home",))


@pytest.fixture(scope="module")
def assets():
    return Assets()


def test_the_client_has_these_translations():
    assert {"ar", "de", "es", "fr", "ru", "zh"} <= set(TRANSLATIONS)


@pytest.mark.parametrize("code", TRANSLATIONS)
def test_a_page_has_its_own_language_alone(assets, code):
    page, own = assets.page("index.html", 0, code).body.decode(), texts_of(code)
    assert f'<html lang="{own["language.locale"]}" dir="{own["language.direction"]}">' in page
    for language in ("en", *TRANSLATIONS):
        assert (texts_of(language)["home.host"] in page) == (language == code)
    assert json.loads(re.search(r'id="catalogue">(.*?)</script>', page)[1])["fallback"] == {}


@pytest.mark.parametrize("code", TRANSLATIONS)
def test_each_animal_is_a_name_of_its_own_that_the_server_takes(code):
    names = [texts_of(code)[f"animals.{animal}"] for animal in ANIMALS]
    assert [parse_name(name) for name in names] == names
    assert len(set(names)) == len(ANIMALS)
