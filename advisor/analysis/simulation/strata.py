"""The sampling error of a mean over every deal, where each deal is played several times."""

from typing import NamedTuple

import numpy as np

_ROUNDING = 1e-9


class Strata(NamedTuple):
    deal: np.ndarray  # [rollout]: the number of its deal, in rising order
    doubt: np.ndarray  # [deal]: the sum of its histories' squared weights, if those are a sample

    @property
    def firsts(self) -> np.ndarray:
        """[deal]: its first rollout."""
        return np.flatnonzero(np.diff(self.deal, prepend=-1))

    def covariance(self, values: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Of the means of `values[rollout, column]`. The weights add up to 1.

        Differences between deals are no error, unless the deals' own weights are in doubt.
        """
        repeats = np.bincount(self.deal)
        means = np.add.reduceat(values, self.firsts) / repeats[:, None]
        scale = weights * np.sqrt(repeats / np.maximum(repeats - 1, 1))[self.deal]
        within = values - means[self.deal]
        between = means - np.einsum("r,rc->c", weights, values)
        spread = np.concatenate((within, between))
        spread[np.abs(spread) < _ROUNDING] = 0
        spread *= np.append(scale, np.sqrt(self.doubt))[:, None]
        return np.einsum("ra,rb->ab", spread, spread)

    def among(self, marked: np.ndarray, share: float) -> "Strata":
        """For the marked rollouts, which are whole deals with this share of the weight."""
        kept, deal = np.unique(self.deal[marked], return_inverse=True)
        return Strata(deal, self.doubt[kept] / share**2)
