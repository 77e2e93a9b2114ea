"""From bytes to inputs, on a clock of the test's own."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mota.ui.kit.keys import LONGEST_PASTE, Click, Paste, is_non_latin_letter, with_prose_as_paste
from mota.ui.terminal.decoder import ESCAPE_WAIT, PASTE_END, PASTE_START, Decoder, escape_wait


def decoded(*script, wait=ESCAPE_WAIT):
    """The script is bytes, and the seconds that pass between them."""
    decoder, now, keys = Decoder("utf-8", wait), 0, []
    for step in (*script, 10):
        if isinstance(step, bytes):
            keys += decoder.feed(step, now)
        else:
            now += step
            keys += decoder.silence(now)
    return keys


def byte_by_byte(data):
    return [bytes([byte]) for byte in data]


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (b"\x1b", ["esc"]),
        (b"\x1b\x1b\x1b", ["esc"] * 3),
        (b"\x1b[Aw\x1bOD", ["up", "w", "left"]),
        ("ｗ魔".encode() + b"\xffa", ["ｗ", "魔", "a"]),
        (b"\x1b[1;5Dd\x1bO2Rd\x1b[2$d\x1b[[Ad\x1brd", ["d"] * 5),
        (b"\x1bP>|was\x1b\\d\x1b^was\x1b\\", ["d"]),
        (b"\x1b[1;\x1b[B", ["down"]),
        (b"\x1b]11;rgb:aa\x1b[B", ["down"]),
        (b"\x1b[1;", []),
        (b"\x1b[<0;300;3M\x1b[<0;300;3m", [Click(2, 299)]),
        (b"\x1b[M \x98#\x1b[M#wad", [Click(2, 119), "d"]),
        (b"\x1b[M \x00#", []),
        (b"\x1b\x1b[A", ["up"]),
        (b"a" + PASTE_START + "魔\r\nb\x07\x1b[31mc\r".encode() + PASTE_END + b"d", ["a", Paste("魔\nbc"), "d"]),
    ],
)
def test_bytes_become_keys(data, keys):
    assert decoded(data) == decoded(*byte_by_byte(data)) == keys


@pytest.mark.parametrize(
    ("script", "keys"),
    [
        ((b"\x1b", 0.07, b"[B"), ["down"]),
        ((b"\x1b", 0.07, b"O", 0.07, b"B"), ["down"]),
        ((b"\x1b[", 0.3, b"B"), ["down"]),
        ((b"\x1b[1;", 1, b"5Dd"), ["d"]),
        ((b"\x1b]11;rgb:", 0.3, b"aa/dd/aa\x07"), []),
        ((b"\x1b", 0.099, b"[Bd"), ["esc", "d"]),
        ((b"\x1b", 0.3, b"[", 0.05, b"D"), ["esc"]),
        ((b"\x1b", 0.3, b"[200~rr" + PASTE_END), ["esc", Paste("rr")]),
        ((b"\x1b", 0.3, b"["), ["esc", "["]),
        ((b"\x1b", 0.05, b"d"), ["esc", "d"]),
        ((b"\x1b", 0.05, b"\x1b[A"), ["esc", "up"]),
        ((PASTE_START + b"a", 1, b"rr" + PASTE_END + b"d"), [Paste("a"), Paste("rr"), "d"]),
    ],
)
def test_a_slow_link(script, keys):
    assert decoded(*script) == keys


@pytest.mark.parametrize(("setting", "seconds"), [("400", 0.4), ("0", 0), ("", ESCAPE_WAIT), ("-1", ESCAPE_WAIT)])
def test_escdelay(monkeypatch, setting, seconds):
    monkeypatch.setenv("ESCDELAY", setting)
    assert escape_wait() == seconds
    assert decoded(b"\x1b", 0.3, b"[B", wait=escape_wait()) == (["down"] if seconds > 0.3 else ["esc"])


@pytest.mark.parametrize("pause", [0, 0.05, 0.2, 1])
@pytest.mark.parametrize("start", byte_by_byte(b"]P_^X"))
def test_the_start_of_a_control_string_swallows_no_key(start, pause):
    assert decoded(b"\x1b" + start, pause, b"d", pause, b"s", pause, b"\x1b[A") == ["d", "s", "up"]


@pytest.mark.parametrize("start", [b"\x1b[", b"\x1bO"])
def test_nor_does_the_start_of_a_key(start):
    assert decoded(start, 0.1, b"s") == ["s"]


@pytest.mark.parametrize("start", [PASTE_START, b"\x1b]11;"])
def test_a_held_key_gets_through_when_the_end_never_comes(start):
    assert decoded(start, *(b"d", 1 / 30) * 30)[-5:] == ["d"] * 5


def test_a_huge_paste_is_cut_short_and_none_of_it_is_played():
    parts = PASTE_START, *(b"r" * 4096, 0.1) * 500, PASTE_END[:3], PASTE_END[3:] + b"d"
    assert decoded(*parts) == [Paste("r" * LONGEST_PASTE), "d"]


@given(st.lists(st.sampled_from([PASTE_START, 0.05, 1, *byte_by_byte(b"\x1b\x1b[]OPM1;\xe9\x07\\")]), max_size=20))
def test_no_bytes_leave_it_deaf(noise):
    assert decoded(*noise, 3, b"w")[-1] == "w"


def sifted(*reads, takes_text=False):
    first, *rest = (["enter" if key == "\r" else key for key in read] for read in reads)
    return with_prose_as_paste(first, lambda wait: rest.pop(0) if rest else [], takes_text)


def test_unmarked_prose_is_one_paste_however_many_reads_it_takes():
    assert sifted("call me in", " an ", "hour\r", ["up"]) == [Paste("call me in an hour"), "up"]
    assert sifted("my\rnew tower", takes_text=True) == [Paste("my\nnew tower")]
    assert sifted("#P#\r#@#", takes_text=True) == [Paste("#P#\n#@#")]
    assert sifted("my tower\r", takes_text=True)[-1] == "enter"


@pytest.mark.parametrize("keys", ["ddasv", "p+++++", "p ++ p", "wasd" * 200, "zzd", "Ｗ Ａ", ["down", *"my tower"]])
def test_a_burst_of_keys_is_not_prose(keys):
    assert sifted(keys) == list(keys)


def test_which_letters_are_not_latin():
    assert all(map(is_non_latin_letter, "цЦςشㅈไั我"))
    assert not any(map(is_non_latin_letter, [*"wｗéßİ？。4 ", "enter"]))
