"""FAISS flat on invented embeddings, which are written to FILE if it is not there.

Usage: embeddings.py FILE KIND ROWS LENGTH K
The result is the mean K-th score of the first 100 rows.
"""

import sys
from pathlib import Path

from method import Stopwatch, announce

import faiss

sys.path.insert(0, str(Path(__file__).parents[1]))
from workloads.embeddings import invent, write_parquet

path, kind = sys.argv[1:3]
rows, length, top_k = map(int, sys.argv[3:])
points = invent(kind, rows, length)
if not Path(path).exists():
    write_parquet(points, path)

index = faiss.IndexFlatIP(length)
index.add(points)
queries = points[:4096]  # One whole block of FAISS's.
with Stopwatch() as search:
    scores, _ = index.search(queries, top_k + 1)  # Each point finds itself first.
announce("FAISS flat", search.seconds * rows / len(queries), result=scores[:100, -1].mean())
