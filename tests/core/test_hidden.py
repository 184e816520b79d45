import pytest

from reporeins.api.hidden import FLAGS, hidden_characters


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffcafé\r\n\t日本語\xa0text",
        "\u26a0\ufe0f 1\ufe0f\u20e3 \U0001f3f3\ufe0f\u200d\U0001f308 " + FLAGS[1],
        "\u0645\u06cc\u200c\u062e\u0648\u0627\u0647\u0645 \u05e9\u05dc\u05d5\u05dd!\u200f",
    ],
)
def test_emoji_and_other_scripts_pass(text):
    assert list(hidden_characters(text)) == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("safe\u202eelif", "202E"),
        ("a\u200db", "200D"),
        ("é\u200d\u200c", "200C"),
        ("left\u200fright", "200F"),
        ("Hi\U000e0072\U000e006d", "E0072"),
        ("\U0001f3f4\U000e0072\U000e006d\U000e007f", "E0072"),
        ("\U0001f600\ufe0f\ufe0e", "FE0E"),
        ("\U0001f600\U000e0101", "E0101"),
        ("\x1b[8m", "001B"),
        ("a\ufeff", "FEFF"),
        ("\u3164", "3164"),
    ],
)
def test_what_hides_text_is_found_with_its_line(text, code):
    [(line, name)] = hidden_characters(f"First.\n{text}\n")
    assert (line, name.split()[0]) == (2, f"U+{code}")
