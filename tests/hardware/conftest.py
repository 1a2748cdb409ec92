"""Without the hardware extra, the test files that need it are skipped unread. In CI they fail instead."""

import os
import sys
from importlib.util import find_spec

import pytest

LIBRARIES = ("manifold3d", "matplotlib", "numpy", "PIL", "schemdraw", "trimesh")
NEED_THEM = (
    "test_board.py",
    "test_enclosure.py",
    "test_files.py",
    "test_mends.py",
    "test_parts_list.py",
    "test_printing.py",
)


class Unread(pytest.Module):
    def collect(self):
        pytest.skip('the hardware extra is not installed: pip install -e ".[hardware]"')


def pytest_pycollect_makemodule(module_path, parent):
    if module_path.name in NEED_THEM and not os.environ.get("CI") and not all(map(find_spec, LIBRARIES)):
        return Unread.from_parent(parent, path=module_path)
    return None


@pytest.fixture(scope="session", autouse=True)
def _let_go_of_the_solids():
    """manifold3d complains at exit about every solid that is still alive."""
    yield
    if support := sys.modules.get("tests.hardware.support"):
        support.standard.cache_clear()
