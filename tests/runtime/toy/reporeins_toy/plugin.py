from reporeins.api import Harness, Hook, Output, Runtime, hookimpl


@hookimpl
def reporeins_harness():
    return Harness("toy", "Toy", {})


@hookimpl
def reporeins_runtime():
    hooks = "reporeins_toy.runtime.hooks"
    return Runtime(
        "reporeins_toy",
        (
            Hook("before_tool", f"{hooks}:bystander", ("shell",)),
            Hook("before_tool", f"{hooks}:guard", ("shell",), guard=True, timeout=1),
        ),
        rules=dict.fromkeys(("toy.risky", "toy.forbidden", "toy.file"), "A toy"),
    )


@hookimpl
def reporeins_compile(build):
    nested = "unread" if build.config.domain == "unread" else "runtime"
    return Output(scoped_rules="runtime", nested_instructions=nested)
