"""Plants single typos in the typeset formulas of the sections' pages, and lists those not caught.

The checks read the formulas as they run, so nothing is compiled: MELON_PAGES shows them a copy.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from faults import Fault, digest
from trial import section_of

GOAL = 0.90
ROOT = Path(__file__).resolve().parents[2]

FORMULA = re.compile(r"^/// (?:\$\$(.*?)\$\$|@steps \$(.*?)\$|\$([^$\n]*)\$)", re.M | re.S)
STEPS = re.compile(r"^/// @steps.*(?:\n/// .*)*", re.M)
TAG = re.compile(r"\\tag\{.*?\}")
TYPOS = {
    r"\+": "-",
    r"-(?!1\})": "+",
    r"(?<![\d.])2(?![\d.])": "3",
    r"(?<![\d.])(?<!\{-)1(?![\d.])": "2",
    r"(?<=_)0": "1",
    r"(?<=[^m]_)i": "1",
    r"(?<=[^m]_)[jkl]": "1",
    r"\^\{-1\}": "",
    r"\^\\top": "",
}


def formulas_in(source: str) -> Iterator[tuple[int, str]]:
    """Where each displayed formula and each step starts, and its TeX."""
    runs = [range(*run.span()) for run in STEPS.finditer(source)]
    for found in FORMULA.finditer(source):
        group = found.lastindex or 0
        if group == 1 or any(found.start() in run for run in runs):
            yield found.start(group), TAG.sub("", found[group])


def typos_in(file: Path) -> Iterator[Fault]:
    source = (ROOT / file).read_text(encoding="utf-8")
    for start, tex in formulas_in(source):
        for pattern, wrong in TYPOS.items():
            for site in re.finditer(pattern, tex):
                name = digest(str(file), tex, site.start(), wrong)
                yield Fault(name, file, source, start + site.start(), start + site.end(), wrong)


def passes(build: Path, file: Path, source: str) -> bool:
    with tempfile.TemporaryDirectory(prefix="melon-typo-") as folder:
        copy = Path(folder, file)
        copy.parent.mkdir(parents=True)
        copy.write_text(source, encoding="utf-8")
        command = [str(build / "verify" / f"check-{section_of(file)}"), "--run_test=typeset"]
        environment = os.environ | {"MELON_PAGES": folder}
        run = subprocess.run(command, env=environment, capture_output=True, check=False)
        return run.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="verify/mutation/run --typos", description=__doc__)
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--count", type=int, default=100, help="typos to plant (default: 100)")
    parser.add_argument("--seed", type=int, default=2016, help="decides the sample")
    parser.add_argument("--section", default="3.[0-9]", help="plant typos only here: 3.3, ...")
    options = parser.parse_args()

    files = sorted(ROOT.glob(f"chapters/{options.section}_*/[0-9]*.cpp"))
    typos = [typo for file in files for typo in typos_in(file.relative_to(ROOT))]
    sample = sorted(typos, key=lambda typo: digest(options.seed, typo.name))[: options.count]
    if not sample:
        sys.exit("There is no typo to try. Check --section and --count.")
    for section, typo in {section_of(typo.file): typo for typo in sample}.items():
        if not passes(options.build, typo.file, typo.source):
            sys.exit(f"The checks fail without any typo. See: verify/run {section}")

    caught = len(sample)
    for typo in sample:
        if passes(options.build, typo.file, typo.planted()):
            caught -= 1
            print(f"Survivor at {typo.place()}\n{typo.diff()}\n", flush=True)
    print(f"Caught: {caught} of {len(sample)}, from {len(typos)} candidates.")
    return 0 if caught >= GOAL * len(sample) else 1


if __name__ == "__main__":
    sys.exit(main())
