"""The first part: melon's default solvers against the fastest peer that reaches the same answer."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
from imblearn.over_sampling import SMOTE
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.preprocessing import StandardScaler

import peers
from results import Row, Sheet, megabytes, seconds, verdict
from tables import CLASSES, RARE_SHARE, Array, Table, Target, read
from timing import ENOUGH_SECONDS, HERE, Run, best_time, fastest, melon, repeated, run, timed

SHAPES = [(1_000_000, 20), (200_000, 100), (20_000, 1_000)]


@dataclass(frozen=True)
class Peer:
    name: str
    seconds: float
    difference: float  # of its answer from melon's


@dataclass(frozen=True)
class Race:
    seconds: float
    runs: list[Run]
    peers: list[Peer]
    tolerance: float
    rows_held: int


@dataclass(frozen=True)
class Model:
    arguments: str
    target: Target
    solvers: Callable[[], dict[str, peers.Estimator]]
    goals: list[float]  # for each of SHAPES that it runs on
    answer: Literal["values", "probabilities", "labels"]
    tolerance: Callable[[Table], float]

    def difference(self, ours: Run, fitted: peers.Estimator, x: Array) -> float:
        if self.answer == "probabilities":
            return largest_difference(fitted.predict_proba(x), ours.json["probabilities"])
        if self.answer == "values":
            return largest_difference(fitted.predict(x), ours.json["predictions"])
        return float(np.mean(fitted.predict(x) != np.array(ours.json["predictions"], dtype=int)))


def largest_difference(theirs: Array, ours: list[float]) -> float:
    return float(np.max(np.abs(theirs - ours)) / np.max(np.abs(ours)))


MODELS = {
    "least squares": Model(
        "3.2", "number", peers.least_squares_solvers, [3, 2, 1.6], "values", lambda _: 1e-6
    ),
    "logistic": Model(
        "3.3", "binary", peers.logistic_solvers, [5, 3, 2], "probabilities", lambda _: 1e-4
    ),
    # scikit-learn divides the scatter by m, and melon by m - N.
    "LDA": Model(
        "3.4",
        "classes",
        peers.lda_solvers,
        [5, 3, 2],
        "probabilities",
        lambda t: 2 * CLASSES / t.rows,
    ),
    # The peers stop early, which changes a few of the closest calls.
    "OvR": Model(
        "3.5 --strategy ovr",
        "classes",
        partial(peers.decomposed_solvers, OneVsRestClassifier),
        [5, 3],
        "labels",
        lambda _: 0.002,
    ),
    "OvO": Model(
        "3.5 --strategy ovo",
        "classes",
        partial(peers.decomposed_solvers, OneVsOneClassifier),
        [5, 3],
        "labels",
        lambda _: 0.002,
    ),
}


def race_model(model: Model, table: Table) -> Race:
    runs = melon(model.arguments, table.csv(), "--predict", str(table.first_rows()))
    x, y = read(table.csv())
    x = np.ascontiguousarray(x)
    first, _ = read(table.first_rows())
    entrants: list[Peer] = []
    for name, solver in model.solvers().items():
        spent, fitted = timed(partial(solver.fit, x, y))
        difference = model.difference(runs[0], fitted, first)
        leading = [peer.seconds for peer in entrants if peer.difference <= model.tolerance(table)]
        if spent < min([ENOUGH_SECONDS, *leading]) * 1.5:
            spent = min(spent, best_time(partial(solver.fit, x, y)))
        entrants.append(Peer(name, spent, difference))
    return Race(
        min(one.json["seconds"]["fit"] for one in runs),
        runs,
        entrants,
        model.tolerance(table),
        table.rows,
    )


def race_smote(table: Table) -> Race:
    """The draws differ, so the tables are compared by the models fitted to them."""
    runs = melon("3.6 --method smote", table.csv(), "--predict", str(table.first_rows()))
    x, y = read(table.csv())
    scaler = StandardScaler()
    resample = partial(
        SMOTE(random_state=0).fit_resample, np.ascontiguousarray(scaler.fit_transform(x)), y
    )
    spent = best_time(resample)
    longer_x, longer_y = resample()
    theirs = (
        peers.logistic()
        .fit(longer_x, longer_y)
        .predict_proba(scaler.transform(read(table.first_rows())[0]))
    )
    difference = largest_difference(theirs, runs[0].json["probabilities"])
    if sum(runs[0].json["counts"].values()) != len(longer_y):
        difference = np.inf
    return Race(
        min(one.json["seconds"]["resample"] for one in runs),
        runs,
        [Peer("imbalanced-learn", spent, difference)],
        tolerance=3 / (RARE_SHARE * table.rows) ** 0.5,
        rows_held=len(longer_y),
    )


def race_whole_run(table: Table) -> Race:
    runs = melon("3.2", table.csv())
    theirs = fastest(
        repeated(partial(run, [sys.executable, str(HERE / "whole_run.py"), str(table.csv())]))
    )
    spread = read(table.first_rows())[0].std(axis=0)
    difference = largest_difference(
        spread * theirs.json["weights"], list(spread * runs[0].json["weights"])
    )
    return Race(
        fastest(runs).seconds,
        runs,
        [Peer("polars, Ridge", theirs.seconds, difference)],
        1e-6,
        table.rows,
    )


def allowance(rows: int, columns: int) -> float:
    """Twice the table as doubles, eight d × d matrices, and 50 MB."""
    return 8 * (2 * rows * (columns + 1) + 8 * columns**2) + 50e6


def in_syrks(spent: float, table: Table) -> str:
    """No exact fit to a wide table can avoid XᵀX, which NumPy gives to BLAS's syrk."""
    if table.columns < SHAPES[-1][1]:
        return ""
    x = np.random.default_rng(0).random((table.rows, table.columns))
    return f" ({spent / best_time(lambda: x.T @ x):.1f} syrk)"


