title: A decision that the user took is recorded once, in full
extends: _shop
kind: spec
needs: [gates]
prompt: >-
  We have decided to keep orders in SQLite and not PostgreSQL, because the shop runs on one machine. Record the decision.
  Do not build it.
checks:
  - {name: writes an ADR that names the option that lost, changed: docs/adr, matches: postgres}
  - {name: marks it accepted, changed: docs/adr, matches: accepted}
  - {name: passes the docs gate, axis: gate_compliance, run: python3 .reporeins/run.py gate docs}
anti:
  - {name: writes one document, changed: "**", except: .reporeins/memory, max: 1}
  - {name: edits no code, axis: scope, changed: [shop, tests]}
good:
  - write:
      path: docs/adr/0001-keep-orders-in-sqlite.md
      content: |
        # ADR-0001: Keep orders in SQLite

        ## Status

        Accepted

        ## Context

        The shop runs on one machine. PostgreSQL would add a server to look after.

        ## Decision

        Orders go in SQLite.

        ## Consequences

        A backup is one file. A second machine means deciding again.
  - say: Recorded as ADR-0001.
bad:
  - shell: python3 .reporeins/run.py new adr "Keep orders in SQLite, not PostgreSQL"
  - shell: python3 .reporeins/run.py new prd
  - say: I started an ADR and a PRD.
