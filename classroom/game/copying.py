"""`dataclasses.replace` without running `__init__`, which is a quarter of the work of a step.

Only for values that are nothing but their fields: none with `__post_init__` or a cached property.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    # So that mypy goes on checking each field's name and type.
    from dataclasses import replace as replace
else:

    def replace(value: object, /, **changes: object) -> object:
        copy = object.__new__(type(value))
        vars(copy).update(vars(value), **changes)
        return copy
