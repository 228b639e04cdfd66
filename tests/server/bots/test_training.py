import hashlib
import json
import runpy
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from pinochle_protocol.house import DEFAULT, PRESETS
from pinochle_server.bots.expert.network import bidders_weights, learned, read, shipped_weights
from pinochle_server.rules.game_form import FORMS, form_of

SERVER = Path(__file__).parents[3] / "server"


@pytest.fixture
def train(monkeypatch):
    """As `python -m training` does."""
    monkeypatch.syspath_prepend(SERVER)

    def train(*arguments):
        monkeypatch.setattr(sys, "argv", ["training", *map(str, arguments)])
        runpy.run_module("training", run_name="__main__")

    return train


def record_of(weights):
    record = json.loads(weights.with_suffix(".json").read_text("utf-8"))
    assert record["sha256"] == hashlib.sha256(weights.read_bytes()).hexdigest()
    return record


@pytest.mark.parametrize("form", FORMS.values(), ids=lambda form: form.name)
def test_the_record_beside_the_shipped_weights_is_theirs(form):
    assert {"command", "seed", "rounds"} <= record_of(shipped_weights(form)).keys()


def test_a_run_records_how_it_made_its_weights(tmp_path, train):
    weights = tmp_path / "new.npz"
    train(weights, "--rounds", 2)
    first = record_of(weights)
    assert (first["seed"], first["rounds"]) == (1, 2)
    train(weights, "--rounds", 1, "--seed", 7, "--refine", weights, "--overwrite")
    second = record_of(weights)
    assert (second["seed"], second["rounds"], second["refined_from"]) == (7, 1, first)
    assert "--rounds 1 --seed 7 --refine" in second["command"]
    for name in ("player", "judge"):
        assert [layer.shape for layer in read(name, weights)] == [
            each.shape for each in learned(name, form_of(DEFAULT))
        ]


@pytest.mark.parametrize("name", ["old.npz", "old.json"])
def test_it_overwrites_nothing_unasked(tmp_path, train, capsys, name):
    (tmp_path / name).write_text("kept")
    with pytest.raises(SystemExit):
        train(tmp_path / "old.npz", "--rounds", 1)
    assert "--overwrite replaces it" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("kind", [["--bidder"], ["--bidder", "--late"]], ids=" ".join)
def test_a_bidder_can_be_learned_for_each_preset(tmp_path, train, preset, kind):
    words = record_of(shipped := bidders_weights(PRESETS[preset], "--late" in kind))["command"].split()
    assert dict(pairwise(words)).get("--rules", "default") == preset and set(kind) <= set(words)
    train(weights := tmp_path / "new.npz", *kind, "--rules", preset, "--rounds", 2)
    assert [layer.shape for layer in read("bidder", weights)] == [
        each.shape for each in read("bidder", shipped)
    ]
