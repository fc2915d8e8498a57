"""Which archived class holds the children who left another"""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "leavers_classes",
        sa.Column("class_id", sa.Integer(), nullable=False),
        sa.Column("waiting_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["class_id"], ["classes.id"], name=op.f("fk_leavers_classes_class_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["waiting_id"], ["classes.id"], name=op.f("fk_leavers_classes_waiting_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("class_id", name=op.f("pk_leavers_classes")),
    )
    op.create_index(op.f("ix_leavers_classes_waiting_id"), "leavers_classes", ["waiting_id"])
