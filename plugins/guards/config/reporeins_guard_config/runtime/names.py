"""Which files hold settings, by name. Paths here are in lower case, with forward slashes."""

from __future__ import annotations

from reporeins_runtime.rulebook import word_set

PLACES = {
    "config.state": """
        .reporeins/local/state .reporeins/local/cache .reporeins/local/lock.json
    """,
    "config.guards": """
        .reporeins/config.yaml .reporeins/lock.json .reporeins/run.py .reporeins/runtime
        .reporeins/hooks .reporeins/mcp .mcp.json .claude.json .claude/settings.json
        .claude/settings.local.json .claude/hooks .cursor/hooks.json .cursor/hooks .cursor/mcp.json
        .cursor/cli.json .cursor/cli-config.json .github/hooks .github/mcp.json .github/copilot
        .copilot/config.json .copilot/settings.json .copilot/mcp-config.json .copilot/hooks
        .vscode/mcp.json opencode.json opencode.jsonc .opencode/plugin .opencode/plugins
        .config/opencode/plugin .config/opencode/plugins .codex/config.toml .codex/hooks.json
        .codex/hooks .codex/rules .hermes/config.yaml .hermes/hooks .junie/config.json .junie/mcp
        .gemini/settings.json
    """,
    "config.ci": """
        .github/workflows .github/actions .github/dependabot.yml
        .gitlab/ci .circleci .buildkite
        .woodpecker .gitea/workflows .forgejo/workflows .azure-pipelines .semaphore .teamcity
        .git/hooks .git/config .husky .githooks .lefthook
    """,
}
"""Files, and folders with all that they hold, in any folder of the project or in the home."""

FILES = {
    "config.ci": word_set(
        """.gitlab-ci.yml .travis.yml jenkinsfile azure-pipelines.yml azure-pipelines.yaml
        bitbucket-pipelines.yml .drone.yml .woodpecker.yml .cirrus.yml appveyor.yml .appveyor.yml
        cloudbuild.yaml buildspec.yml .pre-commit-config.yaml .pre-commit-config.yml prek.toml
        .overcommit.yml codeowners"""
    ),
    "config.checks": word_set(
        """.flake8 pylintrc .pycodestyle .pydocstyle .isort.cfg .bandit ruff.toml .ruff.toml
        mypy.ini .mypy.ini ty.toml pyrefly.toml pyrightconfig.json .pyre_configuration pytest.ini
        .pytest.ini pytest.toml .pytest.toml tox.ini tox.toml noxfile.py .importlinter .eslintignore
        .prettierignore .stylelintignore .markdownlintignore .flowconfig tslint.json biome.json
        biome.jsonc clippy.toml .clippy.toml rustfmt.toml .rustfmt.toml deny.toml tarpaulin.toml
        staticcheck.conf revive.toml .rspec .simplecov .standard.yml .credo.exs .clang-tidy
        .clang-format checkstyle.xml checkstyle-suppressions.xml pmd.xml spotbugs-exclude.xml
        detekt.yml detekt-baseline.xml .scalafmt.conf .scalafix.conf analysis_options.yaml
        stylecop.json .globalconfig psalm.xml psalm-baseline.xml phpstan-baseline.neon pint.json
        .tflint.hcl .sqlfluff .sqlfluffignore .ansible-lint .semgrepignore .gitleaksignore
        .secrets.baseline .trivyignore .snyk sonar-project.properties codecov.yml codecov.yaml"""
    ),
}
STEMS = {
    "config.ci": word_set(
        "lefthook .lefthook lefthook-local .huskyrc .lintstagedrc lint-staged.config"
    ),
    "config.checks": word_set(
        """.eslintrc eslint.config .oxlintrc .prettierrc prettier.config .stylelintrc
        stylelint.config .markdownlint .markdownlintrc .markdownlint-cli2 .commitlintrc
        commitlint.config .jshintrc jest.config vitest.config vitest.workspace playwright.config
        cypress.config karma.conf .mocharc .nycrc .c8rc .coveragerc .codecov .pylintrc .golangci
        .rubocop .rubocop_todo .swiftlint .yamllint .hadolint .shellcheckrc .checkov .semgrep
        .gitleaks .codeclimate phpunit.xml phpstan.neon phpcs.xml .phpcs.xml .php-cs-fixer
        .php-cs-fixer.dist"""
    ),
}
"""Names that may be followed by one of `FORMATS`."""
FORMATS = word_set("js cjs mjs ts cts mts json jsonc json5 yml yaml toml php dist")

SHARED = word_set("pyproject.toml setup.cfg cargo.toml package.json composer.json")
"""Files that hold such settings among other things: `sections` tells them apart."""
FOREIGN = word_set(
    """node_modules .venv venv site-packages vendor .tox .nox .terraform dist build target fixtures
    __fixtures__ testdata templates"""
)
"""Folders whose files configure no check of this project."""


PLACE_RULES = {place: rule for rule, text in PLACES.items() for place in text.split()}


def rule_for_place(path: str) -> str | None:
    inside = f"/{path}/"
    if "/." not in inside and "/opencode.json" not in inside:
        return None
    return next((rule for place, rule in PLACE_RULES.items() if f"/{place}/" in inside), None)


def rule_for(path: str) -> str | None:
    """The rule that protects the whole of this file of the project."""
    name = path.rpartition("/")[2]
    stem, _, ending = name.rpartition(".")
    if name.partition(".")[0] in ("tsconfig", "jsconfig") and ending == "json":
        return "config.checks"
    for rule, stems in STEMS.items():
        if name in FILES[rule] or name in stems or (stem in stems and ending in FORMATS):
            return rule
    return None if ending in ("md", "sample") else rule_for_place(path)


def is_foreign(path: str) -> bool:
    return not FOREIGN.isdisjoint(path.split("/")[:-1]) and not _below_a_place(path)


def _below_a_place(path: str) -> bool:
    """It lies in a protected folder at the root, whatever the folders below that are called."""
    return any(path.startswith(place + "/") for place in PLACE_RULES)


def is_shared(path: str) -> bool:
    name = path.rpartition("/")[2]
    return (
        name in SHARED
        or name.rpartition(".")[0] == "vite.config"
        or path.endswith(".vscode/settings.json")
    )


def may_be_protected(path: str) -> bool:
    """A quick test of an absolute path, before it is placed in relation to the project."""
    return is_shared(path) or bool(rule_for(path))
