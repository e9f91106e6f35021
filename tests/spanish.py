"""A few Spanish words, to stand for a user's own lists."""

ANSWERS = """
    señor sueño dueño niñez leñar bañar cañón otoño perro gatos radio audio playa libro
    nieve fuego campo cielo verde noche árbol lápiz
""".split()  # noqa: SIM905
GUESSES = ["canon", "salet", "tarse", "crane", "riñas", "mundo"]  # with the English book's openers


def save_lists(folder):
    folder.mkdir()
    (folder / "answers.txt").write_text("\n".join(ANSWERS), encoding="utf-8")
    (folder / "guesses.txt").write_text("\n".join(GUESSES), encoding="utf-8")
    return folder
