"""A small project, and what a model might propose for it."""

import json

from tests.evals.kit import write_script

FILES = {
    "README.md": "\ufeff# Shop\r\n\r\nRun `make deps` first.\r\nPrices are whole\r\ncents.\r\n",
    "api/orders.py": "def order():\n    raise ApiError(404)\n",
}
PRICES = [{"file": "README.md", "quote": "Prices are whole cents."}]
ERRORS = [{"file": "api/orders.py", "quote": "raise ApiError(404)"}]
FACT = {"text": "Keep prices in cents, as in {{ price }}.", "evidence": PRICES}
STEP = {"role": "install", "command": "make deps", "evidence": PRICES}
RULE = {
    "name": "api-errors",
    "description": "Errors: the API's",
    "globs": ["api/**/*.py"],
    "text": "Raise ApiError, which the router turns into a reply.",
    "evidence": ERRORS,
}
SCENARIO = {
    "name": "refund",
    "title": "Uses the project's error",
    "prompt": "Refuse a second refund.",
    "changes": ["api/**"],
    "matches": "raise ApiError",
    "evidence": ERRORS,
}
PROPOSAL = {"context": [FACT], "rules": [RULE], "setup": [STEP], "scenarios": [SCENARIO]}


def says(answer):
    return {"say": f"Here it is.\n```json\n{json.dumps(answer)}\n```"}


def agent(repo, *steps):
    return "--agent", f"--agent-script={write_script(repo, *steps)}"
