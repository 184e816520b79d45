"""What shows Java and Kotlin in a repository."""

from reporeins.api.stacks import Stack

stack = Stack(
    "java",
    __file__,
    clues=(
        "pom.xml",
        "build.gradle",
        "build.gradle.kts",
        "settings.gradle",
        "settings.gradle.kts",
        "libs.versions.toml",
    ),
    areas={
        "back": (
            "maven:org.springframework.boot:*",
            "maven:io.quarkus:quarkus-rest*",
            "maven:io.micronaut:micronaut-http-server*",
            "maven:io.ktor:ktor-server-*",
            "maven:io.dropwizard:*",
            "maven:io.javalin:*",
        )
    },
    toolchain="reporeins_stack_java.toolchain",
)
reporeins_catalogs = stack.catalogs
reporeins_detect = stack.detect
reporeins_setup = stack.setup
