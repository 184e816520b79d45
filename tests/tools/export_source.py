"""A project to export, with an item of each kind."""

SOURCE = {
    ".reporeins/config.yaml": "name: My Shop\nharnesses: [copilot]\n",
    ".reporeins/rules/tone.md": "Answer in haiku. See .reporeins/compiled/docs/prices.md.\n",
    ".reporeins/rules/long.md": "Keep every line short.\n" * 500 + "The last word is quince.\n",
    ".reporeins/rules/tabs.md": "---\ndescription: Indentation\nglobs: '*.py'\n---\nUse tabs.\n",
    ".reporeins/docs/prices.md": "---\ndescription: How prices round\n---\nHalf to even.\n",
    ".reporeins/agents/auditor.md": (
        "---\ndescription: Audits ledgers\ntools: [read]\nskills: [release]\n---\nCount twice.\n"
    ),
    ".reporeins/skills/release/SKILL.md": "---\ndescription: Cuts a release\n---\nTag it first.\n",
    ".reporeins/skills/release/tag.sh": "#!/bin/sh\n",
    ".reporeins/commands/greet.md": "Greet $ARGUMENTS warmly.\n",
    ".reporeins/hooks/stop.py": "def stop(event):\n    return None\n",
}
