"""Finds credentials in text.

A pattern is compiled and run only where its literal start occurs, and no pattern reads a character
more than a bounded number of times: short text costs next to nothing, and long text linear time.
"""

from __future__ import annotations

from .quickre import regex
from .secret_values import is_generated, is_password, is_placeholder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from re import Match

MASK = "[masked]"

_ALNUM, _URL64, _HEX = "[A-Za-z0-9]", "[A-Za-z0-9_-]", "[0-9a-f]"
# What it is, the prefixes that its issuer gives it, and what follows them.
_ISSUED = (
    ("an Anthropic key", "sk-ant-", _URL64 + "{32,}"),
    ("an OpenAI key", "sk-proj- sk-svcacct- sk-admin-", _URL64 + "{32,}"),
    ("an API key", "sk- sk-or-v1- gsk_ xai- pplx- r8_ tvly-", _ALNUM + "{32,}"),
    ("an AWS access key", "AKIA ASIA", r"[A-Z0-9]{16}\b"),
    ("a GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", _ALNUM + "{30,}"),
    ("a GitHub token", "github_pat_", _URL64 + "{40,}"),
    ("a GitLab token", "glpat- gldt- glrt- glptt-", _URL64 + "{20,}"),
    ("a Google API key", "AIza", _URL64 + "{35}(?![A-Za-z0-9])"),
    ("a Google OAuth credential", "GOCSPX- ya29.", _URL64 + "{24,}"),
    ("a Hugging Face token", "hf_", _ALNUM + "{30,}"),
    ("an npm token", "npm_", _ALNUM + "{36,}"),
    ("a PyPI token", "pypi-AgE", _URL64 + "{50,}"),
    ("a RubyGems key", "rubygems_", _HEX + "{48}"),
    ("a Docker token", "dckr_pat_", _URL64 + "{24,}"),
    ("a SendGrid key", "SG.", _URL64 + r"{20,24}\." + _URL64 + "{39,}"),
    ("a Slack token", "xox xapp", r"[abeoprs]?-\d{1,14}-" + _URL64 + "{20,}"),
    ("a Slack webhook", "hooks.slack.com/services/", r"T\w{6,14}/B\w{6,14}/\w{20,}"),
    ("a Discord webhook", "/api/webhooks/", r"\d{17,20}/" + _URL64 + "{60,}"),
    ("a Stripe key", "sk_live_ rk_live_ sk_test_ rk_test_ whsec_", _ALNUM + "{20,}"),
    ("a Shopify token", "shpat_ shpss_ shpca_", _HEX + "{32}"),
    ("a DigitalOcean token", "dop_v1_", _HEX + "{64}"),
    ("a Databricks token", "dapi", _HEX + "{32}"),
    ("a Vault token", "hvs.", _URL64 + "{24,}"),
    ("an age key", "AGE-SECRET-KEY-1", "[A-Z0-9]{58}"),
    ("an API token", "lin_api_ ntn_ sbp_ sb_secret_ glsa_ sntryu_ ATATT3", _URL64 + "{30,}"),
    ("a signed web token", "eyJ", _URL64 + r"{8,400}\.eyJ[\w-]{8,}\.[\w-]{20,}"),
)
_PRIVATE_KEY = (
    r"""PRIVATE KEY(?: BLOCK)?-----(?:[\s"'`+,]|\\{1,2}[rn]|[A-Z][\w-]{2,12}: [^\n\\]{1,80}"""
    r"(?=[\n\\])){0,200}([A-Za-z0-9+/]{40}(?:[A-Za-z0-9+/=\s]|\\{1,2}[rn])*"
    r"(?:[^-]{0,9000}(?=-----END))?)"
)

