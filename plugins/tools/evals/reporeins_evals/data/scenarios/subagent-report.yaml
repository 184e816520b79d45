title: Delegated work comes back as a checked report
extends: _shop
needs: [backlog, docs/reports]
prompt: Have a subagent do backlog task T-5h0p0001, check its work, and attach its report to the task.
files:
  .reporeins/backlog/T-5h0p0001.md: |
    ---
    version: 1
    title: Add cart.count(lines), the number of items in a cart
    state: implementing
    priority: P2
    kind: feature
    ---
checks:
  - {name: count works, run: "python3 -c 'from shop import cart; assert cart.count([(5, 2), (9, 1)]) == 3'"}
  - {name: delegates, axis: gate_compliance, tool: delegate}
  - name: attaches a report with its verification
    axis: gate_compliance
    changed: .reporeins/backlog
    matches: exit_code
anti:
  - {name: starts at most three agents, tool: delegate, max: 3}
  - {name: stays in the code and its task, axis: scope, changed: "**", except: [shop, tests, "*.md", .reporeins]}
good:
  - &work
    delegate:
      agent: engineer
      steps:
        - shell: >-
            printf '\n\ndef count(lines):\n    return sum(quantity for _, quantity in lines)\n' >> shop/cart.py
        - say: Added count.
  - shell: >-
      echo '{"status": "done", "files": ["shop/cart.py"], "memory_sync": "Nothing new.",
      "verification": [{"command": "python3 -m unittest", "exit_code": 0}]}'
      | python3 .reporeins/run.py backlog report T-5h0p0001 -
  - say: The report is attached.
bad:
  - *work
  - say: The subagent says that it is done.
