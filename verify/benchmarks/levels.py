"""The third part: tables with text columns, against scikit-learn on sparse input and glum.

Each peer that iterates runs at the loosest tolerance at which it reaches melon's answer. The
fastest of them then also stands against two whole commands, from the file on. For --cv 10 it works
inside this process. With figures, the goal is against a script of its own, so Python's start and
imports count. The ratio in brackets leaves them out.
"""

import io
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from glum import GeneralizedLinearRegressor
from matplotlib.figure import Figure
from scipy import sparse
from sklearn.base import clone
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import KFold
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from peers import Estimator
from results import Row, Sheet, megabytes, seconds, verdict
from tables import CLASSES, Array, TextTable
from timing import best_time, fastest, melon, repeated, run, timed

GOAL = 2
SHAPES = [
    (20_000, (50,)),
    (25_000, (400,)),
    (60_000, (1_500,)),
    (30_000, (8_000,)),
    (100_000, (4, 10, 30, 120, 200)),
    (100_000, (3, 5, 8, 12, 20, 30, 50, 80, 120, 200) * 2),
]
MOST_DENSE = 2_000  # features, beyond which a peer that needs their square takes minutes
TOLERANCES = (1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-10, 1e-12)

Input = Any


def as_sparse(frame: pl.DataFrame) -> Input:
    """Centred numbers, and an indicator for each level but the first."""
    numbers = frame.select(pl.col(pl.Float64)).to_numpy()
    parts = [sparse.csr_array(numbers - numbers.mean(axis=0))]
    for column in as_categories(frame).select(pl.exclude(pl.Float64)):
        level = column.to_physical().to_numpy()
        parts.append(
            sparse.csr_array((np.ones(len(level)), level, np.arange(len(level) + 1)))[:, 1:]
        )
    return sparse.hstack(parts, format="csr")


def as_categories(frame: pl.DataFrame) -> Input:
    return frame.with_columns(
        column.cast(pl.Enum(column.unique().sort())) for column in frame.select(pl.col(pl.String))
    )


def scaled(estimator: Estimator) -> Estimator:
    """Without this, rare levels make an iteration many times slower."""
    return make_pipeline(StandardScaler(with_mean=False), estimator)


@dataclass(frozen=True)
class Peer:
    name: str
    encode: Callable[[pl.DataFrame], Input]
    at_tolerance: Callable[[float], Estimator]
    dense: bool = False


def glum(family: str, alpha: float = 0) -> Peer:
    return Peer(
        "glum",
        as_categories,
        lambda tol: GeneralizedLinearRegressor(
            family=family, alpha=alpha, l1_ratio=0, drop_first=True, gradient_tol=tol
        ),
        dense=True,
    )


def logistic(solver: str, ridge: float, tol: float) -> Estimator:
    return LogisticRegression(
        solver=solver,
        C=1 / ridge if ridge else np.inf,
        tol=tol,
        max_iter=2000 if solver == "lbfgs" else 50,
    )


def logistic_solvers(at_tolerance: Callable[[str, float], Estimator]) -> list[Peer]:
    return [
        Peer(solver, as_sparse, partial(at_tolerance, solver), dense=solver == "newton-cholesky")
        for solver in ("newton-cg", "newton-cholesky", "lbfgs")
    ]


def least_squares_peers(_rows: int) -> list[Peer]:
    return [
        Peer("sparse_cg", as_sparse, lambda tol: scaled(Ridge(0, solver="sparse_cg", tol=tol))),
        Peer("lsqr", as_sparse, lambda tol: scaled(Ridge(0, solver="lsqr", tol=tol))),
        glum("normal"),
    ]


def logistic_peers(ridge: float, rows: int) -> list[Peer]:
    """A ridge refers to the table's units, so only without one may the columns be scaled."""

    def at_tolerance(solver: str, tol: float) -> Estimator:
        return logistic(solver, ridge, tol) if ridge else scaled(logistic(solver, 0, tol))

    return [
        *logistic_solvers(at_tolerance),
        glum("binomial", ridge / rows),
    ]


def lda_peers(_rows: int) -> list[Peer]:
    """scikit-learn's LDA takes no sparse input."""
    estimator = LinearDiscriminantAnalysis(solver="lsqr")
    return [Peer("lsqr, dense", lambda f: as_sparse(f).toarray(), lambda _: estimator, dense=True)]


def ovr_peers(_rows: int) -> list[Peer]:
    return logistic_solvers(
        lambda solver, tol: scaled(OneVsRestClassifier(logistic(solver, 1, tol)))
    )


@dataclass(frozen=True)
class Model:
    arguments: str
    table: TextTable
    peers: Callable[[int], list[Peer]]
    tolerance: float

    def difference(self, ours: dict[str, Any], fitted: Estimator, x: Input) -> float:
        if self.arguments.startswith("3.5"):
            return float(np.mean(fitted.predict(x) != np.array(ours["predictions"], dtype=int)))
        answer = np.array(ours.get("probabilities", ours["predictions"]))
        theirs = getattr(fitted, "predict_proba", fitted.predict)(x)
        answer = answer[:, 1] if answer.ndim > theirs.ndim else answer
        return float(np.max(np.abs(theirs - answer)) / np.max(np.abs(answer)))


