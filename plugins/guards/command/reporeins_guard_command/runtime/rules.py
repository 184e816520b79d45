"""The command guard's rules."""

from __future__ import annotations

from reporeins_runtime.rulebook import Rulebook

RULES = Rulebook(
    {
        "command.wipe": (
            "deny",
            "destroys a home folder, a system folder, the whole project or its history",
            "Name the exact files that should go.",
        ),
        "command.delete-work": (
            "ask",
            "removes project files that are not build output",
            "Use `git rm` for committed files, which git can bring back, or name single files.",
        ),
        "command.delete-outside": (
            "ask",
            "removes files outside the project",
            "Keep to the project and the temp folder, or ask the user to remove them.",
        ),
        "command.delete-unknown": (
            "ask",
            "removes a target that is known only once it runs",
            "Print the target first, then delete it by its literal path.",
        ),
        "command.overwrite": (
            "ask",
            "replaces or moves system files or the user's own files outside the project",
            "Write inside the project or the temp folder, and let the user put it in place.",
        ),
        "command.permissions": (
            "ask",
            "changes owners or permissions broadly, with no way back",
            "Change only the file that needs it, and by the least that works.",
        ),
        "command.disk": (
            "deny",
            "erases or repartitions a disk or a volume",
            "Work on an image file in the temp folder, or give the user the command.",
        ),
        "command.system": (
            "ask",
            "stops the machine or removes its services, accounts or settings",
            "Act only on processes that you started, or give the user the command.",
        ),
        "command.database": (
            "ask",
            "drops or overwrites a database's data",
            "Limit it with a condition, write a migration, or use a throwaway database.",
        ),
        "command.migration": (
            "ask",
            "resets or rolls back a schema, and loses the data in it",
            "Write a new forward migration, or preview the SQL first.",
        ),
        "command.container": (
            "ask",
            "removes volumes, or containers and images in bulk",
            "Remove by name what you created, and leave volumes in place.",
        ),
        "command.kubernetes": (
            "ask",
            "removes or stops workloads in a cluster",
            "Preview it with --dry-run, and have the user confirm the context and namespace.",
        ),
        "command.infrastructure": (
            "ask",
            "changes or destroys real infrastructure or its state",
            "Run the tool's plan or preview, and show the user the result.",
        ),
        "command.cloud": (
            "ask",
            "deletes resources or data in a hosted service",
            "List what it would affect, and let the user run it.",
        ),
        "command.forge": (
            "ask",
            "deletes, merges or exposes something in the hosted repository",
            "Prepare the change, and leave this step to the user.",
        ),
        "command.publish": (
            "ask",
            "publishes, deploys or withdraws a release, which others get at once",
            "Build or pack it locally, or use the tool's dry run.",
        ),
        "command.download": (
            "ask",
            "runs a script straight from the network, where nothing can check it",
            "Save it to the temp folder and read it first, or use a package manager.",
        ),
        "command.too-deep": (
            "ask",
            "is nested too deeply to be checked",
            "Split it into simpler commands.",
        ),
    }
)
