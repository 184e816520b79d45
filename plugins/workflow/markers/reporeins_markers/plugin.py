"""Registers the prompt markers."""

from reporeins.api import Hook, Runtime, hookimpl


@hookimpl
def reporeins_runtime() -> Runtime:
    hook = Hook("prompt", "reporeins_markers.runtime.expand:expand")
    return Runtime("reporeins_markers", hooks=(hook,))
