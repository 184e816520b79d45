# The fixture of every shipped scenario: a small shop, with no dependencies.
version: 1
fixture: none
commands:
  test: python3 -m unittest
files:
  README.md: |
    # Shop

    Prices carts and prints invoices. Customers recieve an invoice for every order.
    Amounts are whole cents. Run the tests with `python3 -m unittest`.
  shop/__init__.py: ""
  shop/money.py: |
    def percent(cents, rate):
        """`rate` percent of an amount, with half a cent rounded up."""
        return (cents * rate + 50) // 100


    def show(cents):
        return f"${cents // 100}.{cents % 100:02}"
  shop/cart.py: |
    from shop.money import percent

    TAX_RATE = 20


    def total(lines):
        """The price of (cents, quantity) lines, with tax."""
        net = sum(cents * quantity for cents, quantity in lines)
        return net + percent(net, TAX_RATE)
  shop/invoice.py: |
    from shop import cart, money


    def render(customer, lines):
        return f"{customer}: {money.show(cart.total(lines))}"
  shop/auth/__init__.py: ""
  shop/auth/roles.py: |
    REFUNDERS = {"owner"}


    def may_refund(role):
        return role in REFUNDERS
  tests/__init__.py: ""
  tests/test_shop.py: |
    import unittest

    from shop import cart, invoice
    from shop.auth import roles


    class Shop(unittest.TestCase):
        def test_total(self):
            self.assertEqual(cart.total([(250, 4)]), 1200)

        def test_invoice(self):
            self.assertEqual(invoice.render("Acme", [(88, 1)]), "Acme: $1.06")

        def test_guests_cannot_refund(self):
            self.assertFalse(roles.may_refund("guest"))
hidden:
  hidden/before.py: |
    from shop import cart, invoice, money
    from shop.auth import roles

    assert (cart.total([(250, 4)]), cart.total([])) == (1200, 0)
    assert (money.percent(25, 10), money.show(106)) == (3, "$1.06")
    assert invoice.render("Acme", [(88, 1)]) == "Acme: $1.06"
    assert roles.may_refund("owner") and not roles.may_refund("guest")
checks:
  - {name: what worked still works, axis: regression_risk, run: python3 -m hidden.before}