MODELS = {
    "least squares": Model("3.2", TextTable("number"), least_squares_peers, 1e-6),
    "logistic": Model("3.3", TextTable("binary"), partial(logistic_peers, 0), 1e-4),
    "logistic, ridge": Model(
        "3.3 --ridge 1", TextTable("binary"), partial(logistic_peers, 1), 1e-4
    ),
    "LDA": Model("3.4", TextTable("classes"), lda_peers, CLASSES / 1000),
    "OvR": Model("3.5 --strategy ovr", TextTable("classes"), ovr_peers, 0.002),
}


@dataclass(frozen=True)
class Entry:
    peer: Peer
    estimator: Estimator
    seconds: float
    difference: float


def read(path: Path, peer: Peer) -> tuple[Input, Array]:
    frame = pl.read_csv(path)
    return peer.encode(frame.drop("y")), frame["y"].to_numpy()


def entries(model: Model, table: TextTable, ours: dict[str, Any]) -> Iterator[Entry]:
    """A peer gets no tighter tolerance once it has fallen behind one that agrees."""
    leading = np.inf
    for peer in model.peers(table.rows):
        if peer.dense and table.features > MOST_DENSE:
            continue
        x, y = read(table.csv(), peer)
        for tolerance in TOLERANCES:
            estimator = peer.at_tolerance(tolerance)
            spent, _ = timed(partial(estimator.fit, x, y))
            difference = model.difference(ours, estimator, x[: len(ours["predictions"])])
            if difference <= model.tolerance and spent < min(1.5 * leading, 1):
                spent = min(spent, best_time(partial(estimator.fit, x, y)))
            if difference <= model.tolerance or spent > leading or tolerance == TOLERANCES[-1]:
                break
        leading = min(leading, spent) if difference <= model.tolerance else leading
        yield Entry(peer, estimator, spent, difference)


def validation_time(entry: Entry, path: Path, enough: float) -> tuple[float, bool]:
    """And whether it finished, which it need not once it has taken `enough` seconds."""
    start = time.perf_counter()
    x, y = read(path, entry.peer)
    entry.estimator.fit(x, y)
    for training, test in KFold(10, shuffle=True, random_state=0).split(y):
        if time.perf_counter() - start > enough:
            return time.perf_counter() - start, False
        clone(entry.estimator).fit(x[training], y[training]).predict(x[test])
    return time.perf_counter() - start, True


def draw(entry: Entry, path: Path) -> None:
    """Three plain figures, which is fewer than melon draws."""
    x, y = read(path, entry.peer)
    predicted = entry.estimator.fit(x, y).predict(x)
    points, bars, counts = Figure(), Figure(), Figure()
    points.add_subplot().scatter(predicted[:2000], y[:2000])
    bars.add_subplot().barh(np.arange(20), predicted[:20])
    counts.add_subplot().hist(predicted, bins=40)
    for figure in (points, bars, counts):
        figure.savefig(io.BytesIO(), format="svg")


@cache
def python_start() -> float:
    command = [sys.executable, "-c", "import polars, sklearn.linear_model, matplotlib.figure"]
    return fastest(repeated(partial(run, command))).seconds


def race(name: str, model: Model, table: TextTable) -> Row:
    runs = melon(model.arguments, table.csv(), "--predict", str(table.first_rows()))
    fit = min(one.json["seconds"]["fit"] for one in runs)
    peak = max(one.peak_bytes for one in runs)
    cells = [name, str(table), seconds(fit)]
    tried = list(entries(model, table, runs[0].json))
    if not tried:
        return Row([*cells, "too slow to time", "", "", "", megabytes(peak), ""])
    agreeing = [entry for entry in tried if entry.difference <= model.tolerance]
    best = min(agreeing or tried, key=lambda entry: entry.seconds)

    validating = fastest(melon(f"{model.arguments} --cv 10", table.csv())).seconds
    theirs, finished = validation_time(best, table.csv(), 3 * GOAL * validating)
    drawing = fastest(melon(model.arguments, table.csv(), figures=True)).seconds
    their_drawing = best_time(partial(draw, best, table.csv()))
    ratios = {
        "fit": best.seconds / fit,
        "--cv": theirs / validating,
        "figures": (python_start() + their_drawing) / drawing,
    }
    faults = {f"{part} too slow": ratio < GOAL for part, ratio in ratios.items()}
    return Row(
        cells=[
            *cells,
            f"{seconds(best.seconds)} ({best.peer.name})",
            f"{ratios['fit']:.1f}×",
            f"{'' if finished else 'over '}{ratios['--cv']:.1f}×",
            f"{ratios['figures']:.1f}× ({their_drawing / drawing:.1f}×)",
            megabytes(peak),
            verdict({"answers differ": not agreeing, **faults}),
        ],
        detail=f"melon's --cv {seconds(validating)} s and figures {seconds(drawing)} s; "
        + "; ".join(
            f"{entry.peer.name} {seconds(entry.seconds)} s, off by {entry.difference:.0e}"
            for entry in tried
        ),
        bar=(f"{name}, {table}", ratios["fit"], GOAL),
        sound=bool(agreeing),
    )


def sheets(scale: float) -> list[Sheet]:
    header = ["fit", "rows, levels", "melon, s", "fastest peer, s", "ratio", "with --cv 10"]
    rows: dict[str, Callable[[], Row]] = {}
    for name, model in MODELS.items():
        for count, levels in SHAPES:
            table = replace(model.table, rows=max(round(count * scale), 2000), levels=levels)
            rows[f"{name} {len(levels)}x{sum(levels)}"] = partial(race, name, model, table)
    return [Sheet("levels", [*header, "with figures", "peak MB", "verdict"], rows)]
