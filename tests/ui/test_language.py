import unicodedata
from string import Formatter

import pytest

from mota.language import _, use_language, wanted_language
from mota.ui.kit.text import shortened, width, wrapped
from mota.ui.kit.theme import TO_ASCII
from tests.support.fixtures import ROOT
from tests.tools.translations import SOURCE, catalogue, messages


def fields(message):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(message) if name}


def test_every_message_has_a_compiled_translation_with_the_same_fields():
    use_language("zh")
    chinese = {message.id: message.string for message in catalogue() if message.id}
    assert set(chinese) == set(messages()), "run python -m tests.tools.translations"
    for english, translation in chinese.items():
        assert _(english) == translation != english
        assert fields(translation) == fields(english) - {("s", "")}  # Chinese has no plural


def test_no_character_on_screen_has_an_ambiguous_width_or_lacks_an_ascii_form():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "mota" / "ui").rglob("*.py"))
    assert not {char for char in source + SOURCE.read_text("utf-8") if unicodedata.east_asian_width(char) == "A"}
    assert not {char for char in source.translate(TO_ASCII) if not char.isascii() and width(char) == 1}


@pytest.mark.parametrize(
    ("environment", "remembered", "language"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "", "zh"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "", "en"),
        ({"LANG": "zh_CN.UTF-8"}, "en", "en"),
        ({"LANGUAGE": "zh_CN:en"}, "", "zh"),
        ({"LANGUAGE": "de:zh_CN"}, "", "zh"),
        ({"LANGUAGE": "en_GB:zh_CN", "LANG": "zh_CN.UTF-8"}, "", "en"),
        ({"LANGUAGE": "zh_CN", "LC_ALL": "C"}, "", "en"),
        ({"LANGUAGE": "zh_CN"}, "en", "en"),
        ({"MOTA_LANG": "ZH"}, "en", "zh"),
    ],
)
def test_which_language(monkeypatch, environment, remembered, language):
    monkeypatch.delenv("LANGUAGE", raising=False)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert wanted_language(remembered) == language


def test_wrapping_goes_by_display_width():
    assert wrapped("每扇门，都是赌注 so bet", 7) == ["每扇", "门，都", "是赌注", "so bet"]
    assert wrapped("重开了。 钥匙 two. Words", 30) == ["重开了。钥匙 two. Words"]
    assert wrapped("a " + "x" * 9, 4) == ["a", "xxxx", "xxxx", "x"]


@pytest.mark.parametrize(
    ("room", "shown"), [(16, "hp 1,800 atk 110"), (15, "hp 1,800 atk..."), (10, "hp ..."), (7, "hp ...")]
)
def test_a_number_is_never_cut_short(room, shown):
    assert shortened("hp 1,800 atk 110", room) == shown
