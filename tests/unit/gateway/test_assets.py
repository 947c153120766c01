"""The client's files, as the gateway serves them."""

import re

from minedash_gateway.assets import WEB_DIR


def test_no_script_has_a_template_within_a_template_which_the_minifier_would_damage():
    nested = re.compile(r"\$\{[^}]*`")
    assert [
        path.name for path in WEB_DIR.rglob("*.js") if nested.search(path.read_text("utf-8"))
    ] == []
