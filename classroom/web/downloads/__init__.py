"""Files that a teacher saves."""

from classroom.web.downloads.sending import download, download_made_by

__all__ = ["download", "download_made_by"]
