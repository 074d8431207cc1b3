#!/usr/bin/env python3
"""Prints the licence notices of the crates in the program. Usage: scripts/licences.py TARGET"""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

# Fonts keep their notices beside them, under other names.
NOTICES = ("licen[cs]e*", "copying*", "notice*", "unlicense", "fonts/*.txt")


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


def notices(folder: Path) -> list[str]:
    files = [file for file in [*folder.glob("*"), *folder.glob("*/*")] if file.is_file()]
    found = [f for f in files if any(Path(str(f).lower()).match(name) for name in NOTICES)]
    return [f.read_text("utf-8", "replace").strip() for f in sorted(found) if f.suffix != ".rs"]


def main(target: str) -> None:
    tree = cargo("tree", "-ppuzzled", "-enormal,no-proc-macro", "--prefix=none", "--target", target)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    crates = json.loads(cargo("metadata", "--format-version=1", "--filter-platform", target))
    lines = ["puzzled holds these crates, each under its own licence.\n"]
    users: dict[str, list[str]] = defaultdict(list)
    for crate in crates["packages"]:
        if crate["source"] and (crate["name"], "v" + crate["version"]) in linked:
            terms = crate["license"] or "see below"
            lines.append(f"{crate['name']} {crate['version']}: {terms} {crate['repository'] or ''}")
            for text in notices(Path(crate["manifest_path"]).parent):
                users[text].append(crate["name"])
    lines += [f"\n==== {', '.join(names)} ====\n\n{text}" for text, names in users.items()]
    sys.stdout.buffer.write("\n".join([*lines, ""]).encode())


if __name__ == "__main__":
    main(sys.argv[1])
