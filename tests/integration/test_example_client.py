import re
import subprocess
import sys
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "docs" / "example_client.py"


def test_the_example_client_clears_a_board_without_the_projects_code(stack):
    assert "minedash" not in EXAMPLE.read_text()
    address = stack.url.replace("http", "ws", 1) + "/ws"
    run = subprocess.run([sys.executable, EXAMPLE, address], capture_output=True, text=True)
    assert re.fullmatch(r"Cleared in [\d.]+ s\. Mines hit: \d\.\n", run.stdout), run.stderr
