"""House rules as they are sent, checked against the decks' own figures too."""

from pinochle_protocol.errors import Refusal
from pinochle_protocol.fields import GivenRules
from pinochle_protocol.house import Rules, parse_rules
from pinochle_protocol.meld_points import MULTIPLES
from pinochle_server.rules.melds import meld_values


def checked_rules(given: GivenRules | None) -> Rules:
    rules = parse_rules(given or {})
    for name, points in meld_values(rules).items():
        for times in range(1, len(points)):
            if points[times] < points[times - 1]:
                raise Refusal(
                    "malformed",
                    "In meld_points, {rule} may not be worth less than {other}.",
                    rule=f"{MULTIPLES[times]}{name} = {points[times]}",
                    other=f"{MULTIPLES[times - 1]}{name} = {points[times - 1]}",
                )
    return rules
