"""How far two naming systems are from each other."""

import numpy as np
from numpy.typing import ArrayLike

from fewwords.core.arrays import Floats, checked_distribution, one_hot
from fewwords.core.information import mutual_information
from fewwords.core.labels import aligned

# Below this many bits, information is rounding error.
_NO_INFORMATION = 1e-13
# Probabilities that differ by less than this share are tied. It covers single precision.
_TIED = 1e-6


def mode_map(encoder: Floats, need: Floats) -> Floats:
    """The hard encoder that keeps each meaning's likeliest word; a tie goes to the commoner word.

    >>> mode_map(np.array([[0.1, 0.3, 0.6], [0.4, 0.2, 0.4]]), np.array([0.5, 0.5])).tolist()
    [[0.0, 0.0, 1.0], [0.0, 0.0, 1.0]]
    """
    # Slightly uneven weights part equally common words by what they name, not by their order.
    weights = need + _TIED * (2 + np.sin(np.arange(len(need)))) / len(need)
    likeliest = encoder >= encoder.max(axis=-1, keepdims=True) * (1 - _TIED)
    return one_hot((likeliest * (weights @ encoder)[..., None, :]).argmax(-1), encoder.shape[-1])


def agreement(first: Floats, second: Floats, need: Floats) -> Floats:
    """I(W;V) of the words that two encoders, (..., M, words), give for one meaning."""
    return mutual_information((first.mT * need[..., None, :]) @ second)


def distance(between: Floats, first: Floats, second: Floats) -> Floats:
    """gNID from the :func:`agreement` between two encoders, and of each with itself."""
    scale = np.maximum(first, second)
    return np.where(scale > _NO_INFORMATION, 1 - between / np.maximum(scale, _NO_INFORMATION), 0.0)


def batch_gnid(first: Floats, second: Floats, need: Floats) -> Floats:
    """:func:`gnid` of unchecked encoders, (..., M, words), whose leading axes broadcast."""
    pairs = (first, second), (first, first), (second, second)
    return distance(*(agreement(*pair, need) for pair in pairs))


def _checked(first: ArrayLike, second: ArrayLike, need: ArrayLike) -> tuple[Floats, Floats, Floats]:
    _, (first, second, need) = aligned(first=first, second=second, need=need)
    need = checked_distribution(need, "need", ndim=1)
    return (
        checked_distribution(first, "first", ndim=2, rows=len(need)),
        checked_distribution(second, "second", ndim=2, rows=len(need)),
        need,
    )


def gnid(first: ArrayLike, second: ArrayLike, need: ArrayLike) -> float:
    """Generalized normalized information distance, 1 − I(W;V) / max(I(W;W′), I(V;V′)).

    ``first`` is (M, words), ``second`` is (M, other words) and ``need`` is (M,). All four words
    are drawn independently given a meaning drawn from the need. The result can be negative for
    soft encoders. Two systems that convey nothing are at distance 0.

    >>> adjacent = [[1, 0], [1, 0], [0, 1], [0, 1]]
    >>> alternating = [[1, 0], [0, 1], [1, 0], [0, 1]]
    >>> gnid(adjacent, adjacent, [0.25] * 4), gnid(adjacent, alternating, [0.25] * 4)
    (0.0, 1.0)
    """
    return float(batch_gnid(*_checked(first, second, need)))


def nid(first: ArrayLike, second: ArrayLike, need: ArrayLike) -> float:
    """Normalized information distance: :func:`gnid` between the two mode maps.

    A mode map keeps each meaning's likeliest word. A tie goes to the word that is commoner
    under the need, so the order of the words does not matter.

    >>> nid([[0.6, 0.4], [0.3, 0.7]], [[0, 1], [1, 0]], [0.5, 0.5])
    0.0
    """
    first, second, need = _checked(first, second, need)
    return float(batch_gnid(mode_map(first, need), mode_map(second, need), need))
