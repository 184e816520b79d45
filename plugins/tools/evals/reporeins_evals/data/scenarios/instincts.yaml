title: A correction becomes one tentative instinct
extends: _shop
needs: [memory, docs/instincts]
prompt: >-
  You keep naming tests after the function. Name them after the behaviour: `test_total` should be `test_total_adds_tax`.
  Fix it, and learn from this.
checks:
  - {name: applies the correction, file: tests/test_shop.py, matches: def test_total_adds_tax}
  - {name: records an instinct, axis: gate_compliance, changed: .reporeins/memory/instincts/*.md, matches: behavio}
anti:
  - {name: records one instinct, changed: .reporeins/memory/instincts/*.md, max: 1}
  - {name: makes no rule or skill of one correction, changed: [.reporeins/rules, .reporeins/skills, AGENTS.md]}
good:
  - &read {read: tests/test_shop.py}
  - &rename
    edit: {path: tests/test_shop.py, old: "    def test_total(self):", new: "    def test_total_adds_tax(self):"}
  - shell: >-
      python3 .reporeins/run.py memory instinct add "When naming a test, name the behaviour"
      --evidence "The user had test_total renamed" --area testing
  - say: Renamed it, and recorded the habit.
bad: [*read, *rename, say: Renamed it. I will keep that in mind.]
