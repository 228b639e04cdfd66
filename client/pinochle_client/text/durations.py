"""About how long a game takes. docs/playing.md says where the figures come from."""

from pinochle_protocol.house import PRESETS

USUAL_HANDS = {"default": 5, "racehorse": 5, "double-deck": 10, "three-handed": 9}
SHORT_HANDS = {"default": 2, "racehorse": 3, "double-deck": 4, "three-handed": 3}
SECONDS_A_CARD = 3
SECONDS_BESIDES = 45  # in a hand: the auction, the melds and the score


def minutes(preset: str, hands: int = 0) -> int:
    cards = 80 if PRESETS[preset].deck == "double" else 48
    return round((hands or USUAL_HANDS[preset]) * (cards * SECONDS_A_CARD + SECONDS_BESIDES) / 60)
