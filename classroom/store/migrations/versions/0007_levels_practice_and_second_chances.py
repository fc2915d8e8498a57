"""Levels, practice and second chances"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "learners",
        sa.Column("student_id", sa.Integer(), nullable=False),
        sa.Column("last_try", sa.BigInteger(), nullable=False),
        sa.Column("time_zone", sa.Text(), nullable=False),
        sa.Column("format", sa.Integer(), nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["student_id"], ["students.id"], name=op.f("fk_learners_student_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("student_id", name=op.f("pk_learners")),
    )
    op.create_table(
        "level_choices",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("student_id", sa.Integer(), nullable=False),
        sa.Column("after_try", sa.BigInteger(), nullable=False),
        sa.Column("level", sa.Text(), nullable=False),
        sa.Column("time", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["student_id"], ["students.id"], name=op.f("fk_level_choices_student_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_level_choices")),
    )
    op.create_index("ix_level_choices_student_id", "level_choices", ["student_id"])
    op.create_table(
        "level_bounds",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("student_id", sa.Integer(), nullable=False),
        sa.Column("after_try", sa.BigInteger(), nullable=False),
        sa.Column("start", sa.Text(), nullable=False),
        sa.Column("lowest", sa.Text(), nullable=True),
        sa.Column("highest", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["student_id"], ["students.id"], name=op.f("fk_level_bounds_student_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_level_bounds")),
    )
    op.create_index("ix_level_bounds_student_id", "level_bounds", ["student_id"])
    for name in ("lowest_grade", "highest_grade"):
        op.add_column("classes", sa.Column(name, sa.Integer(), nullable=True))
    for table in ("classes", "students"):
        for name in ("lowest_level", "highest_level"):
            op.add_column(table, sa.Column(name, sa.Text(), nullable=True))
    op.add_column("games", sa.Column("hand", sa.Text(), nullable=True))
    op.add_column(
        "lessons", sa.Column("is_practice", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.add_column("tries", sa.Column("source", sa.Text(), server_default="roll", nullable=False))
    op.add_column("tries", sa.Column("level", sa.Text(), nullable=True))
    first = sa.text("number = 1 AND skill = 'calculate'")
    op.create_index(
        "ix_tries_in_order",
        "tries",
        ["student_id", "number", "skill", "id"],
        sqlite_where=first,
        postgresql_where=first,
    )