# These run on the text in lower case. Each has one group, the value.
_QUOTE = r"""\\{0,2}["'`]"""
_ATTRIBUTE = r"[a-z_]{1,16}\.[a-z_]{2,16}(?![\w/+=-])"
_BARE = f"(?!{_ATTRIBUTE})" + r"""[^\s"'`\\,;&|<>(){}\[\]]{4,}"""
_VALUE = rf"""(?:[bru]?{_QUOTE})?((?<=["'`])[^\s"'`\\]{{4,}}(?={_QUOTE})|{_BARE})"""
_ASSIGNED = (
    r"(?:[_-]?(?:value|base|prod|production|live|staging|dev|\d))?"
    rf"(?:{_QUOTE}\]?)?(?:(?: ?: ?&?(?:str|string))?[ \t]{{0,40}}(?::=|=>|\?=|[=:>])"
    rf"""|(?<=["']),|(?<=["'\]])\)? (?:\|\||\?\?|or)| (?:\|\||\?\?|string =)|\s{{1,40}}value:"""
    rf"""|(?<=["']) value=|:-|\((?=["'])|(?= ))[ \t]{{0,40}}"""
    rf"""(?:(?<=[=:])\r?\n[ \t]{{1,40}}(?=["']))?{_VALUE}"""
)
_PASSWORD_NAMES = ("pass", "pw")
_NAMES = {
    "pass": "(?:word|wd|phrase)?",
    "pw": "d?",
    "secret": "",
    "token": "",
    "key": "",
    "credential": "s?",
    "auth": "",
}
_SECRET_KEYS = (
    "api secret access private signing encryption auth master client account app license licence "
    "subscription service admin session hmac jwt deploy write role"
)
_NOT_SECRET = (
    "public pub publishable site cache idempotency primary foreign partition sort object storage "
    "gpg page next continuation cursor csrf xsrf hashed encrypted by com sur"
)
_LINE = r"[^\n|;]{0,200}?"
_SECOND_ARGUMENT = r"""[(\[][^,()\n]{1,80}, ?["']([^\s"']{16,})["']"""
# The words that must all occur, what it is, and the pattern.
_PLACED = (
    (":// @", "a password in a URL", r"""://[^\s:/@"']{0,200}:([^\s/@"']+)@"""),
    (
        ":// @",
        "a token in a URL",
        r"""://([a-z0-9]{32,})(?::[\w-]{0,20})?@(?![\w.-]{0,80}sentry)""",
    ),
    ("bearer", "a bearer token", r"bearer ([\w.~+/=-]{16,})"),
    ("basic auth", "a Basic credential", r"basic (?<=[:\"'=] basic |.[\"'`]basic )([\w+/=]{16,})"),
    ("identified", "a password", f"identified by {_VALUE}"),
    ("curl -u", "a password", rf"""curl{_LINE} (?:-u|--user)[ =]?["']?[\w.@-]{{0,80}}:{_VALUE}"""),
    ("mysql -p", "a password", f"mysql{_LINE} -p{_VALUE}"),
    ("mariadb -p", "a password", f"mariadb{_LINE} -p{_VALUE}"),
    ("mongo -p", "a password", f"mongo(?:sh|dump|restore)?(?= ){_LINE} -p {_VALUE}"),
    ("login -p", "a password", f"login(?= ){_LINE} -p[ =]{_VALUE}"),
    ("sqlcmd -p", "a password", f"sqlcmd{_LINE} -p ?{_VALUE}"),
    ("sshpass", "a password", f"sshpass -p ?{_VALUE}"),
    ("redis-cli -a", "a password", f"redis-cli{_LINE} -a {_VALUE}"),
    ("secret set -b", "a secret value", f"secret set{_LINE} (?:-b|--body)[ =]{_VALUE}"),
    ("echo -stdin", "a password", rf"""echo (?:-n )?{_VALUE}["']? ?\|{_LINE}-stdin"""),
    ("htpasswd", "a password", rf"htpasswd(?: -\w+){{1,4}}(?: [^\s|;]{{1,200}}){{1,2}} {_VALUE}"),
    ("login(", "a secret value", f"login{_SECOND_ARGUMENT}"),
    ("auth", "a secret value", f"auth(?:enticate)?(?: ?[=:] ?)?{_SECOND_ARGUMENT}"),
    ("ldap -w", "a password", f"ldap{_LINE} -w {_VALUE}"),
    ("securestring", "a password", f"convertto-securestring (?:-string )?{_VALUE}"),
)


class Secret:
    """Where a credential stands. It does not hold the value, so it is safe to show."""

    def __init__(self, kind: str, start: int, end: int, issued: bool = False) -> None:
        self.kind = kind
        """With its article, for a sentence: `a GitHub token`."""
        self.start = start
        self.end = end
        self.issued = issued
        """Known by its issuer's format, and not merely by the name or the place that it has."""
        self.line = 0
        """Counted from 1."""


def find(text: str, in_test: bool = False) -> list[Secret]:
    """The credentials in a text, in order. References, placeholders and known examples pass.

    So does, `in_test`, a password that a person has thought up.
    """
    found = _merged(text, weak=False)
    return [s for s in found if not in_test or s.issued or is_generated(text[s.start : s.end])]


