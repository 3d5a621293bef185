"""Runs the shell examples of the README and docs/, with a debug build in place of the release one.

Each command of a `console` block must print what follows it. In an `sh` block, each command that
starts with `rangefold` must succeed.

Usage: shell_examples.py TARGET_FOLDER
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path


def blocks(page: Path, language: str) -> list[str]:
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def examples(page: Path) -> Iterator[tuple[str, str | None]]:
    """Each command, and what it prints if the page shows that."""
    for block in blocks(page, "console"):
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            command, _, printed = example.partition("\n")
            yield command, printed
    for block in blocks(page, "sh"):
        yield from ((line, None) for line in block.splitlines() if line.startswith("rangefold "))


def main() -> int:
    built = Path(sys.argv[1]).resolve()
    environment = {**os.environ, "PATH": f"{built}{os.pathsep}{os.environ['PATH']}"}
    pages = [Path("README.md"), *sorted(Path("docs").glob("*.md"))]
    cases = [(page, *example) for page in pages for example in examples(page)]
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree("samples", Path(folder, "samples"))
        shutil.copytree("examples", Path(folder, "examples"))
        Path(folder, "target").mkdir()
        Path(folder, "target", "release").symlink_to(built)
        trips = subprocess.check_output([built / "examples" / "sample_trips"])
        Path(folder, "trips.csv").write_bytes(trips)
        for page, command, printed in cases:
            done = subprocess.run(
                ["bash", "-o", "pipefail", "-c", command],
                cwd=folder,
                env=environment,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                check=False,
            )
            if done.returncode != 0 if printed is None else done.stdout != printed:
                failed += 1
                print(f"{page}: {command}\n{done.stdout[-2000:]}", file=sys.stderr)
    print(f"Shell examples: {len(cases)}, of which {failed} fail")
    return 1 if failed or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
