from tests.workflow.tracked import project  # noqa: F401
