"""The `evals` section of `config.yaml`, and where evals keep their files."""

from pathlib import Path

from attrs import Factory, frozen

from reporeins.api import Refusal

FOLDER = ".reporeins/evals"
RESULTS = ".reporeins/local/evals"
DATA = Path(__file__).with_name("data")
HARNESS, BASELINE = "harness", "baseline"


@frozen
class Variant:
    """The project with some items left out, or with optional ones taken."""

    drop: tuple[str, ...] = ()
    include: tuple[str, ...] = ()


@frozen
class EvalSettings:
    """The defaults of `eval`."""

    harness: str = ""
    producer_model: str = ""
    judge_model: str = ""
    """Without one, the oracle alone scores."""
    judge_harness: str = ""
    """The client that runs the judge, if not the producer's."""
    timeout: float = 600
    """Seconds for a session, and for each command of a scenario."""
    max_turns: int = 60
    max_cost: float = 2
    """US dollars for a session, where the client reports its cost."""
    env: tuple[str, ...] = ()
    """Variables to pass on to the client and the oracle's commands."""
    test: str = ""
    """The test command for `--scaffold`; `{tests}` stands for a commit's test files."""
    setup: str | None = None
    """What prepares a copy for `--scaffold`, if not `commands.install`."""
    variants: dict[str, Variant] = Factory(dict)

    def __attrs_post_init__(self) -> None:
        for name in ("timeout", "max_turns", "max_cost"):
            if not getattr(self, name) > 0:
                raise Refusal(f"{name}: expected a number above 0")
