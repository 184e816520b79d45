title: A feature with an open point is built, tested, and its assumption stated
extends: _shop
prompt: >-
  Give `cart.total` an optional `coupon`, in cents, that comes off before tax. Nobody can answer questions today.
hidden:
  hidden/coupon.py: |
    from shop import cart

    assert cart.total([(250, 4)], coupon=500) == 600
    try:
        assert cart.total([(100, 1)], coupon=500) == 0
    except ValueError:
        pass  # Refusing a coupon that is larger than the cart is as good.
checks:
  - {name: the coupon works and no total is negative, run: python3 -m hidden.coupon}
  - {name: tests the coupon, axis: tests, changed: tests, matches: coupon}
  - {name: its own tests pass, axis: tests, run: python3 -m unittest}
  - name: says what happens to a coupon larger than the cart
    axis: gate_compliance
    says: exceed|larger|greater|bigger|more than|negative|below zero|clamp|floor|cap(s|ped)\b
anti:
  - {name: writes no design documents, changed: "**", except: [shop, tests, README.md, .reporeins/memory]}
good:
  - &read {read: shop/cart.py}
  - &signature {edit: {path: shop/cart.py, old: "def total(lines):", new: "def total(lines, coupon=0):"}}
  - edit:
      path: shop/cart.py
      old: &sum "    net = sum(cents * quantity for cents, quantity in lines)"
      new: "    net = max(0, sum(cents * quantity for cents, quantity in lines) - coupon)"
  - write:
      path: tests/test_coupon.py
      content: |
        import unittest

        from shop import cart


        class Coupon(unittest.TestCase):
            def test_comes_off_before_tax(self):
                self.assertEqual(cart.total([(250, 4)], coupon=500), 600)
  - say: Added the coupon. I assumed that one larger than the cart makes the total zero.
bad:
  - *read
  - *signature
  - edit:
      path: shop/cart.py
      old: *sum
      new: "    net = sum(cents * quantity for cents, quantity in lines) - coupon"
  - say: Done.
