"""Times `puzzled solve calendar` beside OR-Tools CP-SAT and a plain counter, and compares answers.

`scripts/bench-calendar` runs this with the folder of a release build.
"""

import argparse
import json
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from ortools.sat.python import cp_model

Cells = frozenset[tuple[int, int]]


def run(command: Sequence[str | Path]) -> tuple[float, str]:
    """The seconds from start to exit, and the output."""
    with tempfile.TemporaryDirectory() as home:
        started = time.perf_counter()
        output = subprocess.check_output(command, env={"PUZZLED_HOME": home}, text=True)
        return time.perf_counter() - started, output


def cells_of(drawing: str, marks: str) -> Cells:
    rows = enumerate(drawing.split("/"))
    return frozenset((y, x) for y, row in rows for x, mark in enumerate(row) if mark in marks)


def places_of(piece: str, board: Cells) -> set[Cells]:
    squares, places = cells_of(piece, "#"), set()
    for way in range(8):
        squares = frozenset((y, -x) if way == 4 else (x, -y) for y, x in squares)
        top, left = min(squares)
        places |= {frozenset((y - top + a, x - left + b) for y, x in squares) for a, b in board}
    return {place for place in places if place <= board}


def cp_sat_seconds(tiling: str, pieces: dict[str, str], workers: int) -> float:
    """Checks our tiling, then times CP-SAT on the same cells. Building the model is not timed."""
    board = cells_of(tiling, "".join(pieces))
    model = cp_model.CpModel()
    covering: dict[tuple[int, int], list[cp_model.IntVar]] = {cell: [] for cell in sorted(board)}
    for letter, piece in pieces.items():
        places = places_of(piece, board)
        if cells_of(tiling, letter) not in places:
            raise SystemExit(f"{letter} is not {piece} in {tiling}")
        chosen = {place: model.new_bool_var("") for place in sorted(places, key=sorted)}
        model.add_exactly_one(chosen.values())
        for place, variable in chosen.items():
            for cell in place:
                covering[cell].append(variable)
    for variables in covering.values():
        model.add_exactly_one(variables)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = workers
    started = time.perf_counter()
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        raise SystemExit(f"CP-SAT finds no tiling where there is {tiling}")
    return time.perf_counter() - started


def report(task: str, ours: list[float], peer: str, theirs: list[float]) -> None:
    def summary(seconds: list[float]) -> str:
        figures = statistics.median(seconds), min(seconds), max(seconds)
        unit, scale = ("s", 1) if figures[0] >= 1 else ("ms", 1000)
        middle, least, most = (f"{figure * scale:.4g}" for figure in figures)
        return f"{middle} {unit} ({least} to {most})"

    ratio = statistics.median(theirs) / statistics.median(ours)
    print(f"| {task} | {summary(ours)} | {peer} | {summary(theirs)} | {ratio:,.1f} |", flush=True)


def compare(board: str, build: Path, dates: int, rounds: int) -> None:
    solve: list[str | Path] = [build / "puzzled", "solve", "calendar", "--board", board]
    answer = json.loads(run([*solve, "--json"])[1])
    pieces = {piece["letter"]: piece["shape"] for piece in answer["pieces"]}

    def last_column(table: str) -> list[str]:
        return [row.rsplit(",", 1)[1] for row in table.splitlines()[1:]]

    runs = [run([*solve, "--every-date"]) for _ in range(rounds)]
    tilings = last_column(runs[0][1])
    sample = random.Random(1).sample(tilings, dates)
    # CP-SAT gets the better of one worker and its own default.
    tries = ([cp_sat_seconds(tiling, pieces, workers) for tiling in sample] for workers in (1, 0))
    theirs = min(tries, key=statistics.median)
    each = [seconds / len(tilings) for seconds, _ in runs]
    report(f"`{board}`, first solution", each, "CP-SAT", theirs)

    ours, theirs = [], []
    for _ in range(rounds):
        seconds, table = run([*solve, "--every-date", "--count"])
        plain_seconds, counts = run([build / "examples/plain_counter", board, *pieces.values()])
        if last_column(table) != counts.split():
            raise SystemExit(f"the counts of {board} differ")
        ours.append(seconds)
        theirs.append(plain_seconds)
    report(f"`{board}`, every date counted", ours, "plain counter", theirs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that holds puzzled")
    parser.add_argument("--dates", type=int, default=40, help="dates of a board for CP-SAT")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each command")
    arguments = parser.parse_args()
    print("| Task | puzzled: median (range) | Peer | Its time | Ratio |\n|---|---|---|---|---|")
    for board in "classic", "weekday":
        compare(board, arguments.build, arguments.dates, arguments.rounds)


if __name__ == "__main__":
    main()
