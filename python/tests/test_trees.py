import copy
import itertools
import random
import subprocess
import sys
import threading
from fractions import Fraction

import numpy as np
import pytest

import rangefold as rf

TREES = pytest.mark.parametrize("Tree", [rf.DenseTree, rf.SparseTree])
ALGEBRAS = pytest.mark.parametrize("algebra", ["minmax", "sum", "moments", "clamp"])
MOST = 2**63 - 1


def change(rng, tree, model, algebra):
    start, stop = sorted(rng.randint(0, len(model)) for _ in range(2))
    value = rng.randint(-(10 ** rng.choice([1, 15])), 10**3)
    span = slice(*(rng.choice([None, rng.randint(-300, 300)]) for _ in range(2)))
    match rng.randrange(7):
        case 0 if model:
            index = rng.randrange(-len(model), len(model))
            tree[index] = model[index] = value
        case 1:
            tree[span] = value
            model[span] = [value] * len(model[span])
        case 2 if algebra == "clamp":
            tree.at_most(start, stop, value)
            model[start:stop] = [min(old, value) for old in model[start:stop]]
        case 3 if algebra == "clamp":
            tree.at_least(start, stop, value)
            model[start:stop] = [max(old, value) for old in model[start:stop]]
        case 4 if isinstance(tree, rf.SparseTree):
            tree.insert(start, length := rng.randrange(90), value)
            model[start:start] = [value] * length
        case 5 if isinstance(tree, rf.SparseTree):
            del tree[span], model[span]
        case _:
            tree.add(start, stop, value)
            model[start:stop] = [old + value for old in model[start:stop]]


def check(rng, tree, model, algebra):
    start, stop = sorted(rng.randint(0, len(model)) for _ in range(2))
    part, places = model[start:stop], range(start, stop)
    limit = rng.choice(model or [0])
    above, below = ([i for i in places if sign * (model[i] - limit) > 0] for sign in (1, -1))
    assert tree.first_above(limit, start, stop) == min(above, default=None)
    assert tree.first_below(limit, start, stop) == min(below, default=None)
    if algebra != "minmax":
        assert tree.sum(start, stop) == sum(part)
    if part:
        mean = Fraction(sum(part), len(part))
        assert (tree.min(start, stop), tree.max(start, stop)) == (min(part), max(part))
        assert algebra == "minmax" or tree.mean(start, stop) == float(mean)
        variance = Fraction(sum(value**2 for value in part), len(part)) - mean**2
        assert algebra != "moments" or tree.var(start, stop) == float(variance)


@TREES
@ALGEBRAS
def test_against_a_list(Tree, algebra):
    rng = random.Random(algebra)
    model = [rng.randint(-5, 5) for _ in range(200)]
    tree = Tree(model, algebra)
    first, copied = list(model), tree.copy()
    for _ in range(400):
        change(rng, tree, model, algebra)
        check(rng, tree, model, algebra)
        assert len(tree) == tree.length == len(model)
    assert list(tree) == tree.to_numpy().tolist() == model
    runs = [(len(list(run)), value) for value, run in itertools.groupby(model)]
    assert [(stop - start, value) for start, stop, value in tree.runs()] == runs
    assert type(copied) is Tree and list(copied) == first
    assert list(copy.deepcopy(tree)) == model


@TREES
@pytest.mark.parametrize("length", [50, 100_000])
def test_a_batch_is_its_calls_in_order(Tree, length):
    rng = np.random.default_rng(length)
    starts = rng.integers(0, length - 10, 300)
    stops, amounts = rng.integers(starts + 1, length + 1), rng.integers(-99, 99, 300)
    batched, single = Tree(length, "moments"), Tree(length, "moments")
    batched.add(starts, stops, amounts)
    batched[-starts] = amounts
    for row in zip(starts, stops, amounts):
        single.add(*row)
    for index, value in zip(-starts, amounts):
        single[index] = value
    assert batched[starts].tolist() == [single[index] for index in starts]
    for name in ["min", "max", "sum", "mean", "var"]:
        found = getattr(batched, name)(starts, stops)
        assert found.tolist() == list(map(getattr(single, name), starts, stops))
        assert found.dtype == ("float64" if name in ("mean", "var") else "int64")


def test_arrays_broadcast_whatever_their_layout():
    tree = rf.DenseTree(np.arange(20, dtype=">i2")[::-2])
    starts = np.array([[0], [2]], "uint8")
    starts.flags.writeable = False
    assert tree.sum(starts, np.arange(2, 8)[::3]).tolist() == [[36, 75], [0, 39]]
    assert tree.max(np.array([1, 9])).tolist() == [17, 1]
    assert tree[[]].shape == (0,)
    with pytest.raises(ValueError, match="broadcast"):
        tree.add(np.arange(2), np.arange(3), 1)


