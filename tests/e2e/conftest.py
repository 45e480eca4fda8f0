import os
from contextlib import ExitStack, closing

import pytest

pytest.register_assert_rewrite("harness")

from harness.desktop import Desktop  # noqa: E402 (must follow the registration)
from harness.monitor import optional_tool  # noqa: E402
from harness.page import BUILT_PAGE, DESKTOP, Page  # noqa: E402
from harness.postgres import Cluster  # noqa: E402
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


@pytest.fixture(scope="session")
def cluster():
    """Shared between tests. One that stops or reconfigures PostgreSQL makes its own."""
    with closing(Cluster()) as cluster:
        yield cluster


@pytest.fixture
def postgres(cluster, rig):
    """An empty database, which the rig's servers then save in."""
    database = cluster.new_database()
    rig.db_url = database.url
    return database


@pytest.fixture
def desktop(rig):
    desktop = Desktop(rig)
    yield desktop
    desktop.close()


@pytest.fixture
def built_page():
    if not BUILT_PAGE.exists() and not os.environ.get("CI"):
        pytest.skip("the build left the page out")
    return BUILT_PAGE


@pytest.fixture
def browse(built_page, tmp_path_factory):
    with ExitStack() as pages:
        yield lambda size=DESKTOP, phone=False: pages.enter_context(closing(
            Page(optional_tool("chromium"), tmp_path_factory.mktemp("profile"), size, phone)))
