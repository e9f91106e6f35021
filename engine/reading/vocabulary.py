"""The English that surrounds a typed game."""

_NAMES = {
    "gray": "gray grey black white dark blank absent miss wrong",
    "yellow": "yellow gold amber present misplaced",
    "green": "green correct hit",
    "orange": "orange",
    "blue": "blue",
}
_COLOURS = {name: colour for colour, names in _NAMES.items() for name in names.split()}
COLOUR_NAME = f"(?a:{'|'.join(_COLOURS)})"


def colour_named(name: str) -> str:
    return _COLOURS[name.lower()]


# Five-letter words that are more often talk about a game than a guess in it. Each still counts
# as a guess where it stands as one: beside its colours, in capitals, or in a list of guesses.
CHATTER = frozenset(
    """
    about above after again ahead along among asked badly began begin being below black blank
    board check cheer clues coach color comes could daily doing eight entry every fifth final
    first found gave games given gives going gonna grays great green greys guess hello helps
    hints ideas kinda later least level lines looks lucky makes maybe means might needs never
    often order other phone place plays quite ready right round score seems seven shall share
    shown shows since sixth skill solve sorry start state still stuck table thank their there
    these thing think third those three tiles times today total tough tried tries turns typed
    under until using wanna where which while white whole words worse worst would wrong yikes
    yours
    """.split()  # noqa: SIM905
)

# What people say just before a word that they played or are about to.
CUE = (
    r"\b(?:guess(?:ed|es|ing)?|tr(?:y|ied|ying)|play(?:ed|ing)?|typ(?:ed|ing)|entered|used|with"
    r"|then|finally|next|followed by|(?:what|how) about|thinking(?: of| about)?|maybe|pending"
    r"|(?:words?|guess(?:es)?|opener|first|second|third|fourth|fifth|last)(?: was| were| is| are)?)"
)
