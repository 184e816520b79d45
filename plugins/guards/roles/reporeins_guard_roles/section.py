"""The `roles` key of `config.yaml`."""

from attrs import frozen


@frozen
class Roles:
    """What juniors must hand to a senior."""

    senior_paths: tuple[str, ...] = ()
    """Globs, in addition to paths that are named after auth, payments or migrations."""
