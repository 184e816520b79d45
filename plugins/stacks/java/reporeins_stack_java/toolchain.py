"""Commands under Maven and Gradle, through the project's wrapper where it has one."""

import re
from collections.abc import Iterator

from reporeins.api.stacks import Package, Step, Task
from reporeins.api.survey import Survey, ancestors
from reporeins.api.survey.needs import Needs

_GRADLE = ("settings.gradle.kts", "settings.gradle", "build.gradle.kts", "build.gradle")
_VERSION = (
    r"(?:<java\.version>|<maven\.compiler\.(?:release|source)>|JavaLanguageVersion\.of\(|"
    r"jvmToolchain\(|JavaVersion\.VERSION_)(?:1[._])?(\d+)"
)


def packages(found: Survey) -> Iterator[Package]:
    builds = found.folders("pom.xml", *_GRADLE)
    for folder in builds:
        if builds.keys().isdisjoint(ancestors(folder)):
            gradle = found.file(folder, *_GRADLE)
            maven = found.file(folder, "pom.xml")
            use_gradle = gradle and (not maven or found.file(folder, "gradlew"))
            yield _gradle(found, folder, gradle) if use_gradle else _maven(found, folder, maven)


def _maven(found: Survey, folder: str, path: str) -> Package:
    program = "./mvnw" if found.file(folder, "mvnw") else "mvn"
    tasks = {
        "build": Task(f"{program} -B package -DskipTests", path),
        "test": Task(f"{program} -B verify", path),
    }
    text = found.text(path)
    if "<artifactId>spotless-maven-plugin" in text:
        tasks["lint"] = Task(f"{program} -B spotless:check", path)
    before, _, rest = text.partition("<parent>")
    name = re.search(r"<artifactId>([\w.-]+)<", before + rest.partition("</parent>")[2])
    return Package(folder, tasks, name[1] if name else "", path)


def _gradle(found: Survey, folder: str, path: str) -> Package:
    program = "./gradlew" if found.file(folder, "gradlew") else "gradle"
    goals = {"build": "assemble", "test": "test", "lint": "check -x test"}
    tasks = {role: Task(f"{program} {goal}", path) for role, goal in goals.items()}
    name = re.search(r"""rootProject\.name\s*=\s*["']([\w. -]+)["']""", found.text(path))
    return Package(folder, tasks, name[1] if name else "", path)


def setup(needs: Needs) -> Iterator[Step]:
    pinned = needs.search(r"(?:\b1\.)?(\d+)", ".java-version")
    version = pinned or needs.search(_VERSION, "pom.xml", *_GRADLE) or "21"
    settings = {"distribution": "temurin", "java-version": version}
    yield {"uses": "actions/setup-java@v5", "with": settings}
