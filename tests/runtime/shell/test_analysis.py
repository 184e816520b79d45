"""What the parser says a command line would run and touch."""

import pytest

from reporeins_runtime.shell import analyse


@pytest.fixture(autouse=True)
def known_folders(monkeypatch):
    monkeypatch.setenv("HOME", "/home/me")
    monkeypatch.setenv("TMPDIR", "/tmp")


def calls(command, dialect="posix"):
    script = analyse(command, "/repo", dialect)
    assert (script.unparsed, script.too_deep) == ([], False)
    return script.calls


def effects(command, dialect="posix"):
    found = analyse(command, "/repo", dialect).effects
    return [f"{e.action} {e.path}".replace("\0", "?") for e in found if e.action != "read"]


@pytest.mark.parametrize(
    ("command", "argv"),
    [
        (r"""x 'a b' "c d" e\ f g'h'"i" ''""", ["x", "a b", "c d", "e f", "ghi", ""]),
        (r"x $'a\tb\x41' \$y '$y'", ["x", "a\tbA", "$y", "$y"]),
        ("x a \\\n b # c", ["x", "a", "b"]),
        ('v="a b"; x $v "$v"', ["x", "a", "b", "a b"]),
        ('v=" a "; x b${v}c $v', ["x", "b", "a", "c", "a"]),
        ('v=(a "b c"); x "${v[@]}" ${v[0]}', ["x", "a", "b c", "a"]),
        ("v=d/f.txt; x ${v%.txt} ${v##*/} ${v/f/g} ${u:-z}", ["x", "d/f", "f.txt", "d/g.txt", "z"]),
        ("x a{b,c} {1..3} '{a,b}'", ["x", "ab", "ac", "1", "2", "3", "{a,b}"]),
        ("x ~ ~/a '~' $HOME", ["x", "/home/me", "/home/me/a", "~", "/home/me"]),
        ("x $unset/a $(date)", ["x", "\0/a", "\0"]),
        ("x $(echo a) `pwd`", ["x", "a", "/repo"]),
        ('f() { x "$2"; }; f a b', ["x", "b"]),
        ("alias g='x a'; g b", ["x", "a", "b"]),
        ("if t; then v=a; else v=b; fi; x $v", ["x", "\0"]),
        ("v=a; (v=b); x $v", ["x", "a"]),
        ("/usr/bin/X.EXE a", ["x", "a"]),
        ("\ufeffy\r\nx a\r\n", ["x", "a"]),
    ],
)
def test_words_reach_a_program_as_the_shell_would_pass_them(command, argv):
    assert calls(command)[-1].argv == argv


@pytest.mark.parametrize(
    "command",
    [
        "sudo -u root env A=1 nice -n 5 timeout 9 x a",
        "bash -lc 'x a'",
        "eval 'x' a",
        "sh <<EOF\nx a\nEOF",
        "echo 'x a' | sh",
        "echo eCBh | base64 -d | bash",
        "echo a | xargs x",
        "parallel x ::: a",
        "printf 'x a' > s.sh; bash s.sh",
        "v=a; trap 'x $v' EXIT",
        "uv run --with y x a",
        "npx -y x@2 a",
        "yarn workspace w x a",
        "mise exec node@22 -- x a",
        "nix develop -c x a",
        "docker compose exec -T db x a",
        "kubectl -n shop exec pod -- x a",
        "ssh -p 22 host 'cd /; x a'",
        "$SUDO x a",
        "$(which x) a",
        "php bin/x a",
        "java -Xmx1g -jar lib/x-1.2.jar a",
        "git -C sub submodule foreach 'x a'",
        "python3 -m x a",
        "python3 -c \"import subprocess as s; s.run(['x', 'a'])\"",
        "python3 -c \"from os import system as go; go('x a')\"",
        "node -e \"require('child_process').execSync('x a')\"",
        "python3 - <<E\ndef go(*words):\n  subprocess.run(['x', *words])\ngo('a')\nE",
        "ruby -e '`x a`'",
        "awk 'BEGIN { system(\"x a\") }'",
        "pwsh -Command 'x a'",
        "cmd /c x a",
        "cat <<EOF\n$(x a)\nEOF",
        "diff <(x a) b",
        "case $v in b|c) x a;; esac",
        "while read l; do x a; done",
        "[[ -n $(x a) ]]",
    ],
)
def test_a_command_is_found_wherever_it_would_run(command):
    assert ["x", "a"] in [call.argv for call in calls(command)]


@pytest.mark.parametrize(
    "command",
    [
        "echo 'x a' \"x a\" x a",
        "echo '$(x a)'",
        "cat <<'EOF'\n$(x a)\nEOF",
        "cat > s.sh <<EOF\nx a\nEOF",
        "y # ; x a",
        "command -v x",
        "bash -n -c 'x a'",
        "f() { x a; }",
        'python3 -c "print(\'os.system(\\"x a\\")\')"',
    ],
)
def test_text_that_nothing_runs_is_no_call(command):
    assert "x" not in [call.argv[0] for call in calls(command)]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("cd src && rm -r ../docs a", ["delete /repo/docs", "delete /repo/src/a"]),
        ("(cd /etc); rm a", ["delete /repo/a"]),
        ("cd $v; rm a", ["delete ?/a"]),
        ("x > a 2>&1 >> b 2>/dev/null", ["write /repo/a", "append /repo/b"]),
        ("mv a b/", ["move /repo/a", "write /repo/b/a"]),
        ("sed -i.bak s/a/b/ f; sed s/a/b/ g", ["edit /repo/f"]),
        ("find src -name '*.o' -delete", ["delete /repo/src/**/*.o"]),
        ("fd -e o . src -x rm", ["delete /repo/src/**/*.o"]),
        ("find . | grep -E 'a|b' | xargs rm", ["delete /repo/**/*a*", "delete /repo/**/*b*"]),
        ("for d in a b; do rm $d; done", ["delete /repo/a", "delete /repo/b"]),
        ("d=$(mktemp -d); rm -r $d", ["delete /tmp/tmp.XXXXXXXXXX"]),
        ("python3 -c \"open('a', 'w'); open('b')\"", ["write /repo/a"]),
    ],
)
def test_effects_have_resolved_paths(command, expected):
    assert effects(command) == expected


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (r"$d = 'src'; ri -Rec -Fo $d\old", ["delete /repo/src/old"]),
        ("Remove-Item src -WhatIf", []),
        ("gci logs -Filter *.log | Remove-Item", ["delete /repo/logs/*.log"]),
        ("'Remove-Item src' | Out-File a.txt", ["write /repo/a.txt"]),
        ("if (Test-Path a) { Remove-Item a }", ["delete /repo/a"]),
    ],
)
def test_powershell(command, expected):
    assert effects(command, "powershell") == expected


def test_a_call_in_a_container_is_remote():
    assert [call.remote for call in calls("docker exec db rm a")] == [False, True]


def test_what_comes_before_a_syntax_error_is_still_read():
    script = analyse("x a\ny 'open", "/repo")
    assert ([call.argv for call in script.calls], script.unparsed) == ([["x", "a"]], ["y 'open"])
