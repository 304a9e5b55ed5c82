"""A row of the table that the benchmark prints."""

from typing import NamedTuple

HEADING = "| work | measured | yardstick | result | target | met |\n|---|---|---|---|---|---|"


class Figure(NamedTuple):
    work: str
    measured: str
    yardstick: str
    result: str
    target: str
    met: bool

    def __str__(self) -> str:
        return f"| {' | '.join(self[:-1])} | {'yes' if self.met else '**no**'} |"


def ms(seconds: float) -> str:
    return (
        f"{seconds * 1e6:.1f} µs" if seconds < 1e-4 else f"{seconds * 1e3:,.{2 if seconds < 0.01 else 0}f} ms"
    )


def at_most(times: float, work: str, seconds: float, yardstick: str, its_seconds: float) -> Figure:
    ratio = seconds / its_seconds
    return Figure(
        work, ms(seconds), f"{yardstick}, {ms(its_seconds)}", f"{ratio:.2f} ×", f"≤ {times} ×", ratio <= times
    )


def within(limit: float, work: str, seconds: float) -> Figure:
    return Figure(work, ms(seconds), "", "", f"< {ms(limit)}", seconds < limit)
