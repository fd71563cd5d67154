"""What was measured, as a Markdown table and a gnuplot plot."""

import os
import platform
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from tables import FOLDER


@dataclass(frozen=True)
class Row:
    cells: list[str]
    detail: str = ""  # printed, but not part of the table
    bar: tuple[str, float, float] | None = None  # a label, the ratio and its goal
    sound: bool = True  # false if the answers differ


@dataclass(frozen=True)
class Sheet:
    name: str
    header: list[str]
    rows: dict[str, Callable[[], Row]]  # how to measure each, by the name that --only matches


def seconds(value: float) -> str:
    return f"{value:.3f}" if value < 0.1 else f"{value:.2f}"


def megabytes(size: float) -> str:
    return f"{size / 1e6:.0f}"


def verdict(faults: dict[str, bool]) -> str:
    return ", ".join(fault for fault, found in faults.items() if found) or "met"


def markdown(header: list[str], rows: list[Row]) -> str:
    widths = [
        max(map(len, column)) for column in zip(header, *(row.cells for row in rows), strict=True)
    ]
    lines = [header, ["-" * width for width in widths], *(row.cells for row in rows)]
    return "".join("| " + " | ".join(map(str.ljust, cells, widths)) + " |\n" for cells in lines)


def setting(scale: float) -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    processor = next(
        (line.partition(": ")[2] for line in lines if line.startswith("model name")),
        platform.machine(),
    )
    threads = os.environ.get("OMP_NUM_THREADS", os.cpu_count())
    peers = ", ".join(
        f"{name} {version(name)}"
        for name in ("scikit-learn", "imbalanced-learn", "polars", "mlpack", "glum")
    )
    return f"Processor: {processor}. Threads: {threads}. Scale: {scale:g}. Peers: {peers}.\n"


def plot(name: str, bars: list[tuple[str, float, float]]) -> None:
    data = "\n".join(f'"{label}" {ratio:.3g} {goal}' for label, ratio, goal in bars)
    (FOLDER / f"{name}.gp").write_text(f"""\
$ratios << END
{data}
END
set encoding utf8
set terminal svg size 820,{130 + 24 * len(bars)} font "sans,13" background "white" noenhanced
set output "{name}.svg"
set xlabel "the peer's time over melon's"
set logscale x 2
set xrange [*<0.5:8<*]
set yrange [{len(bars) - 0.4}:-0.6]
set format x "%g×"
set border 3
set tics nomirror
set ytics scale 0
set grid xtics
set key above
plot $ratios using 2:0:(1):2:($0-0.3):($0+0.3):ytic(1) with boxxyerror \\
         fill solid linecolor "#56b4e9" title "measured", \\
     $ratios using 3:0 with points pointtype 13 linecolor "black" title "goal"
""")
    subprocess.run(["gnuplot", "-d", f"{name}.gp"], cwd=FOLDER, check=True)


def save(sheet: Sheet, rows: list[Row], scale: float) -> Path:
    path = FOLDER / f"{sheet.name}.md"
    path.write_text(f"{markdown(sheet.header, rows)}\n{setting(scale)}")
    if bars := [row.bar for row in rows if row.bar]:
        plot(sheet.name, bars)
    return path
