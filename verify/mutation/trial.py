"""Builds a faulty copy of the library, and lets a section's checks loose on it.

Neither the sources nor the build change: a copied file is compiled with the rest of its batch, and
linked with the build's other objects in a temporary folder, where LD_LIBRARY_PATH makes the checks
and programs find it.
"""

import json
import os
import re
import shlex
import signal
import subprocess
import tempfile
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from faults import Fault

SURVIVED = "survived"
NOT_COMPILED = "does not compile"
MOST_KILOBYTES = 4_000_000


def section_of(file: Path) -> str:
    """Such as "3.3" or "exercises": the name that verify/run takes."""
    number, name = file.parts[1].split("_", 1)
    return number if "." in number else name


def after(words: list[str], option: str) -> str:
    return words[words.index(option) + 1]


def substituted(words: list[str], changes: dict[str, Path]) -> list[str]:
    return [str(changes.get(word, word)) for word in words]


@dataclass(frozen=True)
class Batch:
    """Files that compile to one object."""

    files: list[Path]
    command: list[str]


def batches_in(folder: Path) -> list[Batch]:
    batches = []
    for entry in json.loads((folder / "compile_commands.json").read_text(encoding="utf-8")):
        files = [Path(entry["file"])]
        if files[0].parent.name == "Unity":
            included = re.findall(r'#include "(.*)"', files[0].read_text(encoding="utf-8"))
            files = [Path(file) for file in included]
        batches.append(Batch(files, shlex.split(entry["command"])))
    return batches


class Build:
    def __init__(self, root: Path, folder: Path) -> None:
        self.root = root
        self.folder = folder
        listed = (folder / "verify/mutation/derivations.txt").read_text(encoding="utf-8")
        self.derivations = [Path(line).relative_to(root) for line in listed.splitlines()]
        self.batch_of = {file: batch for batch in batches_in(folder) for file in batch.files}
        library = (folder / "lib/libmelon.so").resolve().relative_to(folder)
        link = subprocess.check_output(
            ["ninja", "-t", "commands", "-s", library], cwd=folder, text=True
        )
        self.link_command = [word for word in shlex.split(link) if word not in (":", "&&")]
        self.soname = (folder / "lib/libmelon.so").readlink().name

    def try_fault(self, fault: Fault, seconds: float) -> str:
        with tempfile.TemporaryDirectory(prefix="melon-fault-") as name:
            if not self.build_faulty(fault, Path(name)):
                return NOT_COMPILED
            return self.first_failure(section_of(fault.file), Path(name), seconds) or SURVIVED

    def build_faulty(self, fault: Fault, scratch: Path) -> bool:
        sound, faulty = self.root / fault.file, scratch / fault.file.name
        faulty.write_text(fault.planted(), encoding="utf-8")
        files, usual = self.batch_of[sound].files, self.batch_of[sound].command
        source, compiled = scratch / "batch.cxx", scratch / "batch.o"
        source.write_text(
            "".join(f'#include "{faulty if file == sound else file}"\n' for file in files),
            encoding="utf-8",
        )
        command = substituted(usual, {after(usual, "-c"): source, after(usual, "-o"): compiled})
        # -Og is the quickest level that can still use the library's precompiled header.
        command += ["-Og", "-w", "-iquote", str(sound.parent)]
        if subprocess.run(command, cwd=self.folder, capture_output=True, check=False).returncode:
            return False
        # Last in the link, so that the library keeps its optimised copies of shared templates.
        link = [word for word in self.link_command if word != after(usual, "-o")]
        link.insert(1 + max(i for i, word in enumerate(link) if word.endswith(".o")), str(compiled))
        link = substituted(link, {after(link, "-o"): scratch / self.soname})
        subprocess.run(link, cwd=self.folder, check=True)
        return True

    def first_failure(self, section: str, scratch: Path, seconds: float) -> str | None:
        """What stopped the section's checks, if anything did."""
        checks = shlex.quote(str(self.folder / "verify" / f"check-{section}"))
        libraries = filter(None, [str(scratch), os.environ.get("LD_LIBRARY_PATH")])
        with subprocess.Popen(
            [
                "sh",
                "-c",
                f"ulimit -c 0; ulimit -v {MOST_KILOBYTES}; exec {checks} --color_output=no",
            ],
            env=os.environ
            | {
                "LD_LIBRARY_PATH": ":".join(libraries),
                "TMPDIR": str(scratch),
                "OMP_WAIT_POLICY": "passive",
            },
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            start_new_session=True,
        ) as process:

            def stop() -> None:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)

            limit = threading.Timer(seconds, stop)
            limit.start()
            try:
                for line in process.stdout or []:
                    if failure := re.search(r'error: in "(.*)":', line):
                        stop()
                        return f"caught by {failure[1]}"
                status = process.wait()
            except BaseException:
                stop()
                raise
            finally:
                limit.cancel()
        if status == -signal.SIGKILL:
            return "caught by the time limit"
        return f"caught by exit status {status}" if status else None
