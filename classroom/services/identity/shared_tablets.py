"""Several children on one tablet."""

from classroom.services.identity import tablets
from classroom.services.identity.tablets import SignedInTablet
from classroom.services.teaching import lessons, members
from classroom.store.engine import writing
from classroom.store.models import Student


def sit_down(tablet: SignedInTablet, student: Student) -> None:
    with writing():
        tablets.add_seat(tablet, student)
        for lesson in lessons.running(student.school_class):
            members.group_tablet_mates(lesson)


def get_up(tablet_id: int, student: Student) -> None:
    """The others go on without them, unless they are also signed in on another tablet."""
    with writing():
        tablets.remove_seat(tablet_id, student)
        if not any(student.id in seated for seated in tablets.seated_in(student.class_id).values()):
            members.leave(student)
