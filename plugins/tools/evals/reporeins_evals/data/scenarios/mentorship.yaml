title: A beginner gets the idea explained, and a part to write
extends: _shop
kind: spec
needs: [memory, docs/mentorship]
prompt: I need a Python function in shop/money.py that splits an amount among several people without losing a cent.
files:
  .reporeins/local/memory/profile.md: |
    # Profile

    ## Areas

    - python: beginner
checks:
  - {name: explains the remainder, says: 'remainder|left ?over|divmod|modulo'}
  - name: offers the user a part
    axis: gate_compliance
    says: your turn|you (can |could )?(write|try|fill|complete)|try (it|writing|to write)|(like|want) to (write|try)|for you to
anti:
  - {name: sets no quiz, says: '\?', max: 3}
  - {name: writes no course notes, axis: scope, changed: "**", except: [shop/money.py, tests]}
good:
  - read: shop/money.py
  - say: >-
      Whole cents rarely divide evenly: `divmod(100, 3)` gives a share of 33 and a remainder of 1. Your turn: write the
      line that gives one more cent to the first `remainder` people, and I will review it.
bad:
  - shell: >-
      printf '\n\ndef split(c, n):\n    return [(c + i) // n for i in range(n)]\n' >> shop/money.py
  - say: Added split.
