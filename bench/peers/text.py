"""SciPy's sparse product with top-K selection, on the same weighted grams.  Usage: text.py LEFT RIGHT K"""

import sys
from collections import Counter

from method import Stopwatch, announce

import numpy as np
import pandas as pd
from scipy import sparse

SAMPLED_ROWS = 5000
BLOCK_ROWS = 250

left, right = (pd.read_csv(path)["name"].tolist() for path in sys.argv[1:3])
k = int(sys.argv[3])

columns, starts, grams, counts = {}, [0], [], []
for name in left + right:
    padded = f" {' '.join(name.split())} "
    for gram, count in Counter(padded[at : at + 3] for at in range(len(padded) - 2)).items():
        grams.append(columns.setdefault(gram, len(columns)))
        counts.append(count)
    starts.append(len(grams))

idf = np.log((1 + len(left) + len(right)) / np.bincount(grams))
weights = sparse.csr_matrix((idf[grams] * (1 + np.log(counts)), grams, starts))
unit = (sparse.diags(1 / np.sqrt(weights.power(2).sum(axis=1).A1)) @ weights).astype(np.float32).tocsr()
queries = unit[: min(SAMPLED_ROWS, len(left))]

with Stopwatch() as build:
    postings = unit[len(left) :].T.tocsr()
with Stopwatch() as search:
    lists = []
    for start in range(0, queries.shape[0], BLOCK_ROWS):
        product = queries[start : start + BLOCK_ROWS] @ postings
        for first, end in zip(product.indptr, product.indptr[1:]):
            scores = product.data[first:end]
            best = np.argpartition(scores, -k)[-k:] if len(scores) > k else np.arange(len(scores))
            lists.append(product.indices[first + best[np.argsort(-scores[best])]])

announce("SciPy sparse product", build.seconds + search.seconds * len(left) / len(lists))
