"""Other tools on `profiles`.  Usage: profiles.py FILE K [flat] [hnsw] [duckdb] [minhash]

Tools that cannot express the score return spare candidates. A candidate is a hit if its true
score reaches the true K-th one, so that no peer loses by a tie.
"""

import sys

from method import Stopwatch, announce

import numpy as np
import pandas as pd

CATEGORIES = ["city", "occupation", "education", "religion", "diet", "smoker"]
NUMBERS = ["age", "height"]
LISTS = ["interests", "languages"]
SCALE = 20
JUDGED_ROWS = 200

path, k = sys.argv[1], int(sys.argv[2])
frame = pd.read_csv(path)
size = len(frame)
members = {name: frame[name].str.get_dummies("|").to_numpy(np.float32) for name in LISTS}
lengths = {name: members[name].sum(axis=1) for name in LISTS}
codes = {name: pd.factorize(frame[name])[0] for name in CATEGORIES}  # A blank is -1.


def true_scores(row):
    total = np.zeros(size)
    for column in codes.values():
        if column[row] >= 0:
            total += column == column[row]
    for name in NUMBERS:
        values = frame[name].to_numpy(float)
        total += np.fmax(0, 1 - np.abs(values - values[row]) / SCALE)
    for name in LISTS:
        both = members[name] @ members[name][row]
        total += both / (lengths[name] + lengths[name][row] - both)
    total[row] = -np.inf
    return total


def recall(candidates):
    hits = []
    for row, partners in enumerate(candidates[:JUDGED_ROWS]):
        scores = true_scores(row)
        floor = np.partition(scores, size - k)[size - k] - 1e-6
        hits.append(min(k, sum(scores[partner] >= floor for partner in partners if partner >= 0)))
    return np.mean(hits) / k


def embedding():
    """Vectors whose dot product comes closest to the score."""
    blocks = [column[:, None] == np.arange(column.max() + 1) for column in codes.values()]
    for name in NUMBERS:
        # Two windows as wide as the scale overlap by just the similarity of their centres.
        ticks = np.arange(frame[name].min() - SCALE / 2, frame[name].max() + SCALE / 2, 2)
        offsets = ticks - frame[name].to_numpy(float)[:, None]
        blocks.append(((-SCALE / 2 <= offsets) & (offsets < SCALE / 2)) * np.float32(np.sqrt(2 / SCALE)))
    blocks += [members[name] / np.sqrt(lengths[name])[:, None] for name in LISTS]
    return np.ascontiguousarray(np.concatenate(blocks, axis=1, dtype=np.float32))


def faiss_search(index, queries, depth):
    with Stopwatch() as search:
        _, candidates = index.search(queries, depth)
    return search.seconds * size / len(queries), recall(candidates)


def flat():
    import faiss

    points = embedding()
    index = faiss.IndexFlatIP(points.shape[1])
    index.add(points)
    announce(f"FAISS flat, top {4 * k} rescored", *faiss_search(index, points[:4096], 4 * k))


def hnsw():
    import faiss

    points = embedding()
    index = faiss.IndexHNSWFlat(points.shape[1], 16, faiss.METRIC_INNER_PRODUCT)
    with Stopwatch() as build:
        index.add(points)
    for depth in (k + 1, 2 * k, 4 * k):
        index.hnsw.efSearch = depth
        seconds, found = faiss_search(index, points[:3000], depth)
        announce(f"FAISS HNSW, top {depth} rescored", build.seconds + seconds, found)


def duckdb():
    from duckdb import connect

    packed = pd.DataFrame({"node": np.arange(size, dtype=np.int32)})
    terms, overlaps = [], []
    for name, column in codes.items():
        packed[name] = pd.Series(column, dtype="Int16").mask(column < 0)
        terms.append(f"coalesce((mine.{name} = theirs.{name})::float, 0)")
    for name in NUMBERS:
        packed[name] = frame[name].astype("Int16")
        terms.append(f"greatest(0, 1 - abs(mine.{name} - theirs.{name})::float / {SCALE})")
    for name in LISTS:
        # A list is a few words of bits, so that an overlap is a population count.
        counts = []
        for start in range(0, members[name].shape[1], 62):
            bits = members[name][:, start : start + 62].astype(np.int64)
            packed[f"{name}{start}"] = (bits << np.arange(bits.shape[1])).sum(axis=1)
            counts.append(f"bit_count(mine.{name}{start} & theirs.{name}{start})")
        packed[f"{name}_length"] = lengths[name]
        overlaps.append(f"({' + '.join(counts)})::float as {name}_both")
        overlaps.append(f"mine.{name}_length + theirs.{name}_length as {name}_total")

    sampled = min(size, 1000)
    jaccards = " + ".join(f"{name}_both / ({name}_total - {name}_both)" for name in LISTS)
    database = connect(config={"threads": 1})
    database.from_df(packed).create("nodes")
    with Stopwatch() as search:
        lists = database.execute(
            f"""select max_by(partner, plain + {jaccards}, {k})
                from (select mine.node, theirs.node as partner, {' + '.join(terms)} as plain, {', '.join(overlaps)}
                      from nodes mine join nodes theirs on mine.node <> theirs.node
                      where mine.node < {sampled})
                group by node order by node"""
        ).fetchall()
    announce("DuckDB, bitmask SQL", search.seconds * size / sampled, recall([partners for (partners,) in lists]))


def minhash():
    from datasketch import MinHash, MinHashLSHForest

    def features(person):
        found = [(name, person[name]) for name in CATEGORIES] + [(name, person[name] // 5) for name in NUMBERS]
        found += [(name, item) for name in LISTS for item in person[name].split("|")]
        return [f"{name}:{value}".encode() for name, value in found if pd.notna(value)]

    feature_sets = [features(person) for person in frame.to_dict("records")]
    with Stopwatch() as build:
        sketches = MinHash.bulk(feature_sets, num_perm=128)
        forest = MinHashLSHForest(num_perm=128, l=32)
        for row, sketch in enumerate(sketches):
            forest.add(row, sketch)
        forest.index()
    with Stopwatch() as search:
        candidates = [forest.query(sketch, 10 * k) for sketch in sketches[:JUDGED_ROWS]]
    seconds = build.seconds + search.seconds * size / len(candidates)
    announce(f"datasketch LSH forest, top {10 * k} rescored", seconds, recall(candidates))


for peer in sys.argv[3:]:
    {"flat": flat, "hnsw": hnsw, "duckdb": duckdb, "minhash": minhash}[peer]()
