"""When a lesson was last played, who has met its goal, and a pause for a whole class"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("classes", sa.Column("paused_until", sa.DateTime(), nullable=True))
    op.add_column("lessons", sa.Column("active_at", sa.DateTime(), nullable=True))
    op.create_index(
        op.f("ix_lessons_class_id_ended_at_closes_at"), "lessons", ["class_id", "ended_at", "closes_at"]
    )
    op.execute(
        "UPDATE lessons SET active_at = "
        "coalesce((SELECT max(active_at) FROM matches WHERE lesson_id = lessons.id), started_at)"
    )
    op.add_column(
        "members", sa.Column("has_met_goal", sa.Boolean(), server_default=sa.false(), nullable=False)
    )
    op.execute(
        "UPDATE members SET has_met_goal = true "
        "WHERE lesson_id IN (SELECT id FROM lessons WHERE goal IS NOT NULL) "
        "AND (SELECT goal FROM lessons WHERE id = members.lesson_id) <= "
        "(SELECT count(*) FROM games JOIN tries ON tries.game_id = games.id WHERE games.lesson_id = members.lesson_id "
        "AND games.student_id = members.student_id AND tries.number = 1)"
    )
