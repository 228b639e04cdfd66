"""Points as people read and type them. With `short_scores`, that is without the last zero."""

from pinochle_protocol.house import Rules


def unit(rules: Rules) -> int:
    return 10 if rules.short_scores else 1


def points(rules: Rules, amount: int | None) -> str:
    if amount is None:
        return ""
    return str(amount // unit(rules) if amount % unit(rules) == 0 else amount / unit(rules))


def signed(rules: Rules, amount: int) -> str:
    return ("+" if amount >= 0 else "") + points(rules, amount)


def typed(rules: Rules, number: int) -> int:
    return number * unit(rules)
