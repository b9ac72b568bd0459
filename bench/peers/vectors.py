"""FAISS flat on dense vectors, its own ground.  Usage: vectors.py FILE K"""

import json
import sys

from method import Stopwatch, announce

import faiss
import numpy as np
import pandas as pd

points = np.array([json.loads(cell) for cell in pd.read_csv(sys.argv[1])["embedding"]], np.float32)
faiss.normalize_L2(points)
index = faiss.IndexFlatIP(points.shape[1])
index.add(points)

queries = points[:8192]
with Stopwatch() as search:
    index.search(queries, int(sys.argv[2]) + 1)  # Each point finds itself first.
announce("FAISS flat", search.seconds * len(points) / len(queries))
