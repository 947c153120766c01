"""`make installs`. A pinned package without a wheel would make `make run` need a compiler."""

import pytest
from packaging.requirements import Requirement

from tests.install.environment import make_environment
from tests.support.stack_servers import ROOT

pytestmark = pytest.mark.timeout(600)

PYTHON = "3.14"
SOURCE_ONLY = ("rcssmin==", "rjsmin==")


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
def test_the_pinned_packages_have_wheels(tmp_path, processor):
    pip = make_environment(tmp_path)
    pins = [pin for pin in pins_for(processor) if not pin.startswith(SOURCE_ONLY)]
    mac = [f"--python-version={PYTHON}", f"--platform=macosx_13_0_{processor}"]
    pip("download", "--no-deps", "--only-binary=:all:", *mac, *pins)
    assert len(list(tmp_path.glob("*.whl"))) == len(pins) > 0


def test_those_that_have_none_build_without_a_compiler(tmp_path, monkeypatch):
    pip = make_environment(tmp_path)
    pins = [pin for pin in pins_for("arm64") if pin.startswith(SOURCE_ONLY)]
    monkeypatch.setenv("CC", "false")
    pip("wheel", "--no-cache-dir", "--no-binary=rcssmin,rjsmin", *pins)
    assert len(list(tmp_path.glob("*.whl"))) == len(SOURCE_ONLY)
