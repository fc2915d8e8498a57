"""Shut the Box Classroom. `classroom.app.create_app` builds the web app."""

from classroom import old_names

old_names.keep_import_paths()
