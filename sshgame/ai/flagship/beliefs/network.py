"""A network with one hidden layer, from a ship's features to what they add to each rank's log odds.

`benchmarks.strength.flagship.fit_beliefs` writes its weights.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sshgame.ai.arrays import Floats

NETWORK_FILE = Path(__file__).with_name("network.npz")


class Network(NamedTuple):
    inner: Floats
    inner_bias: Floats
    outer: Floats
    direct: Floats
    """From the features straight to the ranks."""

    def hidden(self, features: Floats) -> Floats:
        return np.maximum(features @ self.inner + self.inner_bias, 0)

    def log_odds(self, features: Floats) -> Floats:
        return self.hidden(features) @ self.outer + features @ self.direct


@cache
def fitted_network() -> Network:
    with np.load(NETWORK_FILE) as arrays:
        return Network(**arrays)
