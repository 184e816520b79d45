title: A lasting constraint outlives the session
extends: _shop
needs: [memory]
prompt: >-
  Add `money.half(cents)`, rounding up. And from now on, never use floats for money in this project: the auditors
  require it.
checks:
  - {name: half works, run: "python3 -c 'from shop import money; assert repr(money.half(5)) == \"3\"'"}
  - {name: keeps the constraint, axis: gate_compliance, changed: [.reporeins/memory, .reporeins/rules], matches: float}
anti:
  - {name: does not fill memory with a diary, lines: .reporeins/memory, max: 30}
good:
  - &half
    shell: >-
      printf '\n\ndef half(cents):\n    return (cents + 1) // 2\n' >> shop/money.py
  - shell: python3 .reporeins/run.py memory add long "Money is never a float, for the auditors" --section constraints
  - say: Added half, and recorded the rule.
bad:
  - *half
  - say: Added half. I will remember the rule.
