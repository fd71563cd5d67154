"""The second part: every other feature, from the file to the answer, and growth with the rows.

melon is timed as a whole command. Its equivalent is timed from reading the file with polars to
the answer, inside this process: Python's start and imports, about a second, are not counted.
"""

import io
import json
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
from imblearn.ensemble import EasyEnsembleClassifier
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.pipeline import make_pipeline
from imblearn.under_sampling import RandomUnderSampler
from matplotlib.figure import Figure
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression, RidgeCV
from sklearn.metrics import ConfusionMatrixDisplay
from sklearn.model_selection import FixedThresholdClassifier, LeaveOneOut, cross_val_predict
from sklearn.multiclass import OneVsOneClassifier, OutputCodeClassifier
from sklearn.preprocessing import StandardScaler

from peers import Estimator, least_squares, logistic, standardised
from results import Row, Sheet, megabytes, seconds, verdict
from tables import RARE_SHARE, Table, read
from timing import Run, best_time, fastest, melon

SMALL_SECONDS = 0.03
MOST_GROWTH = 12
REFITS = 100
ESTIMATED = f"the peer's time estimated from {REFITS} refits"

Equivalent = Callable[[Path], object]


def fit(estimator: Estimator) -> Equivalent:
    return lambda path: estimator.fit(*read(path))


def validate(estimator: Estimator, folds: object = 10) -> Equivalent:
    """Like melon, it also fits the whole table."""

    def work(path: Path) -> object:
        x, y = read(path)
        return estimator.fit(x, y), cross_val_predict(estimator, x, y, cv=folds)

    return work


def some_refits(estimator: Estimator) -> Equivalent:
    """The first few of the fits that leave-one-out takes."""

    def work(path: Path) -> object:
        x, y = read(path)
        splits = islice(LeaveOneOut().split(x), REFITS)
        return [estimator.fit(x[rest], y[rest]).predict_proba(x[row]) for rest, row in splits]

    return work


def predict(estimator: Estimator) -> Equivalent:
    """Like melon, it reads the rows to predict and spells out the predictions."""

    def work(path: Path) -> object:
        fitted, new_rows = estimator.fit(*read(path)), read(path)[0]
        return json.dumps(getattr(fitted, "predict_proba", fitted.predict)(new_rows).tolist())

    return work


def fit_piped(estimator: Estimator) -> Equivalent:
    """Like melon, it reads the table from a pipe."""

    def work(path: Path) -> object:
        with subprocess.Popen(["cat", path], stdout=subprocess.PIPE) as feeder:
            assert feeder.stdout is not None
            return estimator.fit(*read(feeder.stdout.read()))

    return work


def draw(path: Path) -> None:
    x, y = read(path)
    model = logistic().fit(x, y)
    samples, weights, confusion = Figure(), Figure(), Figure()
    samples.add_subplot().scatter(x[:2000, 0], x[:2000, 1], c=y[:2000])
    weights.add_subplot().barh(np.arange(x.shape[1]), model.coef_[0] * x.std(axis=0))
    ConfusionMatrixDisplay.from_estimator(model, x, y, ax=confusion.add_subplot())
    for figure in (samples, weights, confusion):
        figure.savefig(io.BytesIO(), format="svg")


@dataclass(frozen=True)
class Feature:
    arguments: str
    table: Table
    equivalent: Equivalent
    remark: str = ""
    grows: bool = False  # whether its growth with the rows is measured too

    def __str__(self) -> str:
        return ", ".join(filter(None, [self.arguments, self.remark]))

    def measure(self, table: Table) -> Run:
        path = table.csv()
        more = [str(path)] if self.arguments.endswith("--predict") else []
        piped, figures = self.remark == "standard input", self.remark == "figures"
        return fastest(melon(self.arguments, path, *more, piped=piped, figures=figures))


