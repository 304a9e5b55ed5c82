import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener


def test_the_demo_serves_its_page_on_loopback_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    command = [sys.executable, "-m", "bot", "demo"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as demo:
        try:
            url = next(
                found[0] for line in demo.stdout if (found := re.search(r"http://127.0.0.1:\S+", line))
            )
            assert b"channel-composer" in build_opener(ProxyHandler({})).open(url).read()
            assert list(tmp_path.glob("*/demo.db"))
        finally:
            demo.terminate()
        _, complaints = demo.communicate()
    assert (demo.returncode, complaints, list(tmp_path.iterdir())) == (0, "", [])
