"""`python -m benchmarks [process|rules]` prints the table in docs/performance.md."""

import argparse
import asyncio
import tempfile
from pathlib import Path

from benchmarks import process, rules
from benchmarks.figures import HEADING


async def main(part: str | None) -> None:
    print(HEADING)
    with tempfile.TemporaryDirectory(prefix="stormcrow-benchmark-") as folder:
        if part != "rules":
            async for figure in process.measure(Path(folder)):
                print(figure, flush=True)
        if part != "process":
            for figure in rules.measure(Path(folder)):
                print(figure, flush=True)


parser = argparse.ArgumentParser("python -m benchmarks")
parser.add_argument("part", nargs="?", choices=("process", "rules"), help="default: both")
asyncio.run(main(parser.parse_args().part))
