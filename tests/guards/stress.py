"""Commands at and past the parser's limits."""

SIZE = 100_000


def repeated(piece, before="", after=""):
    return before + piece * (SIZE // len(piece)) + after


def numbered(piece):
    return "".join(piece.format(n) for n in range(SIZE // (len(piece) + 2)))


LARGE = {
    "heredoc": repeated("a line of $text, with (brackets)\n", "cat > a.md <<EOF\n", "EOF"),
    "arguments": repeated("word ", "echo "),
    "statements": repeated("echo a; "),
    "pipeline": repeated("cat | ", after="cat"),
    "quotes": repeated("'a'\"b\"", "echo "),
    "git": repeated("git status; "),
    "tables": repeated("docker ps; "),
    "options": repeated("-a b ", "aws "),
    "requests": repeated("curl x; "),
    "deletions": numbered("rm -rf build/{}; "),
    "operands": "rm " + numbered("f{} "),
    "writes": numbered("echo a > f{}; "),
    "python": repeated("x = f(a, 'b') + 1\n", "python3 - <<'EOF'\n", "EOF"),
    "sql": repeated("update t set a = 1 where b = 2; ", 'psql -c "', '"'),
    "one statement": repeated("a (b) ", 'psql -c "with delete ', '"'),
    "sed": repeated("s/a/b/;", "sed -i '", "' pyproject.toml"),
    "manifest edits": numbered("sed -i s/x{}/y/ package.json; "),
    "globs": numbered("sed -i s/x{}/y/ */*.py; "),
    "deep globs": numbered("rm **/x{}*; "),
    "unclosed": repeated("git status ", "echo '"),
}
DEEP = {
    "substitutions": "echo " + "$(" * 5000 + "x" + ")" * 5000,
    "subshells": "( " * 5000 + "x" + " )" * 5000,
    "parentheses": "(" * 50_000,
    "blocks": "if a; then " * 3000 + "x" + "; fi" * 3000,
    "defaults": "echo " + "${a:-" * 5000 + "}" * 5000,
    "wrappers": "sudo " * 5000 + "x",
    "eval": "eval " * 5000 + "x",
    "braces": "echo " + "{a,b}" * 60,
    "doubling": "a=xx; " + "a=$a$a; " * 60,
    "recursion": "f() { f; f; }; f",
    "loops": "for a in 1 2 3 4 5; do " * 15 + "x" + "; done" * 15,
    "brackets": "python3 -c '" + "[" * 5000 + "'",
}
