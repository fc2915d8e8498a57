"""Children who have left a class for another, and bringing one back."""

from collections import defaultdict
from datetime import timedelta

from sqlalchemy import delete, select

from classroom.services.errors import NotFound, found
from classroom.services.evidence import measures
from classroom.services.evidence.scope import Scope
from classroom.services.school import classes, leavers, students
from classroom.services.teaching import support_plans
from classroom.store.db import db, now
from classroom.store.engine import writing
from classroom.store.models import FormerStudent, GameRow, Lesson, Member, SchoolClass, Student, Teacher

UNDO_WITHIN = timedelta(days=30)
_NEWS_FOR = timedelta(days=7)


def may_undo(teacher: Teacher, former: FormerStudent) -> bool:
    """For a teacher of the class that was left: if the child is in one of hers, or this is their recent last move."""
    if former.school_class.archived_at:
        return False
    now_in = former.student.school_class
    if teacher in (now_in.teacher, *now_in.co_teachers):
        return True
    if former.moved_at is None or now() - former.moved_at > UNDO_WITHIN:
        return False
    later = (
        select(FormerStudent)
        .filter_by(student_id=former.student_id)
        .where(FormerStudent.moved_at > former.moved_at)
    )
    return db.session.scalar(later.limit(1)) is None


def undo(teacher: Teacher, class_id: int, student_id: int) -> Student:
    """Brings the child back. Raises `NotFound` unless she may, and `Problem` if the class is full."""
    with writing():
        school_class = classes.of(teacher, class_id)
        student = found(db.session.get(Student, student_id))
        if student.class_id == class_id:
            return student
        if not may_undo(teacher, found(db.session.get(FormerStudent, (class_id, student_id)))):
            raise NotFound
        visited = student.school_class
        students.move(student, school_class, teacher)
        _forget_unless_played(visited, student)
        db.session.expire(visited)
        if visited is leavers.class_for_leavers_of(school_class) and not visited.roll:
            db.session.execute(delete(SchoolClass).filter_by(id=visited.id))
    return student


def news_for(teacher: Teacher) -> list[FormerStudent]:
    """The children whom a colleague has lately moved out of a class of hers that goes on."""
    query = (
        select(FormerStudent)
        .join(SchoolClass)
        .where(SchoolClass.is_taught_by(teacher), SchoolClass.archived_at.is_(None))
        .where(FormerStudent.moved_by_id != teacher.id, FormerStudent.moved_at > now() - _NEWS_FOR)
    )
    return list(db.session.scalars(query.order_by(FormerStudent.moved_at)))


def earlier_classes_of(school_class: SchoolClass) -> dict[SchoolClass, list[int]]:
    """The other classes that its students and leavers have been in, each with those children's ids."""
    children = [each.id for each in (*school_class.students, *leavers.of(school_class))]
    query = select(FormerStudent).where(
        FormerStudent.student_id.in_(children), FormerStudent.class_id != school_class.id
    )
    earlier = defaultdict(list)
    for each in db.session.scalars(query.order_by(FormerStudent.class_id)):
        earlier[each.school_class].append(each.student_id)
    return earlier


def _forget_unless_played(visited: SchoolClass, student: Student) -> None:
    """A class in which they did nothing, and nothing was written about them, keeps no trace of them."""
    its_lessons = select(Lesson.id).filter_by(class_id=visited.id)
    has_game = select(GameRow.id).filter_by(student_id=student.id).where(GameRow.lesson_id.in_(its_lessons))
    if (
        db.session.scalar(has_game.limit(1))
        or measures.results(Scope.of_class(visited)).by_student[student.id].questions
        or support_plans.any_written_in(visited, student)
    ):
        return
    db.session.execute(
        delete(Member).filter_by(student_id=student.id).where(Member.lesson_id.in_(its_lessons))
    )
    db.session.execute(delete(FormerStudent).filter_by(class_id=visited.id, student_id=student.id))
