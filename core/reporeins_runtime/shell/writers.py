"""The effects of programs whose arguments need more than a table's row."""

from __future__ import annotations

import os

from .model import UNKNOWN, Call, Effect, Glob
from .options import Options
from .paths import basename, folder, like, resolve, touches

_COPY_VALUED = {
    "install": "-t -m -o -g --target-directory --mode --owner --group",
    "rsync": "-e -f --exclude --include --exclude-from --filter --rsh --files-from --chmod",
    "scp": "-P -i -o -F -J",
}
# program: (flags that edit in place, flags that carry the script, other flags with a value)
_IN_PLACE = {
    "sed": ("-i -I --in-place", "-e --expression -f --file", "-l"),
    "perl": ("-i", "-e -E", ""),
    "ruby": ("-i", "-e", "-r"),
    "awk": ("-i --include", "-f -e", "-F -v -i --include"),
    "yq": ("-i --inplace --in-place", "--expression --from-file", "-o -p -I"),
}
# program: (flags that name its output, other flags with a value)
_OUTPUTS = {
    "curl": ("-o --output", "-H -d -X -u -A -e -F -T -w -m -b -c -x"),
    "wget": ("-O --output-document", "-P -o -U -t -T"),
    "ssh-keygen": ("-f", "-t -b -N -C -R -F"),
    "sort": ("-o --output", "-k -t -S -T"),
}
GIT_VALUED = "-C -c --git-dir --work-tree --namespace"


def copy(call: Call) -> list[Effect]:
    name = call.argv[0]
    options = Options(call.argv[1:], _COPY_VALUED.get(name, "-t -S --target-directory --suffix"))
    if name == "install" and options.has("-d", "--directory"):
        return touches("create", options.operands, call)
    if name == "rsync" and options.has("-n", "--dry-run"):
        return []
    into = options.value("-t", "--target-directory") if name not in ("rsync", "scp") else None
    words = [*options.operands, into + "/"] if into else options.operands
    if name == "ln" and len(words) == 1:
        words = [*words, "."]
    if len(words) < 2:
        return []
    *sources, target = words
    recursive = name == "mv" or options.has("-r", "-R", "-a", "--recursive", "--archive")
    mirrors = name == "rsync" and any(flag.startswith("--del") for flag, _ in options.flags)
    if name in ("rsync", "scp") and ":" in target.partition("/")[0][2:]:
        there = Call(call.argv, None, remote=True)
        emptied = [Glob(f"{target.partition(':')[2] or '.'}/*")] if mirrors else []
        return touches("read", sources, call, recursive) + touches(
            "delete", [*emptied], there, True
        )
    effects = transfer(
        call,
        sources,
        target,
        name == "mv" or options.has("--remove-source-files"),
        recursive,
        options.has("-T"),
    )
    if mirrors:
        places = [Glob(effect.path + "/*") for effect in effects if effect.action == "write"]
        effects += touches("delete", list(places), call, True)
    if name != "rsync" and options.has("-n", "--no-clobber"):
        effects = [e for e in effects if e.action != "write" or not os.path.lexists(e.path)]
    return effects


def transfer(
    call: Call, sources: list[str], target: str, moves: bool, recursive: bool, exact: bool = False
) -> list[Effect]:
    """Copy or move, into `target` where that is a folder."""
    into = not exact and (
        len(sources) > 1
        or isinstance(sources[0], Glob) > isinstance(target, Glob)
        or target.endswith(("/", "\\"))
        or os.path.isdir(resolve(target, call.cwd))
    )
    effects = touches("move" if moves else "read", sources, call, recursive)
    for source in sources:
        contents = call.argv[0] == "rsync" and source.endswith("/")
        place = like(source, f"{target}/{basename(source)}") if into and not contents else target
        text = "" if source == "/dev/null" else None
        effects += touches("write", [place], call, recursive, text, resolve(source, call.cwd))
    return effects


def tee(call: Call) -> list[Effect]:
    options = Options(call.argv[1:])
    action = "append" if options.has("-a", "--append") else "write"
    return touches(action, options.operands, call, content=call.stdin)


def in_place(call: Call) -> list[Effect]:
    name = call.argv[0]
    if name == "sd":
        options = Options(call.argv[1:], "-f -n")
        action = "read" if options.has("-p", "--preview") else "edit"
        return touches(action, options.operands[2:], call, content="\n".join(options.operands[:2]))
    edits, scripts, valued = _IN_PLACE["yq" if name == "tomlq" else name]
    attached = "" if name in ("awk", "yq", "tomlq") else "-i -I -M -m -F"
    options = Options(call.argv[1:], f"{scripts} {valued}", attached=attached)
    words = [word for word in options.operands if word]  # BSD's `sed -i ''`
    if name == "yq" and words[:1] in (["e"], ["eval"], ["ea"], ["eval-all"]):
        words = words[1:]
    if name == "sed" and len(words) > 2 and words[0].startswith(".") and "/" not in words[0]:
        words = words[1:] if not options.has(*scripts.split()) else words  # BSD's `sed -i .bak`
    script = options.values(*scripts.split())
    if not script:
        script, words = words[:1], words[1:]
    if not options.has(*edits.split()):
        return touches("read", words, call)
    known = not options.has("-f", "--file", "--from-file")
    return touches("edit", words, call, content="\n".join(script) if known else None)


