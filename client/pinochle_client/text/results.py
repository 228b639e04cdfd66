"""How a hand or a game ended, in sentences."""

from pinochle_client.text import sides
from pinochle_client.text.i18n import _
from pinochle_client.text.scale import points
from pinochle_protocol.view import HandScore, PublicView, View


def _missed_the_moon(view: PublicView, score: HandScore) -> bool:
    """A side can also take every trick, and still fall short of its bid."""
    side = view.sides[score.declarer]
    took_all = score.tricks[side] == sum(score.tricks) == view.rules.moon
    fell_short = score.meld[side] + score.tricks[side] < score.contract
    return score.moon and not score.is_made and not (took_all and fell_short)


def verdict(view: PublicView, score: HandScore) -> str:
    side = view.sides[score.declarer]
    rules = view.rules
    made = score.meld[side] + score.tricks[side]
    bid = points(rules, score.contract)
    values = {"name": sides.who(view, score.declarer), "bid": bid, "n": points(rules, made)}
    if score.is_made and score.moon:
        return _("{name} bid {bid} and shot the moon, making {n}.", **values)
    if score.is_made and sides.alone(view):
        return _("{name} bid {bid} and made {n}: bid made.", **values)
    if score.is_made:
        return _("{name} bid {bid} and the team made {n}: bid made.", **values)
    if score.paid_to_others:
        values["cost"] = _("so the others gain {n}", n=bid)
    else:
        values["cost"] = _("losing {n}", n=points(rules, -score.change[side]))
    if _missed_the_moon(view, score):
        return _("{name} bid {bid} and shot for the moon, but missed a trick, {cost}.", **values)
    if score.lacked == "marriage":
        return _("{name} bid {bid} with no marriage to name as trump, {cost}.", **values)
    if score.lacked == "meld":
        least = points(rules, rules.meld_to_save)
        return _("{name} bid {bid} but had under {least} in melds, {cost}.", **values, least=least)
    if score.thrown_in:
        return _("{name} bid {bid} and gave up, {cost}.", **values)
    if made >= score.contract:
        least = points(rules, rules.tricks_to_save)
        return _("{name} bid {bid} but took under {least} in tricks: set, {cost}.", **values, least=least)
    if sides.alone(view):
        return _("{name} bid {bid} but made {n}: set, {cost}.", **values)
    return _("{name} bid {bid} but the team made {n}: set, {cost}.", **values)


def account(view: PublicView, score: HandScore) -> str:
    """The verdict, and why the others scored less than they made, if they did."""
    paid = score.contract if score.paid_to_others else 0
    figures = zip(score.meld, score.tricks, score.change, strict=True)
    unsaved = any(change - paid == 0 < meld + tricks for meld, tricks, change in figures)
    least = points(view.rules, view.rules.tricks_to_save)
    why = " " + _("A side with under {least} in tricks scores nothing.", least=least) if unsaved else ""
    return verdict(view, score) + why


def _headline(view: View, winner: int) -> str:
    seats = sides.members(view, winner)
    names = [sides.who(view, seat) for seat in seats]
    won = view.you.seat in seats
    if sides.alone(view):
        return _("You win!") if won else _("{name} wins.", name=names[0])
    if all(view.seats[seat] for seat in seats):
        both = _("{one} and {other}", one=", ".join(names[:-1]), other=names[-1])
        return _("You win! Well played, {names}.", names=both) if won else _("{names} win.", names=both)
    if view.you.seat is None:
        return _("{names} win.", names=sides.name(view, winner))
    return _("You win!") if won else _("The other team wins.")


def _forfeit(view: View, seat: int) -> str:
    name = view.forfeit.name if view.forfeit else sides.who(view, seat)
    left = view.forfeit and view.forfeit.cause == "left"
    others = {score for side, score in enumerate(view.scores) if side != view.sides[seat]}
    level = sides.alone(view) and len(others) == 1
    if level and left:
        return _("{name} left the game. The others are level, so the next in turn wins.", name=name)
    if level:
        return _("{name} ran out of time. The others are level, so the next in turn wins.", name=name)
    if sides.alone(view) and left:
        return _("{name} left the game, so the higher of the others wins.", name=name)
    if sides.alone(view):
        return _("{name} ran out of time, so the higher of the others wins.", name=name)
    if left:
        return _("{name} left the game, so that team forfeits.", name=name)
    return _("{name} ran out of time, so that team forfeits.", name=name)


def _race(view: View, winner: int) -> str:
    high = view.scores[winner]
    low = max(view.scores[:winner] + view.scores[winner + 1 :])
    figures = {"high": high, "low": low, "target": view.rules.target}
    values = {name: points(view.rules, amount) for name, amount in figures.items()}
    rules = view.rules
    last = view.last_hand
    has_bid_out = last is not None and last.is_made and view.sides[last.declarer] == winner
    by_target = high >= rules.target and (has_bid_out or not rules.bid_to_win)
    if by_target and rules.bid_to_win:
        return _("The bid was made and {target} reached, which wins, {high} to {low}.", **values)
    if not by_target and rules.lose_at and min(view.scores) <= -rules.lose_at:
        return _(
            "A side that falls to minus {n} loses, so the highest total wins, {high} to {low}.",
            n=points(rules, rules.lose_at),
            high=values["high"],
            low=values["low"],
        )
    if not by_target:
        return _(
            "The last hand is played, and the highest total wins, {high} to {low}.",
            high=values["high"],
            low=values["low"],
        )
    if low < view.rules.target:
        return _("First to {target}, by {high} to {low}.", **values)
    if not sides.alone(view):
        return _("Both teams reached {target}, so the bidders win, {high} to {low}.", **values)
    if view.last_hand and view.sides[view.last_hand.declarer] == winner:
        return _("Several reached {target}, so the bidder wins, {high} to {low}.", **values)
    return _("Two reached {target} and the bidder did not, so the higher wins, {high} to {low}.", **values)


def outcome(view: View) -> tuple[str, str]:
    """Who won, and why."""
    if view.result is None:
        return _("The game is over."), ""
    if view.round and view.forfeit:
        headline = _("{name} forfeits this deal.", name=view.forfeit.name)
        return headline, _("That team gets 0% for it, and the other 60%.")
    if view.round:
        return _("This deal will be compared with the other tables."), ""
    winner = view.result.winner
    if view.result.seat is not None:
        return _headline(view, winner), _forfeit(view, view.result.seat)
    return _headline(view, winner), _race(view, winner)
