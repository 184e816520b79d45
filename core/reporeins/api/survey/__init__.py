"""A repository's own files and manifests, indexed once for every stack. Nothing is executed."""

from reporeins.api.survey.files import Survey, ancestors, folder_of, strings, survey, table

__all__ = ["Survey", "ancestors", "folder_of", "strings", "survey", "table"]
