import pytest

from classroom.services.school.names import Name, labels_for, split_name


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["Maya Madeup", "Ben Bogus"], ["Maya", "Ben"]),
        (["Maya Madeup", "maya Bogus"], ["Maya M.", "maya B."]),
        (["Maya Madeup", "Maya Mock", "Maya"], ["Maya Ma.", "Maya Mo.", "Maya"]),
        (["Leo Lee", "Leo Leeds"], ["Leo Lee", "Leo Leed."]),
        (["Leo Mock", "Leo Mock"], ["Leo 1", "Leo 2"]),
        (["Al O'Bogus", "Al O'Mock"], ["Al O'B.", "Al O'M."]),
    ],
)
def test_a_label_gives_away_only_what_tells_children_apart(names, labels):
    assert labels_for([split_name(name) for name in names]) == labels


def test_a_last_name_may_come_first_with_a_comma():
    assert split_name("de la Mock,  María José") == Name("María José", "de la Mock")


def test_a_suffix_is_not_taken_for_a_first_name():
    assert split_name("Lee Mock, Jr.") == Name("Lee", "Mock, Jr.")
