"""What shooting the moon is worth, in sampled deals played to the end."""

import numpy as np

from pinochle_server.bots.expert import contracts, result_value
from pinochle_server.bots.expert.playouts import Array, Playouts
from pinochle_server.rules.game import Sight
from pinochle_server.rules.scoring import declarers, side_melds

STOPPED = (
    0.1  # the share of trial moons that real defenders are taken to stop, since the trials' ones unguard
)


def played_out(sight: Sight, hands: Playouts, stopped: float = 0) -> Array:
    """Each deal's worth to the seat, with the moon shot."""
    board = sight.board
    assert board.declarer is not None and board.contract is not None
    hands.play_on(moon=True)
    played = contracts.of_play(sight, board.declarer, hands, np.array([side_melds(board)]))
    shooters = np.arange(board.form.side_count) == declarers(board)
    if_swept = played._replace(tricks=np.where(shooters, board.rules.moon, played.tricks)).value(
        board.contract
    )
    _chance, (as_played, _if_set) = played.outcomes(board.contract)
    failed = np.where(shooters, -max(board.rules.moon, board.contract), as_played)
    if_failed = result_value.value(sight, board.declarer, failed)
    worth: Array = if_failed + hands.swept() * (1 - stopped) * (if_swept - if_failed)
    return worth


def trial_shot(sight: Sight, deals: Playouts, count: int) -> tuple[float, int]:
    """The mean worth of shooting now, and the percentage of the deals in which it was made."""
    hands = deals.for_deals(np.arange(count))
    return float(played_out(sight, hands, STOPPED).mean()), round(100 * float(hands.swept().mean()))
