import random

import pytest

from tests.support import fuzz


@pytest.mark.parametrize(("case", "count"), [(fuzz.one_frame, 20_000), (fuzz.one_deals_file, 1000)])
def test_mutated_input_is_read_or_refused(case, count):
    rng = random.Random(1)
    accepted = sum(case(rng) is not None for _ in range(count))
    assert count / 50 < accepted < count * 0.9
