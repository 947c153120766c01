import pytest

from minedash_cli.client_types import OUTPUT, generate


@pytest.mark.parametrize("name", ["types.d.ts", "constants.js"])
def test_the_clients_generated_files_match_the_protocol(name):
    committed = (OUTPUT / name).read_text(encoding="utf-8")
    assert committed == generate()[name], "Run `python -m minedash_cli.client_types`."
