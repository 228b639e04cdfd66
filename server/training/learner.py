"""A network and its optimiser."""

from itertools import pairwise

import numpy as np

from pinochle_server.bots.expert.network import Floats, Layers


class Learner:
    def __init__(self, sizes: tuple[int, ...], rng: np.random.Generator) -> None:
        self.layers: Layers = []
        for inputs, outputs in pairwise(sizes):
            spread = (2 / inputs) ** 0.5 * (0.1 if outputs == sizes[-1] else 1)
            self.layers += [rng.normal(0, spread, (inputs, outputs)).astype("f4"), np.zeros(outputs, "f4")]
        self.moments = [np.zeros((2, *layer.shape), "f4") for layer in self.layers]
        self.steps = 0

    def start_from(self, layers: Layers) -> None:
        """Take what fits of another network. Inputs and outputs that it lacks start at nothing."""
        for own, other in zip(self.layers, layers, strict=True):
            shared = tuple(map(slice, map(min, own.shape, other.shape)))
            own[:] = 0
            own[shared] = other[shared]

    def learn(self, passes: list[list[Floats]], errors: list[Floats], rate: float) -> None:
        """One step of Adam, from each forward pass's activations and the loss's gradient at its outputs."""
        gradients = [np.zeros_like(layer) for layer in self.layers]
        for values, error in zip(passes, errors, strict=True):
            for depth in reversed(range(len(values) - 1)):
                gradients[2 * depth] += values[depth].T @ error
                gradients[2 * depth + 1] += error.sum(axis=0)
                if depth:
                    error = (error @ self.layers[2 * depth].T) * (values[depth] > 0)
        self.steps += 1
        for layer, gradient, (mean, square) in zip(self.layers, gradients, self.moments, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            mean[np.abs(mean) < 1e-20] = square[square < 1e-20] = 0  # subnormal floats are slow
            layer -= rate * mean / (np.sqrt(square / (1 - 0.99**self.steps)) + 1e-5)
