"""Every table. After changing one, add a migration (docs/architecture.md says how)."""

from classroom.store.models.accounts import AccountLink, OutsideAccount, Setting, Teacher, TeacherSignIn
from classroom.store.models.checks import CheckTaker, GivenCheck
from classroom.store.models.classes import (
    CoTeacher,
    FormerStudent,
    LeaversClass,
    SchoolClass,
    Seat,
    Student,
    Tablet,
)
from classroom.store.models.lessons import Lesson, Member, SavedVariant
from classroom.store.models.levels import LearnerRow, LevelBounds, LevelChoice
from classroom.store.models.meetings import CheckGoal, Note
from classroom.store.models.play import ActionRow, Correction, GameRow, MatchRow, PlaceRow, TryRow
from classroom.store.models.repeats import NextClass, SentForm
from classroom.store.models.summaries import FormerFactsRow, OutlineRow, WeekCountsRow
from classroom.store.models.world import ClassGoalRow, WorldRow

__all__ = [
    "AccountLink",
    "ActionRow",
    "CheckGoal",
    "CheckTaker",
    "ClassGoalRow",
    "CoTeacher",
    "Correction",
    "FormerFactsRow",
    "FormerStudent",
    "GameRow",
    "GivenCheck",
    "LearnerRow",
    "LeaversClass",
    "Lesson",
    "LevelBounds",
    "LevelChoice",
    "MatchRow",
    "Member",
    "NextClass",
    "Note",
    "OutlineRow",
    "OutsideAccount",
    "PlaceRow",
    "SavedVariant",
    "SchoolClass",
    "Seat",
    "SentForm",
    "Setting",
    "Student",
    "Tablet",
    "Teacher",
    "TeacherSignIn",
    "TryRow",
    "WeekCountsRow",
    "WorldRow",
]
