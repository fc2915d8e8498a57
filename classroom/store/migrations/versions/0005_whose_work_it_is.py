"""A class keeps its former students, and a correction covers one lesson"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_FILTERS = ["in_group", "minute", "tablet_id", "lesson_id"]
_COUNTED = {
    "games": ["student_id", "variant", "score", "is_fair", "rolls", "signs", *_FILTERS],
    "tries": [
        *("student_id", "number", "skill", "signs", "variant", "week", "right"),
        *_FILTERS,
        *("question", "is_missing", "stars"),
    ],
}
# Everyone who is credited with work in each lesson.
_TOOK_PART = (
    "SELECT student_id, lesson_id FROM games "
    "UNION SELECT counts_for, lesson_id FROM corrections WHERE counts_for IS NOT NULL"
)


def upgrade() -> None:
    for table, columns in _COUNTED.items():
        op.drop_index(f"ix_{table}_counted", table)
        op.create_index(f"ix_{table}_counted", table, columns)
    _give_corrections_their_lessons()
    op.create_table(
        "former_students",
        sa.Column("class_id", sa.Integer(), nullable=False),
        sa.Column("student_id", sa.Integer(), nullable=False),
        sa.Column("moved_at", sa.DateTime(), nullable=True),
        sa.Column("moved_by_id", sa.Integer(), nullable=True),
        _reference("former_students", "class_id", "classes", "CASCADE"),
        _reference("former_students", "student_id", "students", "CASCADE"),
        _reference("former_students", "moved_by_id", "teachers", "SET NULL"),
        sa.PrimaryKeyConstraint("class_id", "student_id", name=op.f("pk_former_students")),
    )
    op.create_index(op.f("ix_former_students_student_id"), "former_students", ["student_id"])
    # A move left no record, and deleted the child's memberships. Their games still say where they were.
    op.execute(
        "INSERT INTO former_students (class_id, student_id) SELECT DISTINCT lessons.class_id, students.id "
        f"FROM ({_TOOK_PART}) AS part JOIN lessons ON lessons.id = part.lesson_id "
        "JOIN students ON students.id = part.student_id WHERE students.class_id != lessons.class_id"
    )
    op.execute(
        'INSERT INTO members (student_id, lesson_id, variant_name, preset, rules, is_assigned, "group", joined_at, '
        "is_away) SELECT part.student_id, lessons.id, variant_name, preset, rules, false, 0, started_at, true "
        f"FROM ({_TOOK_PART}) AS part JOIN lessons ON lessons.id = part.lesson_id WHERE NOT EXISTS "
        "(SELECT 1 FROM members WHERE student_id = part.student_id AND lesson_id = part.lesson_id)"
    )


def _give_corrections_their_lessons() -> None:
    """Each covered a whole sign-in, and so becomes one for each lesson of it. One that covered nothing gets 0."""
    before = op.get_bind().execute(
        sa.text(
            "SELECT DISTINCT c.tablet_id, c.student_id, coalesce(work.lesson_id, 0) AS lesson_id, c.counts_for "
            "FROM corrections AS c LEFT JOIN ("
            "SELECT student_id, tablet_id, lesson_id FROM tries "
            "WHERE student_id IN (SELECT student_id FROM corrections)"
            " UNION "
            "SELECT student_id, tablet_id, lesson_id FROM games "
            "WHERE student_id IN (SELECT student_id FROM corrections)"
            ") AS work ON work.student_id = c.student_id AND work.tablet_id = c.tablet_id"
        )
    )
    rows = [dict(row) for row in before.mappings()]
    op.drop_table("corrections")
    table = op.create_table(
        "corrections",
        sa.Column("tablet_id", sa.Integer(), nullable=False),
        sa.Column("student_id", sa.Integer(), nullable=False),
        sa.Column("counts_for", sa.Integer(), nullable=True),
        sa.Column("lesson_id", sa.Integer(), nullable=False),
        _reference("corrections", "counts_for", "students", "SET NULL"),
        _reference("corrections", "student_id", "students", "CASCADE"),
        sa.PrimaryKeyConstraint("tablet_id", "student_id", "lesson_id", name=op.f("pk_corrections")),
    )
    for column in ("counts_for", "student_id", "lesson_id"):
        op.create_index(op.f(f"ix_corrections_{column}"), "corrections", [column])
    op.bulk_insert(table, rows)


def _reference(table: str, column: str, to: str, on_delete: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        [column], [f"{to}.id"], name=op.f(f"fk_{table}_{column}"), ondelete=on_delete
    )
