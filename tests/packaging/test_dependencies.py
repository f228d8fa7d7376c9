"""What the code imports, what pyproject.toml declares and what is pinned all agree."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.server import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PACKAGES = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
RUNTIME = PROJECT["project"]["dependencies"]
DEVELOPMENT = RUNTIME + PROJECT["dependency-groups"]["dev"]


def imported_by(folders):
    modules = set()
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module)
    return {module.split(".")[0] for module in modules} - {*sys.stdlib_module_names, *PACKAGES}


@pytest.mark.parametrize(
    ("folders", "declared"), [(PACKAGES, RUNTIME), (["tests", "benchmarks"], DEVELOPMENT)]
)
def test_everything_imported_is_declared(folders, declared):
    names = {canonicalize_name(Requirement(line).name) for line in declared}
    homes, modules = packages_distributions(), imported_by(folders) - {"tests", "benchmarks"}
    assert "django" in modules
    assert [m for m in modules if names.isdisjoint(map(canonicalize_name, homes.get(m, [])))] == []


@pytest.mark.parametrize(
    ("file", "declared"), [("requirements.txt", RUNTIME), ("requirements-dev.txt", DEVELOPMENT)]
)
def test_everything_declared_is_pinned_within_its_bounds(file, declared):
    pins = [Requirement(line) for line in (ROOT / file).read_text().splitlines()]
    for wanted in map(Requirement, declared):
        pinned = [pin for pin in pins if pin.name == canonicalize_name(wanted.name)]
        versions = [exact.version for pin in pinned for exact in pin.specifier]
        assert any(version in wanted.specifier for version in versions), wanted


def test_the_libraries_whose_insides_the_server_uses_have_upper_bounds():
    bounded = {
        Requirement(line).name for line in RUNTIME if "<" in str(Requirement(line).specifier)
    }
    assert {"autobahn", "daphne", "twisted"} <= bounded
