"""Several children on one tablet."""

from classroom.services.identity import tablets
from classroom.services.play import changes, seats
from classroom.services.play.seats import SignedInTablet
from classroom.store.db import db
from classroom.store.engine import writing
from classroom.store.models import Lesson, Student


def add_child(tablet: SignedInTablet, student: Student) -> None:
    with writing(tablet.class_id):
        tablets.add_seat(tablet, student)
        for lesson in db.session.scalars(Lesson.open_in(tablet.class_id)).all():
            changes.group_tablet_mates(lesson)


def remove_child(tablet_id: int, student: Student) -> None:
    """The others go on without them, unless they are also signed in on another tablet."""
    with writing(student.class_id):
        tablets.remove_seat(tablet_id, student)
        if not any(student.id in seated for seated in seats.seated_in(student.class_id).values()):
            changes.take_out(student)
