import pytest
from hypothesis import given
from hypothesis import strategies as st

from mota.ui.keys import Click, Decoder


def decoded(data):
    decoder = Decoder("utf-8")
    return [key for byte in data for key in decoder.feed(byte)] + decoder.give_up()


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (b"\x1b", ["esc"]),
        (b"\x1b\x1b\x1b", ["esc"] * 3),
        (b"\x1b[Aw\x1bOD", ["up", "w", "left"]),
        ("ｗ魔".encode() + b"\xffa", ["ｗ", "魔", "a"]),
        (b"\x1b[1;5Dd\x1bO2Rd\x1b[2$d\x1b[[Ad\x1brd", ["d"] * 5),
        (b"\x1bP>|was\x1b\\d", ["d"]),
        (b"\x1b[1;\x1b[B", ["down"]),
        (b"\x1b[1;", []),
        (b"\x1b[<0;120;3M\x1b[<0;120;3m", [Click(2, 119)]),
        (b"\x1b[M \x98#\x1b[M#wad", [Click(2, 119), "d"]),
        (b"\x1b\x1b[A", ["up"]),
    ],
)
def test_bytes_become_keys(data, keys):
    assert decoded(data) == keys


def test_a_lone_esc_is_given_up_on_within_50_ms():
    decoder = Decoder("utf-8")
    decoder.feed(0x1B)
    assert decoder.patience <= 0.03


@given(st.binary(max_size=30))
def test_no_bytes_leave_it_deaf(noise):
    decoder = Decoder("utf-8")
    for byte in noise:
        decoder.feed(byte)
    decoder.give_up()
    assert decoder.feed(ord("w")) == ["w"]
