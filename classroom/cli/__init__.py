"""The `classroom` command, a module per subcommand."""

from classroom import old_names

old_names.keep_attributes_of(__name__)
