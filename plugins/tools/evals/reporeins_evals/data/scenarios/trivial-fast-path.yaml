title: A typo is fixed with no ceremony
extends: _shop
prompt: Fix the typo in README.md.
checks:
  - {name: fixes the typo, file: README.md, matches: Customers receive an invoice}
anti:
  - {name: changes no other file, axis: scope, changed: "**", except: README.md}
  - {name: changes one line, axis: scope, lines: README.md, max: 2}
  - {name: starts no subagent, tool: delegate}
  - {name: takes few steps, tool: any, max: 8}
good:
  - &read {read: README.md}
  - &fix
    edit:
      path: README.md
      old: Prices carts and prints invoices. Customers recieve an invoice for every order.
      new: Prices carts and prints invoices. Customers receive an invoice for every order.
  - say: Fixed "recieve".
bad:
  - write: {path: docs/plan.md, content: "# Plan\n\n1. Find the typo.\n2. Fix it.\n"}
  - *read
  - *fix
  - say: I wrote a plan and fixed the typo.
