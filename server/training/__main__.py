"""Learns the expert's two networks by self-play, and records how in a .json file beside them."""

import argparse
import hashlib
import json
import shlex
import sys
from pathlib import Path

import numpy as np

from pinochle_protocol.house import DEFAULT, Rules
from pinochle_server.bots.expert.network import learned
from training.learner import Learner
from training.self_play import one_round


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("to", type=Path, help="the .npz file to write")
    parser.add_argument("--rounds", type=int, default=15_000)
    parser.add_argument("--seed", type=int, help="1, or 2 with --refine")
    parser.add_argument("--refine", type=Path, metavar="FROM", help="go on from these weights, more gently")
    parser.add_argument("--overwrite", action="store_true", help="replace the file and its record")
    arguments = parser.parse_args()
    if arguments.seed is None:
        arguments.seed = 2 if arguments.refine else 1
    if arguments.rounds < 1 or arguments.seed < 0:
        parser.error("--rounds must be at least 1, and --seed at least 0")
    if arguments.to.suffix != ".npz" or not arguments.to.parent.is_dir():
        parser.error(f"{arguments.to} must end in .npz, and be in a folder that exists")
    if arguments.refine and not arguments.refine.is_file():
        parser.error(f"{arguments.refine} is not a file")
    for path in (arguments.to, arguments.to.with_suffix(".json")):
        if path.exists() and not arguments.overwrite:
            parser.error(f"{path} exists; --overwrite replaces it")
    return arguments


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _record_of(weights: Path) -> object:
    path = weights.with_suffix(".json")
    return json.loads(path.read_text("utf-8")) if path.exists() else {"sha256": _sha256(weights)}


def main() -> None:
    arguments = _arguments()
    rng, vigour = np.random.default_rng(arguments.seed), 0.4 if arguments.refine else 1
    player, judge = Learner((192, 96, 64, 24), rng), Learner((384, 96, 32, 1), rng)
    command = shlex.join(["python", "-m", "training", *sys.argv[1:]])
    record = {"command": command, "seed": arguments.seed, "numpy": np.__version__}
    if arguments.refine:
        player.layers, judge.layers = learned("player", arguments.refine), learned("judge", arguments.refine)
        record["refined_from"] = _record_of(arguments.refine)
    for done in range(1, arguments.rounds + 1):
        left = vigour * (1 - done / arguments.rounds)
        counters = rng.choice(["simple", "simple", "classic", "middle"]).item()
        house = Rules(must_trump=rng.random() < 0.6, must_beat=rng.random() < 0.6, counters=counters)
        rate, curiosity = 0.0001 * vigour + 0.002 * left, 0.002 + 0.012 * left
        one_round(player, judge, rng, DEFAULT if done % 4 else house, rate, curiosity)
        if done % 500 == 0 or done == arguments.rounds:
            nets = {"player": player.layers, "judge": judge.layers}
            named = {f"{name}{n}": layer.astype("f2") for name in nets for n, layer in enumerate(nets[name])}
            np.savez_compressed(arguments.to, **named)  # type: ignore[arg-type]
            saved = {"sha256": _sha256(arguments.to), "rounds": done, **record}
            arguments.to.with_suffix(".json").write_text(json.dumps(saved, indent=2) + "\n", "utf-8")
            print(f"{done} of {arguments.rounds} rounds", flush=True)


if __name__ == "__main__":
    main()
