"""Presets' keys, the numbers of a target, and a version for each class"""

from pathlib import Path

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("classes", sa.Column("version", sa.Integer(), server_default="0", nullable=False))
    for table in ("lessons", "members", "matches"):
        op.add_column(table, sa.Column("preset", sa.Text(), nullable=True))
        _find_presets(table)
    op.add_column("tries", sa.Column("target", sa.BigInteger(), nullable=True))
    op.add_column("tries", sa.Column("open_tiles", sa.Text(), nullable=True))
    # Such a question was stored only as text: "9 from 1 2 4".
    at = f"{'instr' if op.get_bind().dialect.name == 'sqlite' else 'strpos'}(question, ' from ')"
    op.execute(
        f"UPDATE tries SET target = CAST(substr(question, 1, {at} - 1) AS BIGINT), "
        f"open_tiles = substr(question, {at} + 6) WHERE skill IN ('make', 'spot')"
    )


def _find_presets(table: str) -> None:
    """A row is a preset's if it has both its rules and one of its names, as they stood in the last release."""
    lines = Path(__file__).with_name("0003_presets.tsv").read_text(encoding="utf-8").splitlines()
    presets = (line.split("\t") for line in lines)
    keys = {(rules, name): key for key, rules, *names in presets for name in names}
    connection = op.get_bind()
    fill = sa.text(f"UPDATE {table} SET preset = :key WHERE rules = :rules AND variant_name = :name")
    for rules, name in connection.execute(sa.text(f"SELECT DISTINCT rules, variant_name FROM {table}")).all():
        if (rules, name) in keys:
            connection.execute(fill, {"key": keys[rules, name], "rules": rules, "name": name})
