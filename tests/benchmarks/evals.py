"""What `eval` adds to a trial, and what its reports cost: python -m tests.benchmarks.evals

The client is the tests' stand-in and does nothing, so nearly all the time is ours.
"""

import json
import os
import shutil
import tempfile
import time
from itertools import product
from pathlib import Path

from reporeins.testing.repo import Repo
from tests.benchmarks.measure import installed, median, run
from tests.evals.kit import stand_in_path, stored, write_scenario, write_script

REPOREINS = ["reporeins"]
RESULTS = ".reporeins/local/evals"


def project(folder, files):
    repo = Repo(folder / f"project-{files}")
    for number in range(files):
        repo.write(f"src/part{number // 50}/file{number}.py", f"VALUE = {number}\n" * 100)
    repo.git("init", "-q")
    run([*REPOREINS, "init", "--yes", "--harness=claude"], repo.root)
    for number in range(4):
        write_scenario(repo, f"alike{number}", fixture=".")
        write_scenario(repo, f"apart{number}", fixture=".", files={"own.txt": str(number)})
    return repo


def trials(repo, *options):
    """Seconds for each trial, start-up and compiling included: CPU, and wall less the client's."""
    shutil.rmtree(repo.root / RESULTS, ignore_errors=True)
    command = [*REPOREINS, "eval", "--jobs=1", f"--script={write_script(repo)}"]
    started = time.monotonic()
    cost = run([*command, *options], repo.root)
    wall, done = time.monotonic() - started, stored(repo)
    return cost.cpu / len(done), (wall - sum(trial["seconds"] for trial in done)) / len(done)


def main(folder):
    os.environ["PATH"] = stand_in_path(folder / "bin")
    for files in (10, 2000):
        repo = project(folder, files)
        for names, options in product(("alike*", "apart*"), ("", "--variant=harness --n=1")):
            cpu, wall = trials(repo, f"--scenario={names}", *options.split())
            print(f"{files} files, {names} {options}: {cpu:.2f} s CPU, {wall:.2f} s wall a trial")
    first = stored(repo)[0]
    for count in (10, 2000):
        for number in range(count):
            trial = first | {"number": number // 2, "variant": ("harness", "baseline")[number % 2]}
            repo.write(f"{RESULTS}/{number}.trial.json", json.dumps(trial))
        cost = median([run([*REPOREINS, "eval", "compare"], repo.root) for _ in range(3)])
        print(f"compare, {count} trials: {cost.cpu:.2f} s CPU")
    cost = median([run([*REPOREINS, "eval", "--static"], repo.root) for _ in range(3)])
    print(f"--static: {cost.cpu:.2f} s CPU")


if __name__ == "__main__":
    with installed(), tempfile.TemporaryDirectory() as temp:
        main(Path(temp))
