"""Programs that run other programs, and how to find the inner command among their arguments."""

from __future__ import annotations

from .model import UNKNOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .model import Call


class Wrapper:
    """The command follows its own flags and `skip` operands.

    `valued` flags take a value, `chdir` ones set the folder, `text` ones carry a command line, and
    `inert` ones mean that nothing runs. With `joins`, a shell reads the words again. With
    `after`, the command is whatever follows one of those words. A `fresh` one starts a new
    container, with no volume that its flags do not name.
    """

    def __init__(
        self,
        valued: str = "",
        *,
        skip: int = 0,
        chdir: str = "",
        text: str = "",
        inert: str = "",
        remote: bool = False,
        fresh: bool = False,
        joins: bool = False,
        after: str = "",
    ) -> None:
        self.valued = f"{valued} {chdir} {text}"
        self.skip, self.remote, self.joins, self.after = skip, remote, joins, after.split()
        self.fresh = fresh
        self.chdir, self.text, self.inert = chdir.split(), text.split(), inert.split()


def _each(names: str, wrapper: Wrapper) -> dict[str, Wrapper]:
    return dict.fromkeys(names.split(","), wrapper)


_UV = (
    "--with --with-requirements --with-editable --python -p --project --package --extra --group "
    "--only-group --no-group --env-file --from --index --spec"
)
_CONTAINER = (
    "-e --env --env-file -u --user -v --volume -p --publish --name --network --net --mount -l "
    "--label --platform --entrypoint -h --hostname -m --memory --cpus --gpus --add-host --pull "
    "--restart --volumes-from --cap-add --cap-drop --device --shm-size --index --link --tmpfs"
)
_BARE = Wrapper()
_NPX = Wrapper("-p --package -w --workspace --filter", text="-c --call")

WRAPPERS = {
    **_each("nohup,builtin,setsid,unbuffer,busybox,chronic,caffeinate,winpty,corepack", _BARE),
    **_each("cross-env,shx,bundle exec,poetry run,pipenv run,pdm run,hatch run,rye run", _BARE),
    **_each("pixi run,composer exec,asdf exec,pyenv exec,rbenv exec,spring,dotnet tool run", _BARE),
    **_each("npx,bunx,pnpx,npm exec,npm x,pnpm exec,pnpm dlx,yarn exec,yarn dlx,bun x", _NPX),
    **_each("uv run,uvx,uv tool run,pipx run", Wrapper(_UV, chdir="--directory")),
    **_each("conda run,mamba run,micromamba run", Wrapper("-n -p --name --prefix", chdir="--cwd")),
    **_each(
        "sudo,doas", Wrapper("-u -g -h -p -C -U --user --group", chdir="-D --chdir", inert="-l")
    ),
    "timeout": Wrapper("-s -k --signal --kill-after", skip=1),
    **_each("su,runuser,script", Wrapper("-s -u -g", skip=1, text="-c --command")),
    **_each("direnv exec,aws-vault exec,taskset,chrt", Wrapper(skip=1)),
    **_each("dotenv,dotenvx run,op run,doppler run", Wrapper("-e -f -c -p --env-file")),
    **_each("mise exec,mise x,infisical run,chamber exec,bws run,devbox run", Wrapper(after="--")),
    **_each("railway run,devenv shell,volta run,fnm exec,pkexec,fakeroot,toybox,coproc", _BARE),
    **_each("nix develop,nix shell", Wrapper(after="-c --command")),
    **_each("tmux new,tmux new-session,tmux new-window", Wrapper("-s -n -t -c", joins=True)),
    **_each("at,batch", Wrapper("-q -f", skip=9)),
    "screen": Wrapper("-S -c"),
    "systemd-run": Wrapper("-u -p --unit"),
    "env": Wrapper("-u --unset", chdir="-C --chdir", text="-S --split-string"),
    "command": Wrapper(inert="-v -V"),
    "exec": Wrapper("-a"),
    "time": Wrapper("-f -o --format --output"),
    "nice": Wrapper("-n --adjustment"),
    "ionice": Wrapper("-c -n"),
    "stdbuf": Wrapper("-i -o -e"),
    "strace": Wrapper("-e -o -p -s"),
    "xvfb-run": Wrapper("-s -n --server-args"),
    "sshpass": Wrapper("-p -f"),
    "flock": Wrapper("-w -E --timeout", skip=1, text="-c --command"),
    "watch": Wrapper("-n --interval", joins=True),
    "nix-shell": Wrapper("-p", skip=1, text="--run --command"),
    "chroot": Wrapper(skip=1, remote=True),
    "wsl": Wrapper("-d -u --distribution --user", chdir="--cd"),
    "ssh": Wrapper("-p -i -l -o -F -J -L -R -D -b -c -E -S -W", skip=1, remote=True, joins=True),
    "adb shell": Wrapper(remote=True, joins=True),
    "vagrant ssh": Wrapper(skip=1, text="-c --command", remote=True),
    "heroku run": Wrapper("-a --app -r --remote", remote=True, joins=True),
    "fly ssh console": Wrapper("-a --app", text="-C --command", remote=True),
    "gcloud compute ssh": Wrapper("--zone --project", skip=1, text="--command", remote=True),
    **_each(
        "docker run,docker container run,podman run,nerdctl run",
        Wrapper(_CONTAINER, skip=1, chdir="-w --workdir", remote=True, fresh=True),
    ),
    **_each(
        "docker exec,docker container exec,docker compose exec,docker compose run,"
        "docker-compose exec,docker-compose run,podman exec,podman compose exec,"
        "podman compose run,nerdctl exec",
        Wrapper(_CONTAINER, skip=1, chdir="-w --workdir", remote=True),
    ),
    **_each(
        "kubectl exec,kubectl run,kubectl debug,oc exec,oc rsh",
        Wrapper("-n --namespace -c --container --context --image --env", skip=1, remote=True),
    ),
}
SHELLS = ("sh", "bash", "zsh", "dash", "ksh", "ash", "fish")
INTERPRETERS = frozenset(
    "python py pypy node nodejs bun deno tsx ts-node ruby perl php lua rscript osascript".split()  # noqa: SIM905
)
FOLLOWERS = {
    **dict.fromkeys(("xargs", "parallel"), "xargs"),
    **dict.fromkeys(("find", "fd", "fdfind"), "find"),
    **dict.fromkeys(("pwsh", "powershell", "cmd", "start-process"), "windows_shell"),
    "awk": "awk",
    "git": "git",
    "java": "jar",
    UNKNOWN: "prefixed",
}
"""The function of `starters` for each program that fits no row above."""
_CLUES = {"git": ("foreach", "bisect", "=!"), "awk": ("system",), "java": ("-jar",)}
_STARTERS = frozenset(
    (
        *(key.partition(" ")[0] for key in WRAPPERS),
        *SHELLS,
        *INTERPRETERS,
        *FOLLOWERS,
        "source",
        ".",
    )
)


def family(name: str) -> str:
    """`python3.12` is `python`."""
    return name.rstrip("0123456789.") or name


def starts_another(call: Call, name: str, after_a_write: bool) -> bool:
    """Whether it may. After a write, any program named by its path may be the file written."""
    if name in _CLUES and not any(clue in word for word in call.argv for clue in _CLUES[name]):
        return False
    return name in _STARTERS or (after_a_write and "/" in call.program)
