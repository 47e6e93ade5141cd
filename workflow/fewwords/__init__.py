"""Information-bottleneck analyses of naming. Every quantity is in bits."""

from importlib import import_module
from typing import TYPE_CHECKING

from fewwords.errors import InputError

if TYPE_CHECKING:
    from fewwords.core.checked import (
        accuracy,
        complexity,
        entropy,
        kl_divergence,
        mutual_information,
    )
    from fewwords.core.comparison import gnid, nid
    from fewwords.core.domain import gaussian_meanings
    from fewwords.core.frontier import Fit, Frontier
    from fewwords.core.multivariate.agglomeration import agglomerate
    from fewwords.core.multivariate.annealing import anneal
    from fewwords.core.multivariate.clustering import Clustering
    from fewwords.core.multivariate.graphs import Specification
    from fewwords.core.multivariate.joint import (
        Joint,
        graph_distance,
        graph_information,
        multi_information,
    )
    from fewwords.core.multivariate.search import cluster
    from fewwords.core.solver import frontier

__version__ = "0.1.0"
__all__ = [
    "Clustering",
    "Fit",
    "Frontier",
    "InputError",
    "Joint",
    "Specification",
    "accuracy",
    "agglomerate",
    "anneal",
    "cluster",
    "complexity",
    "entropy",
    "frontier",
    "gaussian_meanings",
    "gnid",
    "graph_distance",
    "graph_information",
    "kl_divergence",
    "multi_information",
    "mutual_information",
    "nid",
]

_HOMES = (
    "core.checked",
    "core.domain",
    "core.comparison",
    "core.frontier",
    "core.solver",
    "core.multivariate.joint",
    "core.multivariate.search",
    "core.multivariate.annealing",
    "core.multivariate.agglomeration",
)


def __getattr__(name: str) -> object:
    # Imported on first use, so that commands start without NumPy.
    if name in __all__:
        for home in _HOMES:
            module = import_module(f"fewwords.{home}")
            if hasattr(module, name):
                return getattr(module, name)
    raise AttributeError(f"module 'fewwords' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
