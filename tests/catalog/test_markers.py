import re

from reporeins.testing.events import send

CASES = {
    "Fix the login.\r\nh: the cookie's path\r\ne: log out too": "he",
    "\ufefff: too verbose\nf: and wrong": "f",
    "```yaml\nh: auto\n```\ne: and the docs": "e",
    "````\n```\nh: inside\n````": "",
    "```x``` fails\nh: the parser": "h",
    "size:\n  h: auto\nh: 100": "",
    "E: Unable to locate package": "",
    "e: file:///src/Main.kt:3:1 Unresolved reference": "",
    "f:\\games is full, path: here": "",
}


def test_only_markers_in_prose_are_explained(make_repo):
    repo = make_repo()
    repo.init(harness="claude")
    for prompt, expected in CASES.items():
        context = send(repo, "prompt", prompt=prompt).context
        assert "".join(re.findall(r"^`(\w):`", context, re.M)) == expected, prompt
        assert ("memory note" in context) == ("f" in expected)


def test_feedback_names_no_command_that_is_missing(make_repo):
    repo = make_repo(
        {".reporeins/config.yaml": "harnesses: [claude]\nplugins: {disable: [memory]}"}
    )
    repo.run("compile").ok()
    context = send(repo, "prompt", prompt="f: shorter").context
    assert "is feedback" in context
    assert "memory" not in context
