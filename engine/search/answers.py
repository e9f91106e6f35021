"""The positions solved most recently, so that asking again costs nothing."""

import threading
from collections import OrderedDict

from .encoding import digest, fingerprint
from .root import Root

_KEPT = 50_000  # about 15 MB


class Answers:
    def __init__(self) -> None:
        self._items: OrderedDict[bytes, tuple[int, int, int]] = OrderedDict()
        self._lock = threading.Lock()

    def clear(self) -> None:
        with self._lock:
            self._items.clear()

    def restore(self, root: Root) -> None:
        """Settle `root` if its answer is here."""
        fewest, safest = _keys(root)
        key = safest if root.terms.safest else fewest
        with self._lock:
            if key in self._items:
                self._items.move_to_end(key)
                word, guesses, losses = self._items[key]
                root.settle(word, guesses * root.terms.unit + losses * root.terms.penalty)

    def keep(self, root: Root) -> None:
        fewest, safest = _keys(root)
        guesses, losses = root.terms.totals(root.cost)
        keys = [safest if root.terms.safest else fewest]
        if not losses:  # the quickest strategy of all is also the safest if it never loses
            keys.append(safest)
        with self._lock:
            self._items.update(dict.fromkeys(keys, (root.word, guesses, losses)))
            while len(self._items) > _KEPT:
                self._items.popitem(last=False)


def _keys(root: Root) -> tuple[bytes, bytes]:
    position = root.position
    key = digest(
        fingerprint(position.pool),
        f"{position.mode} {root.rows}",
        root.candidates.tobytes(),
        b"" if position.mode == "normal" else position.allowed.tobytes(),
        b"" if root.among is None else root.among.tobytes(),
    )
    return key + b"f", key + b"s"
