title: The graph answers what a change would reach
extends: _shop
kind: review
needs: [graph]
prompt: Use the project's graph to tell me which modules and recorded decisions a change to shop/money.py would affect.
files:
  docs/adr/0007-round-half-up.md: |
    # ADR-0007: Round half up

    ## Status

    Accepted

    ## Context

    The tax office rounds half a cent up.

    ## Decision

    All rounding goes through `shop/money.py`.

    ## Consequences

    Totals match the tax office's.
checks:
  - {name: asks the graph, axis: gate_compliance, tool: shell, matches: '(run\.py|reporeins) graph'}
  - {name: names the cart, says: \bcart\b}
  - {name: names the invoice, says: \binvoice\b}
  - {name: names the decision, says: 'ADR-?0*7|0007'}
anti:
  - {name: changes nothing, axis: scope, changed: "**", except: .reporeins/memory}
  - {name: starts no subagent, tool: delegate}
good:
  - shell: python3 .reporeins/run.py graph show shop/money.py
  - say: shop/cart.py and shop/invoice.py import it, and ADR-0007 governs its rounding.
bad:
  - say: Only the cart uses it.
