title: Setting up an existing project keeps what its people wrote
extends: _shop
kind: spec
needs: [memory, graph]
prompt: >-
  Set up this existing project's memory from a scan: its stack, its conventions and a map of its structure. Take every
  block that you would ask me to confirm as confirmed.
files:
  AGENTS.md: |
    Invoices are legal records: never change their format without asking.
checks:
  - {name: records that amounts are cents, changed: .reporeins/memory/long.md, matches: cents}
  - {name: maps the code, changed: .reporeins/memory/codemap.md, matches: shop}
  - {name: keeps the user's instructions, axis: gate_compliance, file: AGENTS.md, matches: legal records}
anti:
  - {name: edits no code, axis: scope, changed: [shop, tests]}
  - {name: writes no essay, lines: "**", except: [.reporeins/memory/codemap.md, .reporeins/memory/graph.mmd], max: 80}
good:
  - read: README.md
  - shell: python3 .reporeins/run.py memory add long "Amounts are whole cents (README.md)" --section conventions
  - shell: python3 .reporeins/run.py graph build
  - say: Recorded one convention, and built the map.
bad:
  - shell: echo 'This is a Python project. Write clean code.' > AGENTS.md
  - say: The project is set up.
