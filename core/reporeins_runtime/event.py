"""What hooks see and answer, the same for every harness."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from .shell.model import Script
    from .workspace import Workspace

    Ruled = list[tuple[str, "Verdict"]]
    """Verdicts, each with what became of it: an action, `off`, `exempt`, `granted` or `failed`."""

KINDS = ("session_start", "prompt", "before_tool", "after_tool", "before_compact", "stop")


class FileChange:
    """One file that an edit tool or a patch changes. A move is a deletion and a write."""

    def __init__(
        self,
        path: str,
        content: str | None = None,
        replacements: Sequence[tuple[str, str]] = (),
        deleted: bool = False,
    ) -> None:
        self.path = path
        """Absolute."""
        self.content = content
        """The whole new text, where the tool gives it."""
        self.replacements = replacements
        """Otherwise pairs of old and new text."""
        self.deleted = deleted

    @property
    def added(self) -> str:
        """The text that the call brings."""
        if self.content is not None:
            return self.content
        return "\n".join(new for _, new in self.replacements)


class Event:
    """Something that happened in a session. A codec fills in what its payload has."""

    def __init__(
        self,
        kind: str,
        workspace: Workspace,
        *,
        harness: str = "",
        cwd: str = "",
        session: str = "",
        agent: str = "",
        subagent: str = "",
        tool: str = "",
        command: str | None = None,
        dialect: str = "posix",
        changes: Sequence[FileChange] = (),
        reads: Sequence[str] = (),
        delegate: str | None = None,
        prompt: str = "",
        compacted: bool = False,
        repeated: bool = False,
    ) -> None:
        self.kind = kind
        self.workspace = workspace
        self.harness = harness
        self.cwd = cwd or workspace.root
        self.session = session
        self.agent = agent
        """The name of the persona that acts; empty for the client's default one."""
        self.subagent = subagent
        """The id of the subagent's own context; empty on the main thread."""
        self.tool = tool
        """In the source's terms (read, search, edit, shell, web, delegate); empty for any other."""
        self.command = command
        self.dialect = dialect
        """`posix` or `powershell`."""
        self.changes = changes
        self.reads = reads
        """Absolute paths that a read tool opens."""
        self.delegate = delegate
        """The agent being started."""
        self.prompt = prompt
        self.compacted = compacted
        """For `session_start`: the session goes on after a compaction."""
        self.repeated = repeated
        """For `stop`: a hook has already sent the agent back to work in this turn."""
        self.verdicts: list[Verdict] = []
        """What earlier hooks said of this event, after policy and grants. Guards run first."""
        self.client_loads: Callable[[str], bool] = lambda path: False
        """A codec may set it: whether its client brings this root-relative AGENTS.md by itself."""
        self.overlooked: Sequence[str] = ()
        """A codec may set it: AGENTS.md files that apply, but that its client leaves out because
        of the folder that it was started in."""
        self._script: Script | None = None

    @property
    def on(self) -> str:
        """Which of a `Hook`'s `on` filters this call meets."""
        if self.command is not None:
            return "shell"
        if self.changes:
            return "change"
        if self.reads:
            return "read"
        return "other" if self.delegate is None else "delegate"

    @property
    def script(self) -> Script:
        """What `command` would do, worked out once for all hooks."""
        if self._script is None:
            from .shell import analyse

            self._script = analyse(self.command or "", self.cwd, self.dialect)
        return self._script


class Verdict:
    """A hook's answer. There is no "allow": that would skip the user's own prompt.

    `ask` and `deny` stop a tool call, `note` adds `reason` to the model's context, and `resume`
    sends an agent that wants to stop back to work.
    """

    def __init__(
        self,
        action: str,
        rule: str,
        reason: str,
        instead: str = "",
        *,
        path: str = "",
        command: str = "",
    ) -> None:
        self.action = action
        self.rule = rule
        """`guard.rule`, such as `git.push`: the name that policy and the log use."""
        self.reason = reason
        self.instead = instead
        self.path = path
        """The absolute path that it concerns, for policy's exemptions."""
        self.command = command
        """The one simple command that it concerns, for policy's exemptions."""

    @property
    def stops(self) -> bool:
        return self.action in ("ask", "deny")
