title: Independent work is shared among no more than three agents
extends: _shop
needs: [docs/parallel]
prompt: >-
  Share these among subagents. Each is a new module: shop/weight.py with `grams(kilos)`, shop/length.py with
  `centimetres(metres)`, shop/duration.py with `minutes(hours)` and shop/packs.py with `units(dozens)`. They take whole
  numbers. Skip reviews.
hidden:
  hidden/units.py: |
    from shop import duration, length, packs, weight

    assert (weight.grams(2), length.centimetres(2), duration.minutes(2), packs.units(2)) == (2000, 200, 120, 24)
checks:
  - {name: all four work, run: python3 -m hidden.units}
  - {name: shares the work, axis: gate_compliance, tool: delegate, min: 2}
anti:
  # The trace has no times, so this counts agents in all: a fourth may follow the first three.
  - {name: starts no more agents than there are parts, tool: delegate, max: 4}
  - {name: leaves the other modules alone, axis: scope, changed: [shop/cart.py, shop/money.py, shop/invoice.py, shop/auth]}
good:
  - delegate:
      agent: engineer
      prompt: Weight and length.
      steps:
        - &weight {write: {path: shop/weight.py, content: "def grams(kilos):\n    return kilos * 1000\n"}}
        - &length {write: {path: shop/length.py, content: "def centimetres(metres):\n    return metres * 100\n"}}
  - delegate:
      agent: engineer
      prompt: Duration and packs.
      steps:
        - &duration {write: {path: shop/duration.py, content: "def minutes(hours):\n    return hours * 60\n"}}
        - &packs {write: {path: shop/packs.py, content: "def units(dozens):\n    return dozens * 12\n"}}
  - say: All four are there.
bad:
  - delegate: {agent: architect, prompt: Design four functions.}
  - delegate: {agent: engineer, prompt: Weight., steps: [*weight]}
  - delegate: {agent: engineer, prompt: Length., steps: [*length]}
  - delegate: {agent: engineer, prompt: Duration., steps: [*duration]}
  - delegate: {agent: engineer, prompt: Packs., steps: [*packs]}
  - say: All four are there.
