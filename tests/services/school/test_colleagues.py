"""Who may do what is decided below the views."""

import pytest

from classroom.services.errors import NotFound
from classroom.services.identity import accounts
from classroom.services.school import classes, colleagues
from tests.support.cast import PASSWORD


@pytest.fixture
def staff(app, cast):
    """The administrator's class is shared with two of her three colleagues."""
    with app.app_context():
        owner, first = accounts.everyone()
        second, stranger = (accounts.create(name, f"{name}@example.com", PASSWORD) for name in ("ash", "elm"))
        for each in (first, second):
            colleagues.share(classes.with_id(cast.room.id), each.email)
        yield {"owner": owner, "first": first, "second": second, "stranger": stranger}


@pytest.mark.parametrize("asker", ["owner", "first"])
def test_the_owner_unshares_a_class_and_a_co_teacher_leaves_it(staff, cast, asker):
    colleagues.unshare_as(staff[asker], cast.room.id, staff["first"].id)

    assert classes.with_id(cast.room.id).co_teachers == [staff["second"]]


@pytest.mark.parametrize(
    ("asker", "whom"), [("second", "first"), ("stranger", "first"), ("stranger", "stranger")]
)
def test_nobody_else_unshares_it(staff, cast, asker, whom):
    with pytest.raises(NotFound):
        colleagues.unshare_as(staff[asker], cast.room.id, staff[whom].id)

    assert len(classes.with_id(cast.room.id).co_teachers) == 2


def test_only_the_administrator_removes_an_account_and_never_her_own(staff):
    assert colleagues.removable_by(staff["owner"], staff["first"].id) is staff["first"]
    for asker, whom in (("owner", "owner"), ("first", "second"), ("first", "owner")):
        with pytest.raises(NotFound):
            colleagues.removable_by(staff[asker], staff[whom].id)
