"""Tells the check settings in a file such as `pyproject.toml` from the rest of it."""

from __future__ import annotations

from reporeins_runtime.quickre import regex
from reporeins_runtime.rulebook import word_set

SIZE_LIMIT = 1 << 20
TOOLS = word_set(
    """ruff mypy pyright basedpyright ty pyrefly pytype pylint flake8 pycodestyle pydocstyle black
    isort bandit pytest coverage tox nox importlinter vulture interrogate deptry codespell sqlfluff
    lints"""
)
"""Sections of TOML and INI files, with or without `tool.` or `workspace.` before them."""
KEYS = word_set(
    """jest vitest mocha ava nyc c8 eslintConfig eslintIgnore prettier stylelint xo standard
    commitlint lint-staged husky simple-git-hooks pre-commit"""
)
"""Top-level keys of `package.json`."""
CHECK_SCRIPT = (
    r"(?:pre|post)?(?:tests?|lint|eslint|type-?check|types|tsc|check|ci|verify|validate|coverage|"
    r"e2e|commit|push|phpstan|analy[sz]e)(?:[:_-](?!watch|fix|ui|debug).*)?|format[:-]check"
)
EDITOR_KEYS = ("chat.tools", "chat.useHooks", "chat.hook", "chat.useClaudeHooks", "chat.agent")
"""Keys of VS Code's settings that turn hooks off or approve tools unasked."""
VITEST_KEYS = ("threshold", "passWithNoTests", "lines:", "branches:", "functions:", "statements:")
HEADER = r"\[+\s*(\w[^\]=,]*)\]+"
WORD = r"\w[\w-]*"


def read(path: str) -> str:
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            return file.read(SIZE_LIMIT)
    except (OSError, ValueError):
        return ""


class Settings:
    """One version of such a file, without its comments and layout."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.checks: dict[str, str] = {}
        """Each protected section or key, with its value."""
        self.rest: list[str] = []
        self.readable = True
        text = text.lstrip("\ufeff")
        if name == "settings.json":
            self._lines(text, EDITOR_KEYS)
        elif name.startswith("vite.config"):
            self._lines(text, VITEST_KEYS)
        elif name.endswith(".json"):
            self._json(text)
        else:
            self._sections(text)

    def _lines(self, text: str, keys: tuple[str, ...]) -> None:
        for line in text.splitlines():
            if any(key in line for key in keys):
                self.checks[line.strip(" \t,")] = ""
            else:
                self.rest.append(line)

    def _json(self, text: str) -> None:
        import json

        try:
            values = dict(json.loads(text or "{}"))
            scripts = dict(values.pop("scripts", {}))
        except (ValueError, TypeError, RecursionError):
            self.readable = False
            self._lines(text, (*(f'"{key}"' for key in KEYS), '"test', '"lint', '"typecheck'))
            return
        values.update((f"scripts.{name}", line) for name, line in scripts.items())
        for key, value in values.items():
            shown = json.dumps(value, sort_keys=True, ensure_ascii=False)
            script = key.startswith("scripts.") and regex(CHECK_SCRIPT).fullmatch(key[8:])
            if key in KEYS or (script and "no test specified" not in shown):
                self.checks[key] = shown
            else:
                self.rest.append(f"scripts {key} {shown}")

    def _sections(self, text: str) -> None:
        section = ""
        found: dict[str, list[str]] = {}
        for whole in text.splitlines():
            line = regex(r"(?:^|\s)[#;]").split(whole, maxsplit=1)[0].strip()
            header = regex(HEADER).fullmatch(line)
            if header:
                section = header[1].replace('"', "").replace(" ", "")
            elif line and _is_check(f"{section}.{line}".lstrip(".")):
                found.setdefault(section, []).extend(regex(r"""[^\s,"'=\[\]]+""").findall(line))
            else:
                self.rest.append(line)
        self.checks = {section: " ".join(words) for section, words in found.items()}

    def holds(self, key: str) -> bool:
        """Whether setting this dotted key of a JSON file changes a check."""
        inside = any(f"{name}.".startswith(f"{key}.") for name in self.checks)
        return inside or key.partition(".")[0] in KEYS

    def differs(self, after: Settings) -> bool:
        """A new script only adds a check. Any other new setting may turn one off."""
        added = (key for key in after.checks if key not in self.checks)
        changed = any(after.checks.get(key) != value for key, value in self.checks.items())
        return changed or any(not key.startswith("scripts.") for key in added)

    def is_named_in(self, text: str) -> bool:
        """For an edit whose result is unknown: its text has a word that only the checks have."""
        keys = (key.removeprefix("scripts.") for key in self.checks if self.name.endswith(".json"))
        ours = set(regex(WORD).findall(" ".join((*keys, *self.checks.values()))))
        ours -= {*regex(WORD).findall(" ".join(self.rest)), "true", "false", "src", "py", "json"}
        if any(len(word) > 1 and word in ours for word in regex(WORD).findall(text)):
            return True
        if self.name.endswith(".json"):
            return any(key in text for key in (*EDITOR_KEYS, "(.scripts)", "coverageThreshold"))
        named = regex(r"""(?m)(?:\btool\W{1,4}|^\[(?!tool)|\w\[["'])(\w+)""").findall(text)
        return not TOOLS.isdisjoint(named)


def _is_check(key: str) -> bool:
    parts = regex(r"[.:\s=-]").split(key.lower(), maxsplit=2)
    return parts[parts[0] in ("tool", "workspace") and len(parts) > 1] in TOOLS
