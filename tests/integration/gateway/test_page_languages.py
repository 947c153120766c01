"""A page arrives in the language of its request."""

import re

import httpx
import pytest

from tests.support.catalogues import texts_of


@pytest.mark.parametrize(
    ("cookies", "locale"),
    [
        ([], "ru"),
        (["minedash_language=ar"], "ar"),
        ([f"a={'x' * 9_000}; minedash_language=de; b=1"], "de"),
        (["a=1", "minedash_language=en"], "en-GB"),
        (["not_minedash_language=de"], "ru"),
        (["minedash_language=../de"], "ru"),
        (["minedash_language=gone"], "ru"),
    ],
)
def test_a_choice_comes_before_the_browsers_language(stack, cookies, locale):
    headers = [("accept-language", "ru-RU,ru;q=0.9,en;q=0.8"), *(("cookie", c) for c in cookies)]
    assert re.search(r'<html lang="(.+?)"', httpx.get(stack.url, headers=headers).text)[1] == locale


@pytest.mark.parametrize("path", ["/", "/r/KWPTR", "/nowhere", "/manifest.webmanifest"])
def test_no_cache_can_give_one_language_for_another(stack, path):
    german, french = (
        httpx.get(stack.url + path, headers={"accept-language": language}).headers
        for language in ("de", "fr")
    )
    assert german["etag"] != french["etag"]
    assert {"accept-language", "cookie"} <= set(german["vary"].split(", "))


def test_an_invites_preview_is_in_the_language_that_the_chat_app_asks_for(stack):
    page = httpx.get(f"{stack.url}/r/KWPTR", headers={"accept-language": "zh-CN"}).text
    assert texts_of("zh")["pages.invite.title"].replace("{{code}}", "KWPTR") in page
