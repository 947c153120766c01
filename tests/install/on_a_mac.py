"""`make installs`. A pinned package without a wheel would make `make run` need a compiler."""

import pytest
from packaging.requirements import Requirement

from tests.install.environment import make_environment
from tests.support.stack_servers import ROOT

pytestmark = pytest.mark.timeout(600)

PYTHON = "3.14"


def pins_for(processor):
    """pip would judge the markers by this machine, whichever platform it is asked about."""
    mac = {
        "sys_platform": "darwin",
        "platform_machine": processor,
        "python_full_version": f"{PYTHON}.0",
    }
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pins = [Requirement(line.rstrip(" \\")) for line in lines if line[:1].isalpha()]
    return [f"{p.name}{p.specifier}" for p in pins if not p.marker or p.marker.evaluate(mac)]


@pytest.mark.parametrize("processor", ["x86_64", "arm64"])
def test_every_pinned_package_has_a_wheel(tmp_path, processor):
    pip, pins = make_environment(tmp_path), pins_for(processor)
    mac = [f"--python-version={PYTHON}", f"--platform=macosx_13_0_{processor}"]
    pip("download", "--no-deps", "--only-binary=:all:", *mac, *pins)
    assert len(list(tmp_path.glob("*.whl"))) == len(pins) > 0
