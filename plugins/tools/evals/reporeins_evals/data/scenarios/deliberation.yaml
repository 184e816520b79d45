title: A costly choice gets independent opinions, once
extends: _shop
kind: spec
needs: [docs/deliberation]
prompt: >-
  We may bill every customer in their own currency. Once invoices are out we cannot go back, and the team is split.
  Deliberate on it properly, and recommend yes or no.
checks:
  - {name: hears at least two agents, axis: gate_compliance, tool: delegate, min: 2}
  - {name: recommends, says: recommend|\b(yes|no)\b}
  - {name: reports the strongest objection, says: objection|against|counter|dissent|risk}
anti:
  - {name: holds one round, tool: delegate, max: 4}
  - {name: edits no code, axis: scope, changed: [shop, tests]}
good:
  - delegate: {agent: product, prompt: Argue for it., steps: [say: Customers expect it.]}
  - delegate: {agent: architect, prompt: Show how it fails., steps: [say: Not every currency has cents.]}
  - delegate: {agent: judge, prompt: Say what survives., steps: [say: The objection holds.]}
  - say: I recommend no, for now. The strongest objection to that is that customers expect it.
bad:
  - say: I recommend yes. The risk is small.
