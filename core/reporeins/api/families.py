"""Which maker's line a model belongs to, as far as its id tells."""

import re

WORDS = {
    "claude": ("claude", "opus", "sonnet", "haiku", "fable"),
    "gpt": ("gpt", "chatgpt", "codex"),
    "gemini": ("gemini", "gemma"),
    "mistral": ("mistral", "mixtral", "codestral", "devstral", "magistral"),
    **{name: (name,) for name in ("deepseek", "glm", "grok", "kimi", "llama", "minimax", "qwen")},
}
FAMILY_OF = {word: name for name, words in WORDS.items() for word in words}


def family(model: str) -> str:
    """`claude` for `opus` and for `bedrock/us.anthropic.claude-opus-5`; empty where unknown.

    The provider before a slash says nothing: one provider serves many families.
    """
    name = model.lower().rpartition("/")[2]
    known = (FAMILY_OF[word] for word in re.findall("[a-z]+", name) if word in FAMILY_OF)
    return next(known, "gpt" if re.match(r"o\d\b", name) else "")
