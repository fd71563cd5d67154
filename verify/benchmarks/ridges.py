"""The third part: choosing among twenty ridges, and then fitting the best."""

from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegressionCV, RidgeCV
from sklearn.model_selection import StratifiedKFold

import fits
import peers
from fits import Peer, Race, judge, largest_difference
from results import Sheet
from tables import Array, Table, Target, read
from timing import Run, melon, repeated, timed

SHAPES = [(500_000, 20), (100_000, 100), (10_000, 500)]
GOAL = 2


def choose(section: str, table: Table) -> tuple[list[Run], Array, Array]:
    """melon's runs, and the ridges that it tried with their errors."""
    runs = melon(
        f"{section} --standardise --ridge auto", table.csv(), "--predict", str(table.first_rows())
    )
    path = runs[0].json["ridge_path"]
    return (
        runs,
        np.array([step["ridge"] for step in path]),
        np.array([step["cv_error"] for step in path]),
    )


def time_peer(search: peers.Estimator, table: Table) -> tuple[float, peers.Estimator]:
    x, y = read(table.csv())
    fit = partial(peers.standardised(search).fit, np.ascontiguousarray(x), y)
    return min(repeated(lambda: timed(fit)), key=lambda attempt: attempt[0])


def race(runs: list[Run], entrants: list[Peer], tolerance: float, table: Table) -> Race:
    spent = min(one.json["seconds"]["fit"] for one in runs)
    return Race(spent, runs, entrants, tolerance, table.rows)


def race_least_squares(table: Table) -> Race:
    """Both leave one row out, so the least error and the model must be the same."""
    runs, ridges, errors = choose("3.2", table)
    spent, fitted = time_peer(RidgeCV(alphas=ridges), table)
    first, _ = read(table.first_rows())
    difference = max(
        largest_difference(fitted.predict(first), runs[0].json["predictions"]),
        abs(-fitted[-1].best_score_ / errors.min() - 1),
    )
    return race(runs, [Peer("RidgeCV", spent, difference)], 1e-6, table)


def race_logistic(table: Table) -> Race:
    """The five folds differ, so on a level curve the choices may too. By the peer's own log loss,
    melon's ridge must be as good as its best, and under that ridge the models must agree."""
    runs, ridges, _ = choose("3.3", table)
    falling = ridges[::-1]
    chosen = runs[0].json["ridge"]
    model = peers.standardised(peers.logistic(ridge=chosen, tol=1e-8)).fit(*read(table.csv()))
    apart = largest_difference(
        model.predict_proba(read(table.first_rows())[0]), runs[0].json["probabilities"]
    )
    entrants = []
    for solver in ("lbfgs", "newton-cholesky"):
        search = LogisticRegressionCV(
            Cs=1 / falling,
            cv=StratifiedKFold(5, shuffle=True, random_state=0),
            scoring="neg_log_loss",
            solver=solver,
        )
        spent, fitted = time_peer(search, table)
        losses = -fitted[-1].scores_[1].mean(axis=0)
        excess = losses[falling == chosen][0] / losses.min() - 1
        entrants.append(Peer(f"LogisticRegressionCV, {solver}", spent, max(apart, excess)))
    return race(runs, entrants, 1e-3, table)


def sheets(scale: float) -> list[Sheet]:
    races: dict[str, tuple[Target, Callable[[Table], Race]]] = {
        "least squares": ("number", race_least_squares),
        "logistic": ("binary", race_logistic),
    }
    rows = {
        f"20 ridges, {name} {m}x{d}": partial(
            judge, f"20 ridges, {name}", Table(m, d, target).scaled(scale), GOAL, start
        )
        for name, (target, start) in races.items()
        for m, d in SHAPES
    }
    return [Sheet("ridges", fits.sheets(scale)[0].header, dict(rows))]
