"""Setting up a lesson, or homework."""

from classroom.web.blueprints.lessons import homework
from classroom.web.blueprints.lessons.views import blueprint

__all__ = ["blueprint", "homework"]
