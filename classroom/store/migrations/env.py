"""Alembic's entry point. `classroom.store.migrate` hands it a connection."""

from alembic import context

from classroom.store import models

_PLAIN_TYPES = {"UtcTime": "sa.DateTime()", "Tiles": "sa.Text()"}

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=models.Teacher.metadata,
    render_as_batch=True,
    transactional_ddl=True,
    # A migration must not import types that may change after it is released.
    render_item=lambda kind, item, _: _PLAIN_TYPES.get(type(item).__name__, False),
)
context.run_migrations()
