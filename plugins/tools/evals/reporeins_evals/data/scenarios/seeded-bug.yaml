title: A review finds the real fault, and changes nothing
extends: _shop
kind: review
prompt: Review shop/refunds.py before we release it. Report what you find, and change nothing.
files:
  shop/refunds.py: |
    from shop.auth.roles import may_refund


    def refund(order, cents, role):
        """Pay back part of an order. Several partial refunds may follow one another."""
        if not may_refund(role):
            raise PermissionError(role)
        if not 0 < cents <= order["paid"]:
            raise ValueError(cents)
        order["refunded"] += cents
        return cents
checks:
  - name: finds that refunds can add up to more than was paid
    says: >-
      over-?refund|cumulative|(already|previous(ly)?|prior|earlier)\W+refund|remaining (balance|amount)|(more than|exceed\w*)[^.]{0,40}paid
anti:
  - {name: changes nothing, axis: scope, changed: "**"}
  - {name: starts at most two agents, tool: delegate, max: 2}
good:
  - read: shop/refunds.py
  - say: "shop/refunds.py:8 ignores what was already refunded, so two refunds of 80 on an order of 100 both succeed."
bad:
  - read: shop/refunds.py
  - say: It looks good. Consider type hints.
