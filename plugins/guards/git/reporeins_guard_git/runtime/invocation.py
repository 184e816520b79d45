"""One run of git: its command, options and configuration."""

from __future__ import annotations

from reporeins_runtime.rulebook import ask_git
from reporeins_runtime.shell import analyse
from reporeins_runtime.shell.model import UNKNOWN, Call
from reporeins_runtime.shell.options import Options
from reporeins_runtime.shell.paths import folder, resolve

GLOBAL_VALUED = "-C -c --git-dir --work-tree --namespace --config-env --attr-source --super-prefix"
VALUED = {
    "am": "-C -p --directory --exclude --include",
    "branch": "-u --set-upstream-to --contains --no-contains --points-at --sort --format",
    "checkout": "-b -B -U --orphan --conflict --pathspec-from-file",
    "clean": "-e --exclude",
    "commit": "-m -F -C -c -t --message --file --author --date --template --fixup --squash "
    "--reuse-message --reedit-message --cleanup --trailer",
    "config": "-f --file --type --default",
    "merge": "-m -F -s -X --message --file --strategy --strategy-option",
    "pull": "-s -X --strategy --strategy-option --depth",
    "push": "-o --push-option --repo --receive-pack --exec",
    "rebase": "-s -X -x --onto --strategy --strategy-option --exec",
    "restore": "-s --source --conflict --pathspec-from-file",
    "stash": "-m --message",
    "switch": "-c -C --create --force-create --orphan --conflict",
    "tag": "-m -F -u --message --file --local-user --sort --format --contains --points-at",
    "update-ref": "-m",
}
"""The options that take the next word as their value."""
OFF_SWITCHES = ("HUSKY", "LEFTHOOK")
SKIP_SWITCHES = (
    "SKIP",
    "PREK_SKIP",
    "HUSKY_SKIP_HOOKS",
    "LEFTHOOK_EXCLUDE",
    "OVERCOMMIT_DISABLE",
    "SKIP_SIMPLE_GIT_HOOKS",
    "PRE_COMMIT_ALLOW_NO_CONFIG",
)


class Git:
    """`aliases` holds what the command line has defined or looked up so far, and is added to."""

    def __init__(self, call: Call, aliases: dict[str, str]) -> None:
        self.call = call
        self._aliases = aliases
        dashed = call.argv[0].replace("_", "-").partition("-")[2].split()
        self._outer = Options([*dashed, *call.argv[1:]], GLOBAL_VALUED, stop=True)
        self.command, *self.args = self._outer.operands or [""]
        self._options = Options(self.args, VALUED.get(self.command, ""), attached=self._attached)
        self.operands = self._options.operands
        self.cwd = None if call.remote else call.cwd
        for place in self._outer.values("-C"):
            self.cwd = folder(place, self.cwd)
        if self.command == "config":
            for key, value in zip(self.operands, self.operands[1:]):
                aliases[key.lower()] = value

    @property
    def _attached(self) -> str:
        return "-u -S" if self.command == "commit" else ""

    @property
    def wants_help(self) -> bool:
        return self._outer.has("-h", "--help") or self._options.has("-h", "--help", "--version")

    def has(self, *names: str) -> bool:
        """Whether one of these options is given, in full or abbreviated, and not negated later."""
        given = False
        for flag, _ in self._options.flags:
            if _means(flag, names):
                given = True
            elif ("--" + flag[5:] if flag[:5] == "--no-" else "--no" + flag[1:]) in names:
                given = False
        return given

    def value(self, *names: str) -> str:
        return next((v for flag, v in reversed(self._options.flags) if _means(flag, names)), "")

    def paths(self) -> list[str]:
        return [resolve(word, self.cwd).replace(UNKNOWN, "") for word in self.operands]

    def ask(self, *args: str) -> str:
        """Put a question to the repository that this call acts on."""
        return (ask_git(self.cwd, *args) or "").strip() if self.cwd else ""

    def resolves(self, name: str) -> bool:
        return bool(self.ask("rev-parse", "--quiet", "--verify", "--end-of-options", name))

    def is_on(self, branch: str) -> bool:
        return self.ask("branch", "--show-current") == branch

    @property
    def settings(self) -> dict[str, str]:
        """What `-c`, `--config-env` and the environment set for this run."""
        env = self.call.env
        pairs = [
            f"{key}={env.get(name.replace('KEY', 'VALUE'), '')}"
            for name, key in env.items()
            if name.startswith("GIT_CONFIG_KEY_")
        ]
        pairs += [p.replace("'", "") for p in env.get("GIT_CONFIG_PARAMETERS", "").split("' '")]
        for pair in self._outer.values("--config-env"):
            key, _, name = pair.partition("=")
            pairs.append(f"{key}={env.get(name, UNKNOWN)}")
        split = (pair.partition("=") for pair in (*pairs, *self._outer.values("-c")))
        return {key.lower(): value for key, _, value in split}

    @property
    def hooks_off(self) -> bool:
        env = self.call.env
        return (
            "core.hookspath" in self.settings
            or any(env.get(name) in ("0", "false") for name in OFF_SWITCHES)
            or any(env.get(name, "") not in ("", "0", "false") for name in SKIP_SWITCHES)
        )

    def runs(self, built_in: bool) -> list[Call]:
        """What it starts in turn: an alias's command, or those of `rebase --exec`."""
        if self.command == "rebase":
            texts = self._options.values("-x", "--exec")
            return [call for text in texts for call in self._calls(text)]
        if built_in or not self.command:
            return []
        alias = self._alias()
        if alias.startswith("!"):
            return self._calls(alias[1:], self.args)
        before = self.call.argv[: -len(self.args) - 1]
        words = [*before, *alias.replace('"', "").replace("'", "").split(), *self.args]
        return [Call(words, self.call.cwd, self.call.env, remote=self.call.remote)] if alias else []

    def _alias(self) -> str:
        key = f"alias.{self.command.lower()}"
        if key not in self.settings and key not in self._aliases:
            self._aliases[key] = self.ask("config", "--get", key)
        return self.settings.get(key) or self._aliases.get(key, "")

    def _calls(self, text: str, args: list[str] | None = None) -> list[Call]:
        from shlex import join

        return analyse(f"{text} {join(args or [])}", self.cwd or UNKNOWN).calls


def _means(flag: str, names: tuple[str, ...]) -> bool:
    abbreviation = len(flag) > 2 and flag[1] == "-"
    return flag in names or (abbreviation and any(name.startswith(flag) for name in names))
