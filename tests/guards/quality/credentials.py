"""Credentials of the right shapes, drawn at random, so that the repository holds none."""

import random
import re
import string

ALNUM = string.ascii_letters + string.digits
ALPHABETS = {
    "a": ALNUM,
    "b": ALNUM + "+/",
    "u": ALNUM + "-_",
    "d": string.digits,
    "h": "0123456789abcdef",
    "k": string.ascii_uppercase + "234567",
}
EDGE = "-----{} PRIVATE " + "KEY-----"
SHAPES = {
    "anthropic": "sk-" + "ant-api03-<u93>AA",
    "aws_id": "AK" + "IA<k16>",
    "aws_secret": "<b40>",
    "github": "gh" + "p_<a36>",
    "github_fine": "github" + "_pat_<a22>_<a59>",
    "google": "AI" + "zaSy<u33>",
    "hex": "<h64>",
    "jwt": "ey" + "J<a17>.ey" + "J<a50>.<u43>",
    "password": "<a9><d2><a11>",
    "pem": f"{EDGE.format('BEGIN')}\n<b64>\n<b64>\n<b42>==\n{EDGE.format('END')}",
    "pem_json": f"{EDGE.format('BEGIN')}\\n<b64>\\n<b42>==\\n{EDGE.format('END')}",
    "sendgrid": "S" + "G.<u22>.<u43>",
    "slack": "xo" + "xb-<d12>-<d13>-<a24>",
    "stripe": "sk" + "_live_<a32>",
    "uuid": "<h8>-<h4>-4<h3>-a<h3>-<h12>",
}


def draw(shape, seed=0):
    rng = random.Random(f"{shape}{seed}")
    return re.sub(
        r"<(\w)(\d+)>", lambda m: "".join(rng.choices(ALPHABETS[m[1]], k=int(m[2]))), SHAPES[shape]
    )


def fill(text, seed=0):
    """Replace each `«shape»`."""
    return re.sub(r"«(\w+)»", lambda match: draw(match[1], seed), text)
