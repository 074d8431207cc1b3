"""Times OR-Tools CP-SAT on calendar puzzles, for the benchmark.

Standard input is a JSON object with the pieces and with puzzled's tilings, which are checked.
The output is a JSON list of the seconds that each search took.
"""

import json
import statistics
import sys
import time

from ortools.sat.python import cp_model

Cells = frozenset[tuple[int, int]]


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


def main() -> None:
    task = json.load(sys.stdin)
    pieces = {piece["letter"]: piece["shape"] for piece in task["pieces"]}
    # CP-SAT gets the better of one worker and its own default.
    tries = (
        [cp_sat_seconds(tiling, pieces, workers) for tiling in task["tilings"]]
        for workers in (1, 0)
    )
    json.dump(min(tries, key=statistics.median), sys.stdout)


if __name__ == "__main__":
    main()
