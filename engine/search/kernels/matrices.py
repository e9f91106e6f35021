"""Matrices of patterns: which guesses are worth a column, and the patterns that fill them."""

import numpy as np

from ...rules import LENGTH
from .interface import HARD, LANES, NORMAL, STRICT, Array, Key, Matrix, Words, Work
from .model import Node, mix, signed, stopped
from .native import Vector, kernel, load, lowest_bit, small, store, take, to_bits, zero_bytes

QUESTIONS = 2 * LENGTH
_TELLING = 10  # letters by which columns are sorted
_PROBE = 8 * LANES  # columns in one vector of bits


@small
def blocks(columns: int) -> int:
    return (columns + LANES - 1) // LANES


@small
def weight_and_key(
    work: Work, matrix: Matrix, members: Array, rows: int, clue: Key
) -> tuple[int, tuple[Key, Key]]:
    low = mix(mix(work.salt + np.uint64(rows)) + clue)
    weight, high = 0, mix(low)
    for row in members:
        weight += matrix.weights[row]
        low += matrix.keys[row, 0]
        high += matrix.keys[row, 1]
    return weight, (low, high)


@kernel
def choose(work: Work, pool: Words, words: Array, size: int) -> tuple[int, int]:
    """Move the guesses worth keeping to the front of `words`; the first `size` are candidates.

    Returns how many are strong and how many are kept. A guess that is no candidate is dominated
    when another asks every live question that it does. It can then be dropped in normal mode. In
    hard mode it is kept as a weak guess, since it also binds later guesses less. Of guesses that
    ask the same live questions only the first is kept. In strict mode every letter binds.
    """
    if work.mode == STRICT:
        return len(words), len(words)
    top = work.top
    live = take(work, pool.question_count, np.uint8)
    _mark_live(work, pool, words[:size], live)
    others = take(work, len(words), np.uint32)
    others = others[: _distinct(work, pool, words, size, live, others)]
    askers = take(work, (len(live), (len(words) // _PROBE + 1) * LANES), np.uint8)
    askers[:] = 0
    for column in range(size):
        _enter(askers, pool, words[column], column)
    strong, dominated = size, 0
    for word in others:
        if _dominated(askers, strong, pool, word, live):
            others[dominated] = word
            dominated += 1
        else:
            _enter(askers, pool, word, strong)
            words[strong] = word
            strong += 1
    kept = dominated if work.mode == HARD else 0
    for i in range(kept):
        words[strong + i] = others[i]
    letters = take(work, pool.question_count // QUESTIONS, np.int64)
    _mark_telling(work, pool, words[:size], letters)
    _cluster(work, pool, words[size:strong], letters)
    _cluster(work, pool, words[strong : strong + kept], letters)
    work.top = top
    work.spent += 40 * len(words)
    return strong, strong + kept


@small
def _mark_telling(work: Work, pool: Words, candidates: Array, bits: Array) -> None:
    """Give a bit to each of the commonest letters still in doubt, the highest to the first."""
    counts = take(work, len(bits), np.int64)
    counts[:] = bits[:] = 0
    for word in candidates:
        for slot in range(LENGTH):
            first_copy = pool.questions[word, LENGTH + slot] < (LENGTH + 1) * len(counts)
            counts[pool.letters[word, slot]] += first_copy
    for letter in range(len(counts)):
        counts[letter] %= len(candidates)  # a letter that all have tells nothing
    for bit in range(_TELLING - 1, -1, -1):
        letter = 0
        for other in range(len(counts)):
            letter = other if counts[other] > counts[letter] else letter
        bits[letter] |= 1 << bit
        counts[letter] = -1


@kernel
def _cluster(work: Work, pool: Words, words: Array, letters: Array) -> None:
    """Sort by telling letters, so that hard mode tends to allow or forbid whole blocks."""
    copy, keys = take(work, len(words), np.uint32), take(work, len(words), np.uint32)
    starts = take(work, (1 << _TELLING) + 1, np.uint32)
    starts[:] = 0
    for i, word in enumerate(words):
        key = 0
        for slot in range(LENGTH):
            key |= letters[pool.letters[word, slot]]
        for step in range(4):  # in Gray code order, neighbours differ by one letter
            key ^= key >> (1 << step)
        key ^= (1 << _TELLING) - 1
        copy[i], keys[i] = word, key
        starts[key + 1] += 1
    for key in range(1, len(starts)):
        starts[key] += starts[key - 1]
    for i, key in enumerate(keys):
        words[starts[key]] = copy[i]
        starts[key] += 1


@small
def _mark_live(work: Work, pool: Words, candidates: Array, live: Array) -> None:
    """A question is live if its answer is in doubt, or in hard mode if a yes would bind."""
    yeses = take(work, len(live), np.int64)
    yeses[:] = 0
    for word in candidates:
        for i in range(QUESTIONS):
            yeses[pool.questions[word, i]] += 1
    most = len(candidates) - (work.mode != HARD)
    for question in range(len(live)):
        live[question] = 0 < yeses[question] <= most


@kernel
def _distinct(work: Work, pool: Words, words: Array, size: int, live: Array, out: Array) -> int:
    """The first word to ask each set of live questions, past the candidates, most asked first."""
    codes = take(work, len(live), np.uint64)
    for question in range(len(live)):  # a sum of these counts its questions in the low four bits
        codes[question] = (mix(question) << np.uint64(4) | np.uint64(1)) * live[question]
    slots = 64
    while slots < 2 * len(words):
        slots *= 2
    seen = take(work, slots, np.int64)
    seen[:] = 0
    by_count = take(work, (QUESTIONS + 1, len(words)), np.uint32)
    lengths = take(work, QUESTIONS + 1, np.int64)
    lengths[:] = 0
    for i, word in enumerate(words):
        total = np.uint64(0)
        for j in range(QUESTIONS):
            total += codes[pool.questions[word, j]]
        code = signed(total)
        slot = (code >> 4) & (slots - 1)
        while seen[slot] != 0 and seen[slot] != code:
            slot = (slot + 1) & (slots - 1)
        asked = code & 15
        by_count[asked, lengths[asked]] = word
        lengths[asked] += (seen[slot] != code) & (i >= size)
        seen[slot] = code
    count = 0
    for asked in range(QUESTIONS, 0, -1):
        for i in range(lengths[asked]):
            out[count] = by_count[asked, i]
            count += 1
    return count


@small
def _enter(askers: Array, pool: Words, word: int, column: int) -> None:
    for i in range(QUESTIONS):
        askers[pool.questions[word, i], column >> 3] |= 1 << (column & 7)


@small
def _dominated(askers: Array, columns: int, pool: Words, word: int, live: Array) -> bool:
    for start in range(0, (columns + 7) >> 3, LANES):
        rivals = zero_bytes() - 1
        for i in range(QUESTIONS):
            question = pool.questions[word, i]
            asking = load(askers, question * askers.shape[1] + start)
            rivals = rivals & (asking | (live[question] - 1))
        if to_bits(rivals != 0):
            return True
    return False


@small
def _new_matrix(
    work: Work, pool: Words, words: Array, strong: int, shape: tuple[int, int], questions: int
) -> Matrix:
    size, columns = shape
    matrix = Matrix(
        pool,
        words,
        strong,
        take(work, (size, blocks(columns) * LANES), np.uint8),
        take(work, (questions, blocks(columns)), np.uint32),
        take(work, size, np.int64),
        take(work, (size, 2), np.uint64),
    )
    fill(work, matrix)
    return matrix


@small
def sample_matrix(work: Work, pool: Words, candidates: Array) -> Matrix:
    """A matrix with columns for only the first 32 candidates, good for one scan."""
    columns = min(len(candidates), LANES)
    return _new_matrix(work, pool, candidates, columns, (len(candidates), columns), 0)


@kernel
def fill(work: Work, matrix: Matrix) -> None:
    """Work out all that follows from `matrix.words`. Stopped, it leaves the patterns unfinished."""
    pool, words, top = matrix.pool, matrix.words, work.top
    size, width = matrix.patterns.shape
    letters = take(work, (LENGTH, width), np.uint8)
    for column in range(width):
        word = words[min(column, len(words) - 1)]
        for slot in range(LENGTH):
            letters[slot, column] = pool.letters[word, slot]
    if len(matrix.askers):
        matrix.askers[:] = 0
        for column, word in enumerate(words):
            for i in range(QUESTIONS):
                matrix.askers[pool.questions[word, i], column >> 5] |= 1 << (column & 31)
    for row in range(size):
        if stopped(work):
            break
        matrix.weights[row] = pool.weights[words[row]]
        matrix.keys[row, 0] = mix(words[row] + pool.question_count)
        matrix.keys[row, 1] = mix(matrix.keys[row, 0])
        answer = pool.letters[words[row]]
        for start in range(0, width, LANES):
            store(matrix.patterns, row * width + start, _score(letters, start, answer))
        work.spent += width // 2
    work.top = top


@small
def _score(letters: Array, start: int, answer: Array) -> Vector:
    """The pattern codes of 32 columns of `letters`."""
    width = letters.shape[1]
    codes = zero_bytes()
    for i in range(LENGTH):
        letter = load(letters, i * width + start)
        spare = zero_bytes()  # minus the copies that neither greens nor earlier tiles have used
        for j in range(LENGTH):
            other = load(letters, j * width + start)
            missed = other != answer[j]
            spare += missed & (letter == answer[j])
            if j < i:
                spare -= missed & (letter == other)
        green = letter == answer[i]
        codes = codes * 3 - green - (green | (spare < 0))
    return codes


@kernel
def whole(work: Work, matrix: Matrix, rows: int, binding: Array, clue: Key) -> Node:
    """The position with all of a matrix's candidates, and the guesses that later moves need."""
    members = take(work, len(matrix.weights), np.uint32)
    for row in range(len(members)):
        members[row] = row
    columns = matrix.strong if work.mode == NORMAL else len(matrix.words)
    allowed = take(work, blocks(columns), np.uint32)
    for block in range(len(allowed)):
        allowed[block] = (1 << min(columns - block * LANES, LANES)) - 1
    weight, key = weight_and_key(work, matrix, members, rows, clue)
    return Node(members, weight, rows, allowed, binding, clue, key)


@small
def has_room(work: Work, matrix: Matrix, node: Node) -> bool:
    """Whether a matrix for `node` is sure to fit in the thread's memory."""
    column_bytes = len(node.members) + matrix.pool.question_count // 8 + 32
    return work.top + column_bytes * matrix.patterns.shape[1] < work.ceiling


@kernel
def narrowed(work: Work, matrix: Matrix, node: Node) -> Matrix:
    """A matrix of just the words that matter to `node`."""
    words = take(work, len(node.members) + len(matrix.words), np.uint32)
    others = take(work, len(node.allowed), np.uint32)
    for block in range(len(others)):
        others[block] = node.allowed[block]
    for i, row in enumerate(node.members):
        words[i] = matrix.words[row]
        others[row >> 5] &= ~(1 << (row & 31))
    size = count = len(node.members)
    for block in range(len(others)):
        bits = signed(others[block])
        while bits:
            words[count] = matrix.words[block * LANES + lowest_bit(bits)]
            count += 1
            bits &= bits - 1
    strong, count = choose(work, matrix.pool, words[:count], size)
    questions = len(matrix.askers)
    return _new_matrix(work, matrix.pool, words[:count], strong, (size, count), questions)