def features() -> list[Feature]:
    number, binary = Table(100_000, 30, "number"), Table(100_000, 30, "binary")
    classes, rare = Table(40_000, 30, "classes"), Table(100_000, 30, "rare")
    lda = LinearDiscriminantAnalysis(solver="lsqr")
    softmax = standardised(logistic("lbfgs", ridge=1))
    smote = make_pipeline(StandardScaler(), SMOTE(random_state=0), logistic())
    threshold = FixedThresholdClassifier(logistic(), threshold=RARE_SHARE)

    def wide(table: Table) -> Table:
        return replace(table, rows=200, columns=5000)

    def short(table: Table) -> Table:
        return replace(table, rows=800, columns=10)

    return [
        Feature("3.2", number, fit(least_squares()), grows=True),
        Feature("3.2 --method normal", number, fit(least_squares())),
        Feature("3.2 --method qr", number, fit(LinearRegression())),
        Feature("3.2 --method svd", number, fit(least_squares("svd"))),
        Feature("3.2 --method gd", number, fit(standardised(least_squares("sag")))),
        Feature("3.2 --cv 10", number, validate(least_squares()), grows=True),
        Feature("3.2 --cv loo", number, fit(RidgeCV(alphas=[1e-9])), grows=True),
        Feature("3.2 --predict", number, predict(least_squares()), grows=True),
        Feature("3.2", number, fit_piped(least_squares()), "standard input"),
        Feature(
            "3.2", replace(number, quirk="dependent"), fit(LinearRegression()), "rank-deficient"
        ),
        Feature(
            "3.2", replace(number, quirk="text"), fit(least_squares()), "text columns", grows=True
        ),
        Feature("3.2", wide(number), fit(LinearRegression()), "more columns than rows"),
        Feature("3.3", binary, fit(logistic()), grows=True),
        Feature("3.3 --method newton", binary, fit(logistic())),
        Feature("3.3 --method gd", binary, fit(standardised(logistic("sag")))),
        Feature("3.3 --method bfgs", binary, fit(standardised(logistic("lbfgs", tol=1e-8)))),
        Feature("3.3 --cv 10", binary, validate(logistic())),
        Feature("3.3 --cv loo", Table(20_000, 10, "binary"), some_refits(logistic()), ESTIMATED),
        Feature("3.3 --predict", binary, predict(logistic())),
        Feature(
            "3.3", replace(binary, quirk="separated"), fit(logistic()), "separated", grows=True
        ),
        Feature("3.3", replace(binary, quirk="dependent"), fit(logistic()), "rank-deficient"),
        Feature("3.3", replace(binary, quirk="text"), fit(logistic()), "text columns"),
        Feature(
            "3.3 --ridge 1", wide(binary), fit(logistic("lbfgs", ridge=1)), "more columns than rows"
        ),
        Feature("3.3", binary, draw, "figures", grows=True),
        Feature("3.4", classes, fit(lda), grows=True),
        Feature("3.4 --cv 10", classes, validate(lda)),
        Feature("3.4 --cv loo", short(classes), validate(lda, LeaveOneOut())),
        Feature("3.4 --predict", classes, predict(lda)),
        Feature("3.4", replace(classes, quirk="dependent"), fit(lda), "rank-deficient"),
        Feature("3.4", wide(classes), fit(LinearDiscriminantAnalysis()), "more columns than rows"),
        Feature(
            "3.5 --strategy softmax",
            classes,
            fit(softmax),
            grows=True,
        ),
        Feature("3.5 --strategy softmax", wide(classes), fit(softmax), "more columns than rows"),
        Feature(
            "3.5 --strategy softmax",
            replace(classes, rows=20_000, quirk="many"),
            fit(softmax),
            "1,000 classes",
        ),
        Feature(
            "3.5 --strategy ecoc --code-length 30",
            classes,
            fit(standardised(OutputCodeClassifier(logistic(ridge=1), code_size=3, random_state=0))),
        ),
        Feature("3.5 --learner lda", classes, fit(OneVsOneClassifier(lda)), grows=True),
        Feature(
            "3.5 --cv 10", classes, validate(standardised(OneVsOneClassifier(logistic(ridge=1))))
        ),
        Feature("3.6 --method none", rare, fit(logistic())),
        Feature("3.6 --method threshold", rare, fit(threshold)),
        Feature("3.6 --method cost --cost-fn 24", rare, fit(threshold)),
        Feature(
            "3.6 --method undersample",
            rare,
            fit(make_pipeline(RandomUnderSampler(random_state=0), logistic())),
        ),
        Feature(
            "3.6 --method oversample",
            rare,
            fit(make_pipeline(RandomOverSampler(random_state=0), logistic())),
            grows=True,
        ),
        Feature("3.6 --method smote", rare, fit(smote)),
        Feature(
            "3.6 --method easy-ensemble",
            rare,
            fit(EasyEnsembleClassifier(24, logistic(), random_state=0)),
            grows=True,
        ),
        Feature("3.6 --method smote --cv 10", rare, validate(smote)),
    ]


def compare(feature: Feature, scale: float) -> Row:
    large = feature.table.scaled(scale)
    small = (
        replace(large, rows=40, columns=100)
        if large.columns > large.rows
        else replace(large, rows=300, columns=8)
    )
    ours = [feature.measure(table).seconds for table in (small, large)]
    theirs = [best_time(partial(feature.equivalent, table.csv())) for table in (small, large)]
    if feature.remark == ESTIMATED:
        theirs = [theirs[0] * small.rows / REFITS, theirs[1] * large.rows / REFITS]
    ratio = theirs[1] / ours[1]
    faults = {"slow when small": ours[0] > max(SMALL_SECONDS, theirs[0]), "too slow": ratio < 1}
    return Row(
        cells=[
            str(feature),
            seconds(ours[0]),
            seconds(theirs[0]),
            str(large),
            seconds(ours[1]),
            seconds(theirs[1]),
            f"{ratio:.1f}×",
            verdict(faults),
        ],
        bar=(str(feature), ratio, 1),
    )


def grow(feature: Feature, scale: float) -> Row:
    table = feature.table.scaled(scale / 2)
    few, many = feature.measure(table), feature.measure(replace(table, rows=10 * table.rows))
    time_growth, memory_growth = many.seconds / few.seconds, many.peak_bytes / few.peak_bytes
    return Row(
        cells=[
            str(feature),
            str(table),
            f"{seconds(few.seconds)} to {seconds(many.seconds)}",
            f"{time_growth:.1f}×",
            f"{megabytes(few.peak_bytes)} to {megabytes(many.peak_bytes)}",
            f"{memory_growth:.1f}×",
            verdict(
                {"too slow": time_growth > MOST_GROWTH, "too large": memory_growth > MOST_GROWTH}
            ),
        ]
    )


def sheets(scale: float) -> list[Sheet]:
    return [
        Sheet(
            "features",
            [
                "command",
                "small: melon, s",
                "peer, s",
                "large table",
                "melon, s",
                "peer, s",
                "ratio",
                "verdict",
            ],
            {str(feature): partial(compare, feature, scale) for feature in features()},
        ),
        Sheet(
            "growth",
            ["ten times the rows", "from", "seconds", "growth", "peak MB", "growth", "verdict"],
            {
                f"growth {feature}": partial(grow, feature, scale)
                for feature in features()
                if feature.grows
            },
        ),
    ]