def by_key(call: Call) -> list[Effect]:
    """Editors of one value in a structured file. The effect's content is their arguments."""
    options = Options(call.argv[1:], "-f --file --toml-path -e -t -v")
    verb = options.operands[:1]
    if not (
        options.has("--set", "--del", "-I") or verb in (["put"], ["delete"], ["set"], ["unset"])
    ):
        return []
    files = options.values("-f", "--file", "--toml-path") or verb
    return touches("edit", files, call, content=" ".join(w for w in call.argv if w not in files))


def download(call: Call) -> list[Effect]:
    name = call.argv[0]
    outputs, valued = _OUTPUTS[name]
    options = Options(call.argv[1:], f"{outputs} {valued}")
    targets = options.values(*outputs.split())
    if name == "ssh-keygen" and options.has("-l", "-y", "-e", "-R", "-F"):
        return touches("read", targets, call)
    if options.has("-O", "--remote-name") if name == "curl" else name == "wget" and not targets:
        place = options.value("-P", "--directory-prefix") or "."
        targets += [f"{place}/{basename(url)}" for url in options.operands if "://" in url]
    reads = touches("read", options.operands, call) if name == "sort" else []
    return reads + touches("write", targets, call)


def dd(call: Call) -> list[Effect]:
    reads, writes = ([a[3:] for a in call.argv if a.startswith(key)] for key in ("if=", "of="))
    text = "" if reads in (["/dev/null"], ["/dev/zero"], ["/dev/urandom"]) else None
    return touches("read", reads, call) + touches("write", writes, call, content=text)


def chmod(call: Call) -> list[Effect]:
    """The effect's content is the mode."""
    words = [word for word in call.argv[1:] if word[:2] != "--" and word.strip("-Rvfch")]
    recursive = Options(call.argv[1:]).has("-R", "--recursive")
    return touches("mode", words[1:], call, recursive, words[0] if words else None)


def git(call: Call) -> list[Effect]:
    """`git rm`, `git mv` and `git apply`. What the other verbs discard is for a guard to judge."""
    outer = Options(call.argv[1:], GIT_VALUED, stop=True)
    verb, *args = outer.operands or [""]
    options, cwd = Options(args), call.cwd
    for place in outer.values("-C"):
        cwd = folder(place, cwd)
    if verb not in ("rm", "mv", "apply") or options.has("-n", "--dry-run", "--check"):
        return []
    words = _patched(call.stdin) if verb == "apply" else options.operands
    paths = [(Glob if "*" in word else str)(resolve(word, cwd)) for word in words]
    if verb == "mv":
        return transfer(call, paths[:-1], paths[-1], True, True) if len(paths) > 1 else []
    if verb == "rm":
        action = "untrack" if options.has("--cached") else "delete"
        return touches(action, paths, call, options.has("-r"))
    return [] if options.has("--cached") else touches("edit", paths, call, content=call.stdin)


def patch(call: Call) -> list[Effect]:
    options = Options(call.argv[1:], "-p -i -d -o -r --input --directory --output --strip")
    if options.has("--dry-run"):
        return []
    words = options.values("-o", "--output") or options.operands[:1] or _patched(call.stdin)
    place = options.value("-d", "--directory") or "."
    return touches("edit", [os.path.join(place, w) for w in words], call, content=call.stdin)


def _patched(diff: str | None) -> list[str]:
    """The files that a unified diff names."""
    if diff is None:
        return [UNKNOWN]
    lines, names = diff.splitlines(), {}
    for old, new in zip(lines, lines[1:]):
        if old.startswith("--- ") and new.startswith("+++ "):
            for name in (line[4:].partition("\t")[0] for line in (old, new)):
                names[name[2:] if name.startswith(("a/", "b/")) else name] = True
    return [name for name in names if name != "/dev/null"]


def archive(call: Call) -> list[Effect]:
    name, args = call.argv[0], call.argv[1:]
    if name == "tar":
        if args and not args[0].startswith("-"):
            args = ["-" + args[0], *args[1:]]
        options = Options(args, "-f -C --file --directory --exclude")
        if options.has("-x", "--extract") and not options.has("-O"):
            place = options.value("-C", "--directory") or "."
            return touches("write", [f"{place}/{w}" for w in options.operands or [UNKNOWN]], call)
        if not options.has("-c", "--create"):
            return []
        action = "move" if options.has("--remove-files") else "read"
        made = touches("write", options.values("-f", "--file"), call)
        return touches(action, options.operands, call, True) + made
    options = Options(args, "-d" if name == "unzip" else "")
    if name == "unzip":
        places = [f"{options.value('-d') or '.'}/{w}" for w in options.operands[1:] or [UNKNOWN]]
        return [] if options.has("-l", "-p", "-t", "-v") else touches("write", places, call)
    keeps = options.has("-k", "-c", "-t", "-l", "--keep", "--stdout")
    return touches("read" if keeps else "move", options.operands, call)