def test_a_sparse_tree_may_be_too_long_for_len():
    tree = rf.SparseTree(2**64 - 1)
    tree.add(2**63, 2**64 - 1, MOST)
    tree[-1] = -4
    assert tree.sum() == (2**63 - 2) * MOST - 4
    assert list(tree.runs())[1:] == [(2**63, 2**64 - 2, MOST), (2**64 - 2, 2**64 - 1, -4)]
    assert tree[np.array([2**63], "uint64")].tolist() == [MOST]
    assert tree and -4 in tree and 5 not in tree
    assert repr(tree) == "<SparseTree of length 18446744073709551615, algebra 'sum'>"
    for error, act in [
        (OverflowError, lambda: len(tree)),
        (OverflowError, lambda: tree.insert(0, 1, 0)),
        (OverflowError, lambda: tree.sum(np.array([0]))),
        (MemoryError, tree.to_numpy),
    ]:
        with pytest.raises(error):
            act()


@TREES
@pytest.mark.parametrize(
    ("statement", "error", "words"),
    [
        ("tree[3]", IndexError, "index 3"),
        ("tree[-4] = 0", IndexError, "index -4"),
        ("tree[0:2]", TypeError, "slice"),
        ("tree[::2] = 1", ValueError, "step"),
        ("tree[0:2] = [1, 2]", TypeError, "one integer"),
        ("tree[np.array([True, False, True])]", TypeError, "bool"),
        ("tree[[True, False, True]] = 0", TypeError, "bool"),
        ("tree[0] = 1.0", TypeError, "float"),
        ("tree[0] = 2**63", OverflowError, "64-bit"),
        ("tree[[0, 1, 3]] = 9", IndexError, "index 3"),
        ("tree.add(0, 1, np.array([1.5]))", TypeError, "float64"),
        ("tree.add(-1, 2, 1)", IndexError, "start is -1"),
        ("tree.add(2, 1, 1)", IndexError, "start is 2"),
        ("tree.add(0, 10**50, 1)", IndexError, "stop"),
        ("tree.add(0, 3, 1)", OverflowError, ""),
        ("tree.add([0, 0, 0], [2, 2, 3], [-(2**63), 2**63 - 1, 1])", OverflowError, ""),
        ("tree.add([0, 0], [2, 4], 5)", IndexError, "stop is 4"),
        ("tree.var()", TypeError, "moments"),
        ("tree.at_most(0, 1, 0)", TypeError, "clamp"),
        ("tree.min(1, 1)", ValueError, "empty"),
        ("tree.mean([0, 1], 1)", ValueError, "empty"),
        ("Tree(3, 'minmax').sum()", TypeError, 'algebra="sum"'),
        ("Tree(3, 'max')", ValueError, "minmax"),
        ("Tree(-1)", ValueError, "-1"),
        ("Tree(2**64)", OverflowError, "long"),
        ("Tree(3.0)", TypeError, "integer length"),
        ("Tree([1, 2.5])", TypeError, "float"),
        ("Tree(np.array([1.0]))", TypeError, "float"),
        ("Tree(np.array([2**63], 'uint64'))", OverflowError, ""),
        ("Tree(np.zeros((2, 2), int))", TypeError, "one dimension"),
        ("tree.add([0, 1], 2, [2**63, -1])", OverflowError, ""),
        ("tree.add(0, 2, np.ma.array([1, 2], mask=[0, 1]))", TypeError, "masked"),
        ("Tree(range(2**50))", MemoryError, ""),
        ("rf.DenseTree(2**50)", MemoryError, "SparseTree"),
        ("del rf.DenseTree(2)[0:1]", TypeError, "SparseTree"),
    ],
)
def test_bad_input_changes_nothing(Tree, statement, error, words):
    tree = Tree([1, 2, MOST])
    with pytest.raises(error, match=words or None):
        exec(statement, {"tree": tree, "Tree": Tree, "np": np, "rf": rf})  # noqa: S102
    assert list(tree) == [1, 2, MOST]


@TREES
def test_threads_see_whole_batches(Tree):
    tree, starts, sums = Tree(1000), np.arange(1000), []

    def work():
        for _ in range(20):
            tree.add(starts, starts + 1, 1)
            sums.append(tree.sum())

    threads = [threading.Thread(target=work) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(sums) == 60 and all(total % 1000 == 0 for total in sums)
    assert list(tree.runs()) == [(0, 1000, 60)]


def test_a_list_of_positions_past_63_bits():
    tree = rf.SparseTree(2**64 - 1)
    tree[[1, 2**63 + 1]] = 5
    assert tree[[1, 2**63, 2**63 + 1]].tolist() == [5, 0, 5]


@pytest.mark.skipif(sys.platform != "linux", reason="it limits memory as Linux does")
def test_a_tree_that_memory_cannot_hold_is_an_exception():
    script = """
import resource, numpy as np, rangefold as rf
values, tree = np.arange(4_000_000), rf.DenseTree(4_000_000)
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 20_000_000,) * 2)
for act in [lambda: rf.DenseTree(values), lambda: rf.SparseTree(values), tree.copy]:
    try:
        act()
    except MemoryError:
        print("refused")
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"refused"] * 3
