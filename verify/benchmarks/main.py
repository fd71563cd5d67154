"""Times melon against its peers, side by side on the same cores.

fits      the default solvers against their goals, with a check that the answers agree
features  every other feature against its equivalent, and growth with ten times the rows
levels    tables with text columns, against peers that take them sparse
ridges    choosing among twenty ridges, against RidgeCV and LogisticRegressionCV

A missed goal is reported. The exit status is 1 only if a command fails or the answers differ.
Without --only, each table is also written as Markdown, and its ratios as a plot.
"""

import argparse
import re
import sys
import warnings

import features
import fits
import levels
import ridges
from results import Row, Sheet, markdown, save, setting
from timing import Failure

PARTS = {
    "fits": fits.sheets,
    "features": features.sheets,
    "levels": levels.sheets,
    "ridges": ridges.sheets,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="verify/benchmarks/run",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("part", nargs="?", choices=PARTS, default="fits")
    parser.add_argument(
        "--only", metavar="REGEX", default="", help="the rows whose names match: 'LDA .*x100$'"
    )
    parser.add_argument(
        "--scale", type=float, default=1, help="multiplies the rows of the large tables"
    )
    parser.add_argument(
        "--list", action="store_true", help="print the rows' names, and time nothing"
    )
    return parser.parse_args()


def measure(sheet: Sheet, name: str) -> Row:
    print(f"{name}: ", end="", flush=True)
    try:
        row = sheet.rows[name]()
    except Failure as failure:
        row = Row(
            [name, *[""] * (len(sheet.header) - 2), "failed"], detail=str(failure), sound=False
        )
    print(
        " | ".join(filter(None, row.cells[1:])) + (f"\n    {row.detail}" if row.detail else ""),
        flush=True,
    )
    return row


def main() -> int:
    arguments = parse_arguments()
    # The peers complain of the very tables that are here to try them.
    warnings.simplefilter("ignore")
    sound: list[bool] = []
    for sheet in PARTS[arguments.part](arguments.scale):
        names = [name for name in sheet.rows if re.search(arguments.only, name, re.IGNORECASE)]
        if arguments.list:
            print(*names, sep="\n")
        elif names:
            rows = [measure(sheet, name) for name in names]
            sound += [row.sound for row in rows]
            print(f"\n{markdown(sheet.header, rows)}\n{setting(arguments.scale)}")
            if not arguments.only:
                print(f"Written to {save(sheet, rows, arguments.scale)}\n")
    if not sound and not arguments.list:
        sys.exit(f"no row of {arguments.part} matches {arguments.only}: --list names them")
    return 0 if all(sound) else 1


if __name__ == "__main__":
    sys.exit(main())