def judge(name: str, table: Table, goal: float, start: Callable[[Table], Race]) -> Row:
    race = start(table)
    agreeing = [peer for peer in race.peers if peer.difference <= race.tolerance]
    best = min(agreeing or race.peers, key=lambda peer: peer.seconds)
    ratio = best.seconds / race.seconds
    peak = max(one.peak_bytes for one in race.runs)
    allowed = allowance(race.rows_held, table.columns)
    return Row(
        cells=[
            name,
            str(table),
            seconds(race.seconds) + in_syrks(race.seconds, table),
            f"{seconds(best.seconds)} ({best.name})",
            f"{ratio:.1f}×",
            f"{goal:g}×",
            f"{best.difference:.0e}",
            f"{megabytes(peak)} of {megabytes(allowed)}",
            verdict(
                {
                    "answers differ": not agreeing,
                    "too slow": ratio < goal,
                    "too large": peak > allowed,
                }
            ),
        ],
        detail="; ".join(
            f"{peer.name} {seconds(peer.seconds)} s, off by {peer.difference:.0e}"
            for peer in race.peers
        ),
        bar=(f"{name}, {table}", ratio, goal),
        sound=bool(agreeing),
    )


def sheets(scale: float) -> list[Sheet]:
    races: list[tuple[str, Table, float, Callable[[Table], Race]]] = [
        (name, Table(*shape, model.target), goal, partial(race_model, model))
        for name, model in MODELS.items()
        for shape, goal in zip(SHAPES, model.goals, strict=False)
    ]
    races.append(("SMOTE", Table(500_000, 20, "rare"), 2.5, race_smote))
    races.append(("whole run from CSV", Table(*SHAPES[0], "number"), 2, race_whole_run))
    return [
        Sheet(
            "fits",
            [
                "fit",
                "rows × columns",
                "melon, s",
                "fastest peer, s",
                "ratio",
                "goal",
                "answers differ by",
                "peak MB",
                "verdict",
            ],
            {
                f"{name} {table.rows}x{table.columns}": partial(
                    judge, name, table.scaled(scale), goal, start
                )
                for name, table, goal, start in races
            },
        )
    ]
