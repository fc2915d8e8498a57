"""What an import will do. The preview shows this, and `applying` does nothing else."""

import hashlib
from dataclasses import dataclass
from statistics import median_low

from classroom.services.school.names import Name
from classroom.services.school_import.child_matching import ChildMatch
from classroom.services.school_import.choices import Tick
from classroom.services.school_import.class_matching import ClassMatch
from classroom.services.school_import.listing import ListedChild, ListedClass, Listing
from classroom.services.school_import.staffing import Person
from classroom.store.models import SchoolClass, Student, Teacher


@dataclass(frozen=True)
class ChildPlan:
    listed: ListedChild
    match: ChildMatch | None
    is_moved: bool
    rename: Tick | None
    comes_back: Tick | None = None
    """For a child whom a teacher has marked as having left the school."""

    @property
    def student(self) -> Student | None:
        """None for a new child."""
        return self.match.student if self.match and self.match.holds else None


@dataclass(frozen=True)
class ClassPlan:
    listed: ListedClass
    include: Tick
    match: ClassMatch | None
    people: list[Person]
    """Everyone whom the file names as its teacher."""
    without_email: list[str]
    owner: Person
    handover: Tick | None
    """Whether it leaves its present owner for the file's first teacher."""
    shared_with: list[Person]
    """Co-teachers who are not yet so."""
    rename: Tick | None
    children: list[ChildPlan]

    @property
    def school_class(self) -> SchoolClass | None:
        """None for a new class."""
        return self.match.school_class if self.match and self.match.holds else None

    @property
    def name(self) -> str:
        return self.school_class.name if self.school_class and not self.rename else self.listed.name

    @property
    def unlisted_co_teachers(self) -> list[Teacher]:
        """They keep it, though the file names only others."""
        having = self.school_class.co_teachers if self.school_class and self.people else []
        return [each for each in having if Person.of(each) not in self.people]

    @property
    def added(self) -> list[ChildPlan]:
        return [each for each in self.children if each.student is None]

    @property
    def moved(self) -> list[ChildPlan]:
        return [each for each in self.children if each.is_moved]


@dataclass(frozen=True)
class Counts:
    classes: int = 0
    invited: int = 0
    added: int = 0
    moved: int = 0
    renamed: int = 0
    changed_classes: int = 0
    archived: int = 0


@dataclass(frozen=True)
class Plan:
    listing: Listing
    offered: list[ClassPlan]
    """Also those that she has left out."""
    new_year: Tick | None
    """None unless an earlier file's classes are open."""
    to_archive: list[SchoolClass]
    unlisted: list[Student]
    unlisted_classes: list[SchoolClass]
    namesakes: list[Name]
    strangers: list[tuple[str, Teacher]]
    """As `Staff.strangers` gives them."""

    @property
    def classes(self) -> list[ClassPlan]:
        return [each for each in self.offered if each.include]

    @property
    def children(self) -> list[tuple[ClassPlan, ChildPlan]]:
        return [(room, child) for room in self.classes for child in room.children]

    @property
    def people(self) -> list[Person]:
        return list(dict.fromkeys(person for each in self.classes for person in each.people))

    @property
    def without_email(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.classes for name in each.without_email))

    @property
    def guesses(self) -> list[tuple[ClassPlan, ChildPlan]]:
        return [
            (room, child) for room, child in self.children if child.match and child.match.guess is not None
        ]

    @property
    def long_names(self) -> list[tuple[ClassPlan, ChildPlan]]:
        """New children with more words in their name than most in the file, where an unknown note would be."""
        usual = median_low(len(str(each.name).split()) for each in self.listing.children)
        return [
            (room, child)
            for room, child in self.children
            if child.student is None and len(str(child.listed.name).split()) > usual
        ]

    @property
    def invited(self) -> list[Person]:
        given = (person for each in self.classes for person in (each.owner, *each.shared_with))
        return list(dict.fromkeys(each for each in given if each.account is None))

    @property
    def counts(self) -> Counts:
        going_on = [each for each in self.classes if each.school_class]
        return Counts(
            classes=len(self.classes) - len(going_on),
            invited=len(self.invited),
            added=sum(len(each.added) for each in self.classes),
            moved=sum(len(each.moved) for each in self.classes),
            renamed=sum(bool(child.rename) for _room, child in self.children),
            changed_classes=sum(bool(each.rename or each.handover or each.shared_with) for each in going_on),
            archived=len(self.to_archive),
        )

    @property
    def looks_like_a_new_year(self) -> bool:
        known = [child.is_moved for _room, child in self.children if child.student]
        return self.new_year is not None and not self.new_year and 2 * sum(known) > len(known)

    @property
    def ticks(self) -> dict[str, bool]:
        """Every one that the preview shows."""
        ticks: list[object] = [self.new_year, *(each.include for each in self.offered)]
        for room in self.classes:
            ticks += [room.match and room.match.guess, room.handover, room.rename]
            for child in room.children:
                ticks += [child.match and child.match.guess, child.rename, child.comes_back]
        return {each.id: each.is_on for each in ticks if isinstance(each, Tick)}

    @property
    def fingerprint(self) -> str:
        """Equal for two plans of one listing only if they do the same."""
        steps: list[object] = [self.ticks, [each.id for each in self.to_archive]]
        for room in self.classes:
            people = [(each.email, each.account is None) for each in (room.owner, *room.shared_with)]
            steps.append((room.school_class and room.school_class.id, room.name, people))
            for child in room.children:
                student = child.student
                steps.append(student and (student.id, student.class_id, child.rename and student.name))
        return hashlib.sha256(repr(steps).encode()).hexdigest()
