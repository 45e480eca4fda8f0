import pytest

pytest.register_assert_rewrite("harness")

from harness.desktop import Desktop  # noqa: E402 (must follow the registration)
from harness.rig import Rig  # noqa: E402


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path)
    try:
        yield rig
    finally:
        try:
            rig.close()
        finally:
            for process in rig.processes:
                if process.stderr:
                    print(f"--- {process.name}\n{process.stderr}")


@pytest.fixture
def desktop(rig):
    desktop = Desktop(rig)
    yield desktop
    desktop.close()
