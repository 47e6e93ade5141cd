"""What each word contributes to F, and merging the words that do not pay."""

import numpy as np

from fewwords.core.arrays import Floats, Integers
from fewwords.core.compiled import inner
from fewwords.core.elementary import log
from fewwords.core.policy import Limits
from fewwords.core.update import FLOOR, Bottleneck, Listener

# A word that no meaning uses with this probability is dead, however rare those meanings are.
_DEAD = 1e-5
# A word that some meaning uses with this probability pays for itself, and needs no test.
_SECURE = 0.9
# In nats. A word that conveys another's favorite meaning this much worse is no neighbor of it.
_FAR = 3.0
# In place of the cost of a word that is already part of a merge.
_TAKEN = 1e300


@inner
def _information(uses: Floats, one: int, other: int, weights: Floats, mass: float) -> float:
    """The term of I(X;W) of two words taken as one, from q(w|x), p(x) and their joint mass."""
    total = 0.0
    for x in range(len(weights)):
        use = uses[one, x] + uses[other, x]
        total += weights[x] * use * log(use / mass + FLOOR)
    return total


@inner
def review(
    problem: Bottleneck, listener: Listener, beta: float, limits: Limits
) -> tuple[float, float, int, Integers]:
    """An encoder's complexity and accuracy, how many words should stay, and who absorbs each word.

    A word is absorbed by its nearest neighbor if it is dead, if that does not raise F, or if it is
    the cheapest to lose while there are too many. A word that stays absorbs itself, and at most
    one other.
    """
    need, prior, (encoder, mass, by_state, affinity) = problem.need, problem.prior, listener
    words = len(mass)
    owners, costs, complexity, accuracy = np.empty(words, np.int64), np.empty(words), 0.0, 0.0
    for w in range(words):
        said = _information(encoder, w, w, need, 2 * mass[w]) / 2
        heard = _information(by_state, w, w, prior, 2 * mass[w]) / 2
        owners[w], costs[w] = w, said / beta - heard
        complexity, accuracy = complexity + said, accuracy + heard

    crowded, staying, least, cheapest = words > limits.max_words, words, 1e300, (0, 0)
    for w in range(words if words > 1 else 0):
        # A word for meanings that are never needed has only the floor for a mass.
        unneeded, secured = mass[w] < 1e6 * FLOOR, 0
        for m in range(len(need)):
            secured += encoder[w, m] > _SECURE
        if costs[w] == _TAKEN or (secured and not unneeded and not crowded):
            continue
        favorite, peak = 0, 0.0
        for m in range(len(need)):
            if encoder[w, m] > peak:
                favorite, peak = m, encoder[w, m]
        dead = unneeded or peak < _DEAD
        nearest, closest = w, -1e300
        for v in range(words):
            near = dead or crowded or affinity[v, favorite] > affinity[w, favorite] - _FAR
            if near and v != w and costs[v] != _TAKEN:
                closeness = 0.0
                for m in range(len(need)):
                    closeness += need[m] * encoder[w, m] * affinity[v, m]
                if closeness > closest:
                    nearest, closest = v, closeness
        if nearest == w:
            continue
        both = mass[w] + mass[nearest]
        loss = _information(encoder, w, nearest, need, both) / beta - costs[w] - costs[nearest]
        loss -= _information(by_state, w, nearest, prior, both)
        if dead or loss < limits.twins * min(mass[w], mass[nearest]):
            owners[w], staying = nearest, staying - 1
            costs[w] = costs[nearest] = _TAKEN
        elif loss < least:
            least, cheapest = loss, (w, nearest)
    if crowded and staying == words:
        owners[cheapest[0]], staying = cheapest[1], words - 1
    return complexity, accuracy, staying, owners


@inner
def merged(encoder: Floats, owners: Integers, staying: int) -> Floats:
    """``encoder`` with each word absorbed by its owner."""
    result = np.empty((staying, encoder.shape[1]))
    places, place = np.empty(len(owners), np.int64), 0
    for w in range(len(owners)):
        if owners[w] == w:
            places[w], place = place, place + 1
            for m in range(encoder.shape[1]):
                result[places[w], m] = encoder[w, m]
    for w in range(len(owners)):
        if owners[w] != w:
            for m in range(encoder.shape[1]):
                result[places[owners[w]], m] += encoder[w, m]
    return result
