"""The corpus has model-labelled verdicts, mistakes and faulty lines. The floors here are what the checker reaches."""

import zlib
from collections import Counter

import pytest

from lifekit import diagnose
from lifekit_classroom.checking.declaring import EXERCISES
from lifekit_classroom.checking.verdicts import status_of
from tests.corpus import entries, play_life_that

ENTRIES = list(entries())
WRONG = [entry for entry in ENTRIES if "#!" in entry.source]


def sample(entries, one_in):
    """By title, so that a new entry does not change which others are in it."""
    return [entry for entry in entries if zlib.crc32(entry.title.encode()) % one_in == 0]


def test_a_sample_of_the_verdicts_is_right():
    statuses = {entry.title: status_of(EXERCISES[entry.exercise], entry.answer()) for entry in sample(ENTRIES, 10)}
    assert statuses == {entry.title: "passed" if entry.right else "failed" for entry in sample(ENTRIES, 10)}


def tally(wrong):
    counts = Counter()
    for entry in wrong:
        report = diagnose(entry.answer(), entry.exercise)
        assert report.status == "failed" and set(report.mistakes) <= entry.allowed, entry.title
        counts["named"] += len(entry.named & set(report.mistakes))
        if report.lines:
            counts["faulty line first" if report.lines[0].endswith("#!") else "sound line first"] += 1
    return counts


@pytest.mark.slow
def test_all_the_reports_point_as_well_as_before():
    counts = tally(WRONG)
    assert counts["faulty line first"] >= 344 and counts["sound line first"] <= 25 and counts["named"] >= 292


@pytest.mark.slow
def test_every_answer_without_a_faulty_line_gets_its_verdict():
    for entry in ENTRIES:
        if "#!" not in entry.source:
            report = diagnose(entry.answer(), entry.exercise)
            assert (report.status == "passed", set(report.mistakes)) == (entry.right, entry.named), entry.title


def test_students_text_stays_text():
    html = diagnose(play_life_that("raise ValueError('<img src=x>')"))._repr_html_()
    assert "<img" not in html and "&lt;img" in html