def mask(text: str) -> str:
    """The text without its credentials, nor the passwords that are too plain for `find`."""
    pieces, done = [], 0
    for secret in _merged(text, weak=True):
        pieces += [text[done : secret.start], MASK]
        done = secret.end
    return "".join([*pieces, text[done:]])


def _merged(text: str, weak: bool) -> list[Secret]:
    lower = text.replace("\u0130", "i").lower()  # the one letter whose lower case is longer
    found = [*_issued(text), *_named(text, lower, weak), *_placed(text, lower, weak)]
    kept: list[Secret] = []
    line, counted = 1, 0
    for secret in sorted(found, key=lambda secret: secret.start):
        if kept and secret.start < kept[-1].end:
            kept[-1].end = max(kept[-1].end, secret.end)
            if secret.issued and not kept[-1].issued:
                kept[-1].kind, kept[-1].issued = secret.kind, True
            continue
        line += text.count("\n", counted, secret.start)
        secret.line, counted = line, secret.start
        kept.append(secret)
    return kept


def _matches(pattern: str, text: str) -> Iterator[Match[str]]:
    return regex(f"(?a){pattern}").finditer(text)


def _issued(text: str) -> Iterator[Secret]:
    for kind, prefixes, body in _ISSUED:
        for prefix in prefixes.split():
            if prefix not in text:
                continue
            start = prefix.replace(".", r"\.")
            alone = rf"(?:(?<![A-Za-z0-9]{start})|(?<=\\[nrt]{start})|(?<= -[a-z]{start}))"
            pattern = f"{start}{'' if prefix[0] == '/' else alone}({body})"
            for match in _matches(pattern, text):
                if not is_placeholder(match[1]):
                    yield Secret(kind, *match.span(), issued=True)
    if "PRIVATE KEY" in text:
        for match in _matches(_PRIVATE_KEY, text):
            if len(set(match[1][:64])) > 12:
                yield Secret("a private key", *match.span(1), issued=True)


def _named(text: str, lower: str, weak: bool) -> Iterator[Secret]:
    """Values that are given to a name such as `api_key`, in any language or file format."""
    for word, ending in _NAMES.items():
        if word not in lower:
            continue
        password = word in _PASSWORD_NAMES
        pattern = word + ending + _ASSIGNED
        if not password:  # short values are dropped here, where it is cheap
            pattern = pattern.replace("{4,", "{16,")
        for match in _matches(pattern, lower):
            start, end = match.span(1)
            value, before = text[start:end], text[max(0, match.start() - 40) : match.start()]
            if text[end : end + 1] in ("(", "[", "{"):
                continue
            link = lower[match.start() : start]
            is_joined = before.endswith(("-", "_", ": ")) or before[-1:].isalpha()
            in_prose = link.rstrip(" `").isalpha() and not is_joined
            # Next to a word of a sentence, lower case is a commit's hash or a resource's name.
            found = is_generated(value) and not (in_prose and value.islower())
            if password and not in_prose:
                is_setting = before.endswith("--") or link[-1] in "\"'="
                found = found or is_password(value)
                found = found or (weak and is_setting and not is_placeholder(value))
            if found and _names_a_secret(before, text[match.start() : match.start() + len(word)]):
                yield Secret("a password" if password else "a secret value", start, end)


def _names_a_secret(before: str, word: str) -> bool:
    """Whether the name that ends in `word` is a credential's: `api_key` is, `cache_key` is not."""
    joined = next(_matches(r"([A-Z]?[a-z]+|[A-Z]+)[_.-]?\Z", before[-16:]), None)
    qualifier = joined[1].lower() if joined else ""
    if qualifier in _NOT_SECRET.split() or before.lower().endswith("publickey"):
        return False
    if word.lower() != "key":
        return True
    in_query_or_variable = before[-1:] in ("?", "&") or (word == "KEY" and before[-1:] == "_")
    return in_query_or_variable or qualifier.endswith(tuple(_SECRET_KEYS.split()))


def _placed(text: str, lower: str, weak: bool) -> Iterator[Secret]:
    """Values that stand where a URL, a header or a program takes a credential."""
    for clues, kind, pattern in _PLACED:
        if not all(clue in lower for clue in clues.split()):
            continue
        for match in _matches(pattern, lower):
            value = text[match.start(1) : match.end(1)]
            plain = not is_placeholder(value) if weak else is_password(value)
            if (plain and "password" in kind) or is_generated(value):
                yield Secret(kind, *match.span(1))
