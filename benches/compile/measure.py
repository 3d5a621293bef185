#!/usr/bin/env python3
"""Measures what the library costs a small program, beside `ac-library-rs`, as a Markdown table."""

import argparse
import resource
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

HERE = Path(__file__).resolve().parent

MANIFEST = """
[package]
name = "program"
edition = "2021"

[dependencies]
{dependency} = {source}
"""


class Project(NamedTuple):
    folder: Path
    dependency: str

    def run(self, *command: str) -> float:
        """Seconds of CPU time, which other work on the machine disturbs less than wall time."""
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    def build_dependency(self) -> float:
        self.run("cargo", "clean", "--quiet", "--release")
        return self.run("cargo", "build", "--quiet", "--release", "-p", self.dependency)

    def build_program(self) -> float:
        (self.folder / "src" / "main.rs").touch()
        return self.run("cargo", "build", "--quiet", "--release")

    def run_debug(self) -> float:
        self.run("cargo", "build", "--quiet")
        return self.run("target/debug/program", "200000")


def project(folder: Path, dependency: str, source: str) -> Project:
    (folder / "src").mkdir(parents=True)
    shutil.copy(HERE / f"{folder.name}.rs", folder / "src" / "main.rs")
    manifest = MANIFEST.format(dependency=dependency, source=source)
    manifest += f"\n[profile.dev.package.{dependency}]\nopt-level = 3\n"
    (folder / "Cargo.toml").write_text(manifest)
    return Project(folder, dependency)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--library", type=Path, default=HERE.parent.parent, help="its checkout")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    rows: dict[str, Callable[[Project], float]] = {
        "Release build of the dependency": Project.build_dependency,
        "Release build of the program": Project.build_program,
        "Running a debug build": Project.run_debug,
    }
    with TemporaryDirectory() as scratch:
        source = f"{{ path = '{options.library.resolve()}', default-features = false }}"
        ours = project(Path(scratch, "ours"), "rangefold", source)
        peer = project(Path(scratch, "peer"), "ac-library-rs", "'0.2'")
        print("| Work | Ours, s | Peer, s | Times the cost |\n|---|---|---|---|")
        for name, work in rows.items():
            times = [(work(ours), work(peer)) for _ in range(options.rounds)]
            own, other = (median(column) for column in zip(*times))
            ratio = median(first / second for first, second in times)
            print(f"| {name} | {own:.2f} | {other:.2f} | {ratio:.3g} |", flush=True)
        run = ["target/debug/program", "1000"]
        if len({subprocess.check_output(run, cwd=side.folder) for side in (ours, peer)}) > 1:
            raise SystemExit("the answers differ")


if __name__ == "__main__":
    main()
