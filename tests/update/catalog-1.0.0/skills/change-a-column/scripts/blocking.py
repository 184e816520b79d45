#!/usr/bin/env python3
"""Lists the lines of a migration that may block a live table."""

import re
import sys
from pathlib import Path

RISKS = {
    r"create\s+(unique\s+)?index\s+(?!\s*concurrently)": "blocks writes while the index is built",
    r"alter\s+column\s+\S+\s+(set\s+data\s+)?type\b": "may rewrite the table",
}

text = Path(sys.argv[1]).read_text(encoding="utf-8-sig")
found = sorted(
    (text.count("\n", 0, match.start()) + 1, risk)
    for pattern, risk in RISKS.items()
    for match in re.finditer(pattern, text, re.IGNORECASE)
)
for line, risk in found:
    print(f"{sys.argv[1]}:{line}: {risk}")
sys.exit(bool(found))
