"""Plants single faults in the sections' derivations, and lists those that no check catches.

Results are kept in the build's mutation.json, so a second run goes on where the first stopped.
"""

import argparse
import json
import sys
import tempfile
import time
from pathlib import Path

from faults import Fault, digest, faults_in
from trial import NOT_COMPILED, SURVIVED, Build, section_of

GOAL = 0.95


class Campaign:
    def __init__(self, build: Build, fresh: bool) -> None:
        self.build = build
        self.file = build.folder / "mutation.json"
        resume = self.file.exists() and not fresh
        self.outcomes: dict[str, str] = json.loads(self.file.read_text()) if resume else {}
        self.time_limits: dict[str, float] = {}

    def time_limit(self, section: str) -> float:
        """From a run without any fault, which has to pass: else every fault would seem caught."""
        if section not in self.time_limits:
            start = time.monotonic()
            with tempfile.TemporaryDirectory() as empty:
                if self.build.first_failure(section, Path(empty), seconds=900):
                    sys.exit(f"The checks fail without any fault. See: verify/run {section}")
            self.time_limits[section] = 20 + 5 * (time.monotonic() - start)
        return self.time_limits[section]

    def outcome(self, fault: Fault, again: bool) -> str:
        if again or fault.name not in self.outcomes:
            outcome = self.build.try_fault(fault, self.time_limit(section_of(fault.file)))
            print(f"{fault.name} {fault.place()}: {outcome}", flush=True)
            self.outcomes[fault.name] = outcome
            draft = self.file.with_suffix(".draft")
            draft.write_text(json.dumps(self.outcomes, indent=1))
            draft.replace(self.file)
        return self.outcomes[fault.name]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="verify/mutation/run", description=__doc__)
    parser.add_argument("build", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--count", type=int, default=100, help="faults that compile (default: 100)")
    parser.add_argument("--seed", type=int, default=2016, help="decides the sample")
    parser.add_argument("--section", help="plant faults only here: 3.3, exercises, ...")
    parser.add_argument("--rerun", nargs="+", metavar="FAULT", help="try just these, by name")
    parser.add_argument("--survivors", action="store_true", help="try the sample's survivors again")
    parser.add_argument("--fresh", action="store_true", help="forget all earlier results")
    return parser.parse_args()


def candidates(build: Build, options: argparse.Namespace) -> list[Fault]:
    """In an order that the seed decides, and that an edit changes only for the lines edited."""
    files = [file for file in build.derivations if options.section in (None, section_of(file))]
    faults = [fault for file in files for fault in faults_in(build.root, file)]
    if options.rerun:
        faults = [fault for fault in faults if fault.name in options.rerun]
        if unknown := set(options.rerun) - {fault.name for fault in faults}:
            sys.exit(f"There is no fault {', '.join(sorted(unknown))}: has its line been edited?")
    return sorted(faults, key=lambda fault: digest(options.seed, fault.name))


def main() -> int:
    options = parse_options()
    build = Build(Path(__file__).resolve().parents[2], options.build.resolve())
    campaign = Campaign(build, options.fresh)
    faults = candidates(build, options)
    tried = 0
    survivors: list[Fault] = []
    for fault in faults:
        if tried >= options.count:
            break
        survived_before = campaign.outcomes.get(fault.name) == SURVIVED
        outcome = campaign.outcome(
            fault, bool(options.rerun) or (options.survivors and survived_before)
        )
        tried += outcome != NOT_COMPILED
        if outcome == SURVIVED:
            survivors.append(fault)
    if tried == 0:
        sys.exit("There is no fault to try. Check --section and --count.")

    for fault in survivors:
        print(f"\nSurvivor {fault.name} at {fault.place()}\n{fault.diff()}")
    caught = tried - len(survivors)
    print(f"\nCaught: {caught} of {tried} ({caught / tried:.0%}), from {len(faults)} candidates.")
    return 0 if caught >= GOAL * tried else 1


if __name__ == "__main__":
    sys.exit(main())
