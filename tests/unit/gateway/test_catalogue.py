"""The client's catalogue has the texts that are asked for, and no others."""

import inspect
import json
import re
from typing import get_args

import pytest

from minedash.board.moves import Action
from minedash.board.sizes import Size
from minedash.protocol.errors import DETAILS, SENTENCES
from minedash.protocol.names import ANIMALS
from minedash.protocol.review import LESSONS, PATTERNS, MissingMoves, StepRule, Verdict
from minedash.protocol.terms import MAX_TEAMS, BotLevel
from minedash_gateway.assets import WEB_DIR, Assets
from minedash_gateway.pages import previews
from tests.support.catalogues import FORM, families_of, flatten, texts_of
from tests.support.reasons import every_reason

CALL = re.compile(r'\b(?:t|tParts)\(\s*["`](.+?)["`]')
SCRIPTS = "\n".join(path.read_text("utf-8") for path in WEB_DIR.rglob("*.js"))
PAGES = "\n".join(path.read_text("utf-8") for path in WEB_DIR.glob("*.*"))
TEXTS = texts_of("en")
SERVER_ERRORS = SENTENCES | {key: sentence for key, (_, sentence) in DETAILS.items()}
WITH_A_VALIDATORS_ENGLISH = {"bad_field", "field_out_of_range"}


def forms_of(key):
    return families_of("en").get(key, {})


def params_of(key):
    forms = forms_of(key)
    named = set(re.findall(r"\{\{(\w+)", " ".join(forms.values())))
    if "" in forms:
        return named
    return named | {"count"} | ({"ordinal"} if "_ordinal_other" in forms else set())


def arguments_after(start, scripts=SCRIPTS):
    """The source from there to the end of the call that it is in."""
    depth, end = 1, start
    while depth:
        depth += (scripts[end] == "(") - (scripts[end] == ")")
        end += 1
    return scripts[start:end]


def client_problems():
    """One that has a context has a text for each stored item."""
    nouns = re.findall(r'(?:noun: |new Choices\(\s*"[\w-]+",\s*)"(\w+)"', SCRIPTS)
    for problem in re.finditer(r'new Problem\(\s*"(\w+)"', SCRIPTS):
        has_context = "context" in arguments_after(problem.end())
        yield from (f"{problem[1]}_{noun}" for noun in nouns) if has_context else [problem[1]]


PAIR_RULES = ("shared", "needs_unshared")
"""Their texts, in `proof.pair`, are filled in from the board."""

# What a key that is worked out as the page runs can have in place of its `${...}`.
CHOICES = {
    "animals.": ANIMALS,
    "board.marks.": ["safe", "mine", "known", "shared", "evidence", "tapped", "area"],
    "course.rules.": LESSONS,
    "errors.": [*SERVER_ERRORS, *client_problems()],
    "first_lesson.gestures.": ["tap", "hold", "click", "right_click", "enter", "flag_key"],
    "lobby.bots.": get_args(BotLevel),
    "patterns.": PATTERNS,
    "players.bots.": [*get_args(BotLevel), "ace", "kit", "zip"],
    "proof.rules.": [
        *(rule for rule in get_args(StepRule) if rule not in PAIR_RULES),
        "needs_all_more",
    ],
    "puzzle.verdict.": ["right", "mine", "unproved", "shown"],
    "review.missing.": get_args(MissingMoves),
    "review.moment.": ["hit", "guess", "stall"],
    "review.move.": [*get_args(Verdict), *get_args(Action), "hit"],
    "room.waiting_for_host.": ["game", "race", "board"],
    "room.waiting_for_name.": ["game", "race", "board"],
    "settings.themes.": ["system", "light", "dark"],
    "sizes.": get_args(Size),
    "teams.names.": [str(team) for team in range(1, MAX_TEAMS + 1)],
}


def calls(scripts=SCRIPTS):
    """Each key that the scripts ask for, with the source of its parameters."""
    for call in CALL.finditer(scripts):
        start, *rest = re.split(r"\$\{.+\}", call[1])
        for key in [start + choice + rest[0] for choice in CHOICES[start]] if rest else [start]:
            yield key, arguments_after(call.end(), scripts)


ASKED_FOR = {key for key, _ in calls()} | set(re.findall(r"\{\{t ([\w.]+)\}\}", PAGES))
ASKED_FOR |= set(re.findall(r'"(pages\.[\w.]+)"', inspect.getsource(previews)))
ASKED_FOR |= {f"language.{fact}" for fact in ("name", "locale", "direction")}
ASKED_FOR |= {
    f"proof.pair.{sentence}_{side}"
    for sentence in ("inside", "overflows", "completes")
    for side in ("left", "right", "upper", "lower")
}
KEYS = {FORM.sub("", name) for name in TEXTS}


def test_no_key_is_missing():
    assert sorted(ASKED_FOR - KEYS) == []


def test_no_key_is_unused():
    assert sorted(KEYS - ASKED_FOR) == []


def texts_and_scripts_of(name):
    page = Assets().page(name, 0).body.decode()
    texts = json.loads(re.search(r'id="catalogue">(.*?)</script>', page)[1])["texts"]
    modules = re.findall(r'"modulepreload" href="static/\w+/(.+?)"', page)
    return dict(flatten(texts)), "\n".join((WEB_DIR / m).read_text("utf-8") for m in modules)


@pytest.mark.parametrize("name", sorted({p.name for p in WEB_DIR.glob("*.html")} - {"head.html"}))
def test_a_page_carries_every_form_of_each_text_that_its_scripts_ask_for(name):
    texts, scripts = texts_and_scripts_of(name)
    asked_for = {key for key, _ in calls(scripts)}
    needed = {name: text for name, text in TEXTS.items() if FORM.sub("", name) in asked_for}
    assert needed.items() <= texts.items()


def test_a_page_carries_no_texts_that_only_others_need():
    texts, _ = texts_and_scripts_of("index.html")
    assert [key for key in texts if key.startswith(("tv.", "pages."))] == []


def test_every_key_is_written_where_these_tests_can_read_it():
    others = re.findall(r'(?<!function )\b(?:t|tParts)\(\s*[^\s"`].*', SCRIPTS)
    assert others == ["tParts(key, params)"]


def test_a_text_that_counts_has_every_form_that_english_needs():
    ordinals = {f"_ordinal_{form}" for form in ("one", "two", "few", "other")}
    whole = ({""}, {"_one", "_other"}, {"_zero", "_one", "_other"}, ordinals)
    assert [key for key in KEYS if set(forms_of(key)) not in whole] == []


def test_the_scripts_give_each_text_its_parameters():
    for key, arguments in calls():
        if "...params" not in arguments:
            assert params_of(key) <= set(re.findall(r"[{,]\s*(\w+)(?=\s*[:,}])", arguments)), key


@pytest.mark.parametrize("key", sorted(SERVER_ERRORS.keys() - WITH_A_VALIDATORS_ENGLISH))
def test_an_error_has_the_servers_words_and_parameters(key):
    forms = forms_of(f"errors.{key}")
    text = forms.get("_other") or forms[""]
    assert text.replace("{{", "{").replace("}}", "}") == SERVER_ERRORS[key]


def test_a_proofs_text_asks_only_for_parameters_that_the_server_sends():
    for rule, params in every_reason():
        assert params_of(f"proof.rules.{rule}") <= set(params), rule
