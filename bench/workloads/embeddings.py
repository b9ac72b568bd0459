"""Invented embeddings of unit length.

`topics` are shaped as those of text are: they share a common direction, gather round topics of unequal size, and spread
along a few hidden axes far more than along the rest. `noise` has no shape at all, so no bound on axes prunes it.
"""

import duckdb
import numpy as np
import pandas as pd

TOPICS = 400


def invent(kind, rows, length, seed=1):
    random = np.random.default_rng([seed, length])
    points = random.standard_normal((rows, length), np.float32)
    if kind == "topics":
        popularity = 1 / np.sqrt(np.arange(1, TOPICS + 1))
        topics = random.choice(TOPICS, rows, p=popularity / popularity.sum())
        points += 1.2 * random.standard_normal((TOPICS, length), np.float32)[topics]
        points += 0.5 * random.standard_normal(length, np.float32)
        # The variance along the n-th axis falls as 1/n, and the axes are turned at random.
        turn = np.linalg.qr(random.standard_normal((length, length)))[0]
        points = points @ (turn / np.sqrt(np.arange(2, length + 2))[:, None]).astype(np.float32)
    return points / np.linalg.norm(points, axis=1, keepdims=True)


def write_parquet(points, path):
    table = pd.DataFrame({"id": [f"e{row}" for row in range(len(points))], "embedding": list(points)})
    duckdb.from_df(table).project("id, embedding::float[] as embedding").write_parquet(path)
