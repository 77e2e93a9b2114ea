"""How slow work tells how far it has got."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from mota.progress import OutOfTime, as_part, for_at_most, report_progress, standing_at, watched_by


def test_a_part_of_a_part_is_told_as_a_share_of_the_whole():
    told = []
    with watched_by(told.append):
        with as_part(1, 2, of=2), as_part(0, 0.5):
            report_progress(0.5)
        with standing_at(3, of=4):
            report_progress(0.1)
        report_progress(1)
    assert told == [0.625, 0.75, 1]


def test_a_watcher_hears_neither_another_thread_nor_later_work():
    told = []
    with watched_by(told.append), ThreadPoolExecutor() as threads:
        threads.submit(report_progress, 0.2).result()
        report_progress(0.4)
    report_progress(0.6)
    assert told == [0.4]


def test_work_that_was_cancelled_does_not_cancel_the_next():
    told = []
    with watched_by(told.append):
        with pytest.raises(OutOfTime), for_at_most(0), standing_at(0):
            report_progress(0)
        report_progress(0.5)
    assert told == [0.5]
