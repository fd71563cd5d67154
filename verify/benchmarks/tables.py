"""Seeded tables with correlated columns of mixed scales, kept as CSV files between runs."""

import os
import zlib
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np
import polars as pl
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]

FOLDER = Path(os.environ["MELON_BENCHMARKS"])
CLASSES = 10
MANY_CLASSES = 1000
RARE_SHARE = 0.04
CORRELATION = 0.8
TEXT_COLUMNS = 5
LEVELS = 12

# A change to this file makes new tables.
RECIPE = zlib.crc32(Path(__file__).read_bytes())

Target = Literal["number", "binary", "classes", "rare"]
Quirk = Literal["plain", "separated", "dependent", "text", "many"]


class Kept(ABC):
    @abstractmethod
    def _name(self) -> str: ...

    @abstractmethod
    def _generate(self) -> pl.DataFrame: ...

    def csv(self) -> Path:
        path = FOLDER / "tables" / f"{self._name()}-{RECIPE:08x}.csv"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            unfinished = path.with_suffix(".part")
            self._generate().write_csv(unfinished)
            unfinished.rename(path)
        return path

    def first_rows(self) -> Path:
        """The rows on which answers are compared."""
        path = self.csv().with_suffix(".head.csv")
        if not path.exists():
            pl.read_csv(self.csv(), n_rows=1000).write_csv(path)
        return path


def targets(
    kind: Target, signal: Array, random: np.random.Generator, noisy: bool = True
) -> NDArray[np.generic]:
    """`signal` has a row for each class."""
    rows = signal.shape[1]
    if kind == "number":
        return np.asarray(signal[0] + random.standard_normal(rows), dtype=np.float32)
    if kind == "classes":
        return np.asarray(np.argmax(signal + random.gumbel(size=signal.shape), axis=0))
    score = signal[0] + (random.logistic(size=rows) if noisy else 0)
    cut = np.quantile(score, 1 - RARE_SHARE if kind == "rare" else 0.5)
    return np.asarray(score > cut, dtype=np.int64)


@dataclass(frozen=True)
class Table(Kept):
    rows: int
    columns: int
    target: Target
    quirk: Quirk = "plain"

    def __str__(self) -> str:
        return f"{self.rows:,} × {self.columns:,}"

    def scaled(self, scale: float) -> "Table":
        """Fewer or more rows, but always enough to fit. A wide table scales its columns."""
        if self.columns > self.rows:
            return replace(self, columns=max(round(self.columns * scale), 2 * self.rows))
        return replace(
            self, rows=max(round(self.rows * scale), min(self.rows, 10 * self.columns + 500))
        )

    def _name(self) -> str:
        return f"{self.target}-{self.quirk}-{self.rows}x{self.columns}"

    def _generate(self) -> pl.DataFrame:
        random = np.random.default_rng([self.rows, self.columns])
        z = random.standard_normal((self.columns, self.rows), dtype=np.float32)
        classes = min(MANY_CLASSES, self.rows // 20) if self.quirk == "many" else CLASSES
        signal = (
            random.standard_normal((classes, self.columns), dtype=np.float32)
            @ z
            / self.columns**0.5
        )
        for j in range(1, self.columns):
            z[j] = CORRELATION * z[j - 1] + (1 - CORRELATION**2) ** 0.5 * z[j]
        z += random.uniform(-3, 3, (self.columns, 1))
        z *= 10 ** random.uniform(-2, 3, (self.columns, 1))

        # Single precision keeps the numbers as short as measured ones. Every reader parses doubles.
        frame = pl.DataFrame({f"x{j + 1}": column for j, column in enumerate(z)})
        if self.quirk == "dependent":
            frame = frame.with_columns(x1=pl.col("x2"), x3=pl.lit(1.5))
        if self.quirk == "text":
            words = np.array([f"level {k}" for k in range(LEVELS)])
            frame = frame.with_columns(
                pl.Series(f"x{j + 1}", random.choice(words, self.rows)) for j in range(TEXT_COLUMNS)
            )
        y = targets(self.target, signal.astype(np.float64), random, self.quirk != "separated")
        return frame.with_columns(y=pl.Series(y))


@dataclass(frozen=True)
class TextTable(Kept):
    """Six numbers, and text columns whose k-th commonest level has a frequency of 1/k."""

    target: Target
    rows: int = 0
    levels: tuple[int, ...] = ()

    @property
    def features(self) -> int:
        return 6 + sum(self.levels) - len(self.levels)

    def __str__(self) -> str:
        columns = f" in {len(self.levels)} columns" if len(self.levels) > 1 else ""
        return f"{self.rows:,}, {sum(self.levels):,}{columns}"

    def _name(self) -> str:
        return f"{self.target}-{self.rows}-levels-{len(self.levels)}x{sum(self.levels)}"

    def _generate(self) -> pl.DataFrame:
        random = np.random.default_rng([self.rows, *self.levels])
        z = random.standard_normal((6, self.rows))
        signal = random.standard_normal((CLASSES, 6)) @ z / 6**0.5
        numbers = np.asarray((z + 1) * 10 ** random.uniform(-0.5, 1, (6, 1)), dtype=np.float32)
        columns = {f"x{j + 1}": pl.Series(column) for j, column in enumerate(numbers)}
        for j, count in enumerate(self.levels):
            shares = random.permutation(1 / np.arange(1, count + 1))
            level = random.choice(count, self.rows, p=shares / shares.sum())
            level[:count] = np.arange(count)[: self.rows]
            level = random.permutation(level)
            signal += random.normal(0, 0.7 / len(self.levels) ** 0.5, (CLASSES, count))[:, level]
            columns[f"text{j + 1}"] = pl.Series([f"v{k:04}" for k in level])
        return pl.DataFrame(columns).with_columns(y=pl.Series(targets(self.target, signal, random)))


def read(source: Path | bytes) -> tuple[Array, Array]:
    """X and y as a user of scikit-learn would get them, with text one-hot encoded."""
    frame = pl.read_csv(source)
    features = frame.drop("y")
    if text := [name for name, kind in features.schema.items() if kind == pl.String]:
        features = features.to_dummies(text, drop_first=True)
    return features.to_numpy(), frame["y"].to_numpy()
