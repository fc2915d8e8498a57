"""The variants that a teacher can choose from: her own, and the ready-made ones."""

from dataclasses import dataclass

from sqlalchemy import select

from classroom.game.codec import dump_variant
from classroom.game.presets import PRESETS, Preset
from classroom.game.variant import Variant
from classroom.phrases.presets import PRESET_NAMES
from classroom.phrases.variants import suggested_name
from classroom.services.errors import found
from classroom.store.db import db
from classroom.store.engine import writing
from classroom.store.models import SavedVariant, Teacher


@dataclass(frozen=True)
class NamedVariant:
    key: str
    """A preset's key, or the id of one that a teacher saved."""
    name: str
    variant: Variant
    preset: Preset | None = None


def preset(key: str) -> NamedVariant:
    return NamedVariant(key, str(PRESET_NAMES[key]), PRESETS[key].variant, PRESETS[key])


def presets() -> list[NamedVariant]:
    return [preset(key) for key in PRESETS]


def named(variant: Variant) -> NamedVariant:
    """Under a preset's name if it is one."""
    key = next((key for key, each in PRESETS.items() if each.variant == variant), None)
    return preset(key) if key else NamedVariant("", suggested_name(variant), variant)


def saved_by(teacher: Teacher, *, archived: bool = False) -> list[NamedVariant]:
    """Newest first."""
    query = select(SavedVariant).filter_by(teacher_id=teacher.id, is_archived=archived)
    rows = db.session.scalars(query.order_by(SavedVariant.id.desc()))
    return [NamedVariant(str(row.id), row.name, row.variant) for row in rows]


def of(teacher: Teacher, variant_id: int) -> SavedVariant:
    """Raises `NotFound` unless it is hers."""
    return found(db.session.scalar(select(SavedVariant).filter_by(id=variant_id, teacher_id=teacher.id)))


def save(teacher: Teacher, name: str, variant: Variant, over: SavedVariant | None = None) -> SavedVariant:
    """An empty name gets one that describes the rules. Lessons that have begun keep their own copy."""
    with writing():
        row = over or SavedVariant(teacher_id=teacher.id)
        row.name, row.rules = name or suggested_name(variant), dump_variant(variant)
        db.session.add(row)
    return row


def set_archived(row: SavedVariant, is_archived: bool) -> None:
    with writing():
        row.is_archived = is_archived


def available_to(teacher: Teacher) -> dict[str, NamedVariant]:
    """By key: her own, then the presets."""
    return {each.key: each for each in saved_by(teacher) + presets()}
