"""What Python and the compiled kernels share. It imports no numba.

Every entry is the C function `void entry(int64_t *arguments)`. A number takes one place there, a
`Work` gives its address, an array its address and then its shape, and a tuple each of its fields.
"""

import ctypes
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import numpy as np

Array = Any  # numpy's types do not know that one index into a row gives a number

# Contiguous arrays, by their items and dimensions.
Flags = Annotated[Array, np.uint8, 1]
Indices = Annotated[Array, np.uint32, 1]
Bits = Annotated[Array, np.uint32, 1]  # a set of columns
Numbers = Annotated[Array, np.int64, 1]
Key = Annotated[Any, np.uint64, 0]  # 64 unsigned bits

LANES = 32
NEVER = 1 << 62
UNLIMITED = 1 << 30  # a width that leaves no move out, and an excess that no guess reaches
NORMAL, HARD, STRICT = range(3)


class Work(ctypes.Structure):
    """One thread's part in a search."""

    _fields_ = (
        ("mode", ctypes.c_int64),
        ("unit", ctypes.c_int64),
        ("penalty", ctypes.c_int64),
        ("salt", ctypes.c_uint64),  # sets apart the table's entries for other lists and goals
        ("width", ctypes.c_int64),  # how many moves to try in each position
        ("table", ctypes.c_int64),  # the address of the table of solved positions
        ("buckets", ctypes.c_int64),  # its size, a power of two
        ("blame", ctypes.c_int64),  # the address of a number for each word; see blame.py
        ("top", ctypes.c_int64),  # the address of the thread's free memory
        ("ceiling", ctypes.c_int64),  # matrices may take memory up to this address
        ("spent", ctypes.c_int64),  # work done, very roughly in nanoseconds
        ("limit", ctypes.c_int64),  # the work allowed; another thread zeroes it to stop this one
    )


class Words(NamedTuple):
    """A pool, by the index of each guess.

    A guess asks ten questions: for each tile, "is this letter here?" and "are there at least
    this many of it?". Its colours are the answers. A word answers yes to just those it asks.
    """

    letters: Annotated[Array, np.uint8, 2]
    questions: Annotated[Array, np.uint16, 2]
    weights: Numbers
    question_count: int


class Matrix(NamedTuple):
    """The patterns for one subtree. Rows are its candidates, heaviest first; columns are guesses.

    The first columns are the candidates again, in the same order. Columns are padded to whole
    blocks of 32, and a set of columns has 32 bits for each block.
    """

    pool: Words
    words: Indices  # the guess in each column
    strong: int  # a later column never splits the candidates better than one of these
    patterns: Annotated[Array, np.uint8, 2]
    askers: Annotated[Array, np.uint32, 2]  # the columns that ask each question; none if normal
    weights: Numbers  # of each row
    keys: Annotated[Array, np.uint64, 2]  # of each row: 128 random bits


class Start(NamedTuple):
    """What a position is beyond its matrix."""

    rows: int
    binding: Flags
    clue: Key  # a hash of any rules that `binding` leaves out


class Moves(NamedTuple):
    """The first moves in the order to try them, shared by the threads that search them.

    The threads race, but harmlessly: at worst one repeats a move or uses a stale cut-off.
    """

    columns: Numbers
    ranks: Numbers  # of two moves that cost the same, the lower rank wins
    bounds: Numbers
    costs: Numbers
    claimed: Flags
    leader: Numbers  # one item: the best move so far


class Entry(NamedTuple):
    """A compiled function. Calling it releases the GIL."""

    function: Callable[[Any], None]
    owner: object  # keeps the code in memory

    @classmethod
    def at(cls, address: int, owner: object) -> "Entry":
        return cls(ctypes.CFUNCTYPE(None, ctypes.c_void_p)(address), owner)

    def __call__(self, *arguments: object) -> None:
        numbers = _flat(arguments, [])
        self.function((ctypes.c_uint64 * len(numbers))(*numbers))


class Kernels(NamedTuple):
    """The functions of entries.py."""

    choose_columns: Entry
    fill_matrix: Entry
    scan_moves: Entry
    try_moves: Entry
    play_out: Entry


def _flat(values: Any, numbers: list[int]) -> list[int]:
    for value in values:
        if isinstance(value, tuple):
            _flat(value, numbers)
        elif isinstance(value, Work):
            numbers.append(ctypes.addressof(value))
        elif isinstance(value, int):
            numbers.append(value)
        else:
            numbers += value.ctypes.data, *value.shape
    return numbers
