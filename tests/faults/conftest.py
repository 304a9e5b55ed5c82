import sys

import pytest

from tests.faults.loopback import Loopback

collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]


@pytest.fixture
async def discord(tmp_path):
    async with Loopback(tmp_path).serving() as server:
        yield server
