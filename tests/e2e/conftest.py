import pytest

pytest.register_assert_rewrite("harness")

from harness.rig import Rig  # noqa: E402 (must follow the registration)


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
