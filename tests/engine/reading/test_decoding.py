import pytest
from wordle_coach.engine.errors import UnreadableError
from wordle_coach.engine.reading.decoding import decode_text

WESTERN = ["é", "crane", "señor\ncañón", "größe\nmüßig\n", "élève\nœuvre\n", "“Zoë” – 1812 BYBBG €"]
OTHERS = [
    "🟩🟩🟩🟩🟩\n" * 6,
    "crane ⬛🟨⬛⬛🟩",
    "🦊: 😂😂🎉 Wordle 1 1/6\n🟩🟩🟩🟩🟩",
    "слово\nкнига",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_short_texts_and_those_full_of_emoji(encoding):
    assert [decode_text(text.encode(encoding)) for text in WESTERN + OTHERS] == WESTERN + OTHERS


def test_windows_1252():
    assert [decode_text(text.encode("cp1252")) for text in WESTERN] == WESTERN


@pytest.mark.parametrize(
    "data",
    [
        "слово\nкнига".encode("cp1251"),
        "λόγος\nκαλός".encode("cp1253"),
        "Date,Player,Guesses\n2026-05-24,Иван,4".encode("cp1251"),
        "Date,Player,Guesses\n2026-05-24,Małgorzata,4".encode("cp1250"),
        bytes(range(256)),
    ],
)
def test_any_other_encoding_is_refused(data):
    with pytest.raises(UnreadableError) as refusal:
        decode_text(data)
    assert refusal.value.fact.code == "unknown_encoding"
