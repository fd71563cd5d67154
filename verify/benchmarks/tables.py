"""Seeded tables with correlated columns of mixed scales, kept as CSV files between runs."""

import os
import zlib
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


@dataclass(frozen=True)
class Table:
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

    def csv(self) -> Path:
        path = (
            FOLDER
            / "tables"
            / f"{self.target}-{self.quirk}-{self.rows}x{self.columns}-{RECIPE:08x}.csv"
        )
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
        return frame.with_columns(y=pl.Series(self._targets(signal.astype(np.float64), random)))

    def _targets(self, signal: Array, random: np.random.Generator) -> NDArray[np.generic]:
        if self.target == "number":
            return np.asarray(signal[0] + random.standard_normal(self.rows), dtype=np.float32)
        if self.target == "classes":
            return np.asarray(np.argmax(signal + random.gumbel(size=signal.shape), axis=0))
        noise = 0 if self.quirk == "separated" else random.logistic(size=self.rows)
        score = signal[0] + noise
        cut = np.quantile(score, 1 - RARE_SHARE if self.target == "rare" else 0.5)
        return np.asarray(score > cut, dtype=np.int64)


def read(source: Path | bytes) -> tuple[Array, Array]:
    """X and y as a user of scikit-learn would get them, with text one-hot encoded."""
    frame = pl.read_csv(source)
    features = frame.drop("y")
    if text := [name for name, kind in features.schema.items() if kind == pl.String]:
        features = features.to_dummies(text, drop_first=True)
    return features.to_numpy(), frame["y"].to_numpy()
