"""OR-Tools' min cost flow over all pairs, which NumPy scores.  Usage: assignment.py CANDIDATES JOBS MODEL RIGHT_MAX

Both steps are timed whole. It knows the fields that scenarios/46-assignment.mjs gives it: categories, numbers and lists.
"""

import json
import sys

from method import Stopwatch, announce

import numpy as np
import pandas as pd
from ortools.graph.python import min_cost_flow
from scipy import sparse

UNIT = 1_000_000


def category(left, right, _):
    codes = pd.factorize(pd.concat([left, right]))[0]
    return codes[: len(left), None] == codes[None, len(left) :]


def number(left, right, field):
    return np.maximum(0, 1 - np.abs(left.to_numpy()[:, None] - right.to_numpy()[None, :]) / field["scale"])


def items(left, right, _):
    """The share of the right node's items that the left one has."""
    cells = pd.concat([left, right], ignore_index=True).str.split("|").map(set).explode()
    held = sparse.csr_matrix((np.ones(len(cells)), (cells.index, pd.factorize(cells)[0])))
    mine, theirs = held[: len(left)], held[len(left) :]
    return (mine @ theirs.T).toarray() / np.asarray(theirs.sum(axis=1)).T


SIMILARITIES = {"category": category, "number": number, "list": items}


def scores_of(left, right, fields):
    total = np.zeros((len(left), len(right)))
    for field in fields:
        total += field["weight"] * SIMILARITIES[field["compare"]](left[field["column"]], right[field["column"]], field)
    return np.floor(total * (UNIT / sum(field["weight"] for field in fields)) + 0.5).astype(np.int64)


def best_sum(scores, threshold, right_max):
    lefts, rights = scores.shape
    tails, heads = np.nonzero(scores > threshold * UNIT)
    sink = lefts + rights
    flow = min_cost_flow.SimpleMinCostFlow()
    flow.add_arcs_with_capacity_and_unit_cost(tails, lefts + heads, np.ones_like(tails), -scores[tails, heads])
    flow.add_arcs_with_capacity_and_unit_cost(
        lefts + np.arange(rights), np.full(rights, sink), np.full(rights, right_max), np.zeros(rights, np.int64)
    )
    flow.set_nodes_supplies(np.append(np.arange(lefts), sink), np.append(np.ones(lefts, np.int64), -lefts))
    if flow.solve_max_flow_with_min_cost() != flow.OPTIMAL:
        sys.exit("OR-Tools found no optimum.")
    return -flow.optimal_cost() / UNIT


candidates, jobs = pd.read_csv(sys.argv[1]), pd.read_csv(sys.argv[2])
with open(sys.argv[3]) as file:
    model = json.load(file)
with Stopwatch() as whole:
    result = best_sum(scores_of(candidates, jobs, model["fields"]), model["threshold"], int(sys.argv[4]))
announce("OR-Tools", whole.seconds, result=result)
