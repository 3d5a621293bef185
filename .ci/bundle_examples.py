"""Bundles each Rust example of the README, docs/ and the rustdoc, and type-checks the bundle.

Usage: bundle_examples.py RANGEFOLD
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

# A bundle has neither the feature nor these crates.
NEEDS_MORE = re.compile(r"\b(serde\w*|jiff|postcard)::")


def examples() -> dict[str, str]:
    """Each whole program, by where it is written. Macros write some, so rustdoc has to list them."""
    command = ["rustdoc", "src/lib.rs", "--crate-name=rangefold", "--edition=2021"]
    command += ["-Zunstable-options", "--output-format=doctest"]
    listing = subprocess.check_output(command, env={**os.environ, "RUSTC_BOOTSTRAP": "1"})
    programs = {}
    for test in json.loads(listing)["doctests"]:
        attributes, code = test["doctest_attributes"], test["doctest_code"]
        if not attributes["compile_fail"] and not NEEDS_MORE.search(test["original_code"]):
            wrapper = code["wrapper"] or {"before": "", "after": ""}
            parts = [code["crate_level"], wrapper["before"], code["code"], wrapper["after"]]
            programs[test["name"]] = "\n".join(parts)
    return programs


def fault(rangefold: str, program: str) -> str:
    """What the bundler or the compiler says against `program`, if anything."""
    bundled = subprocess.run(
        [rangefold, "bundle", "-"], input=program, capture_output=True, text=True, check=False
    )
    if bundled.returncode != 0:
        return bundled.stderr or "bundle crashed"
    with tempfile.TemporaryDirectory() as folder:
        command = ["rustc", "-", "--edition=2021", "--emit=metadata", "--out-dir", folder]
        checked = subprocess.run(
            command, input=bundled.stdout, capture_output=True, text=True, check=False
        )
    return (checked.stderr or "rustc crashed") if checked.returncode != 0 else ""


def unlisted_pages() -> list[Path]:
    """The pages with Rust examples that the rustdoc does not include."""
    source = "".join(path.read_text() for path in Path("src").rglob("*.rs"))
    pages = [Path("README.md"), *Path("docs").glob("*.md")]
    return [page for page in pages if "```rust" in page.read_text() and f'{page}")' not in source]


def main() -> int:
    programs = examples()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        faults = dict(zip(programs, pool.map(partial(fault, sys.argv[1]), programs.values())))
    faults |= {str(page): "has examples, but is not in the rustdoc" for page in unlisted_pages()}
    failed = {name: fault for name, fault in faults.items() if fault}
    for name, cause in failed.items():
        print(f"{name}: {cause}", file=sys.stderr)
    print(f"Bundled examples: {len(programs)}, of which {len(failed)} fail")
    return 1 if failed or not programs else 0


if __name__ == "__main__":
    sys.exit(main())
