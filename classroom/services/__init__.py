"""What the product does, a module per job. The web pages and the command line both stand on these."""

from classroom import old_names

old_names.keep_attributes_of(__name__)
