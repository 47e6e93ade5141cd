"""Information-bottleneck analyses of naming. Every quantity is in bits."""

from importlib import import_module
from typing import TYPE_CHECKING

from fewwords.errors import InputError

if TYPE_CHECKING:
    from fewwords import color, plot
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
    from fewwords.core.rate_distortion import RateDistortion, rate_distortion
    from fewwords.core.solver import frontier
    from fewwords.naming.control_systems import controls
    from fewwords.naming.data import Naming
    from fewwords.naming.grid_search import search
    from fewwords.naming.group_tests import compare, compare_within
    from fewwords.naming.hard_systems import hard_frontier, paradigms, partition_ranks
    from fewwords.naming.methods import methods
    from fewwords.naming.model import Model
    from fewwords.naming.needs import li_need
    from fewwords.naming.validation import cross_validate

__version__ = "0.2.0"
__all__ = [
    "Clustering",
    "Fit",
    "Frontier",
    "InputError",
    "Joint",
    "Model",
    "Naming",
    "RateDistortion",
    "Specification",
    "accuracy",
    "agglomerate",
    "anneal",
    "cluster",
    "color",
    "compare",
    "compare_within",
    "complexity",
    "controls",
    "cross_validate",
    "entropy",
    "frontier",
    "gaussian_meanings",
    "gnid",
    "graph_distance",
    "graph_information",
    "hard_frontier",
    "kl_divergence",
    "li_need",
    "methods",
    "multi_information",
    "mutual_information",
    "nid",
    "paradigms",
    "partition_ranks",
    "plot",
    "rate_distortion",
    "search",
]

# The module that defines each name.
_HOMES = {
    "core.checked": "accuracy complexity entropy kl_divergence mutual_information",
    "core.comparison": "gnid nid",
    "core.domain": "gaussian_meanings",
    "core.frontier": "Fit Frontier",
    "core.multivariate.agglomeration": "agglomerate",
    "core.multivariate.annealing": "anneal",
    "core.multivariate.clustering": "Clustering",
    "core.multivariate.graphs": "Specification",
    "core.multivariate.joint": "Joint graph_distance graph_information multi_information",
    "core.multivariate.search": "cluster",
    "core.rate_distortion": "RateDistortion rate_distortion",
    "core.solver": "frontier",
    "naming.control_systems": "controls",
    "naming.data": "Naming",
    "naming.group_tests": "compare compare_within",
    "naming.grid_search": "search",
    "naming.hard_systems": "hard_frontier paradigms partition_ranks",
    "naming.methods": "methods",
    "naming.model": "Model",
    "naming.needs": "li_need",
    "naming.validation": "cross_validate",
}


def __getattr__(name: str) -> object:
    # Imported on first use, so that commands start without NumPy.
    if name in ("color", "plot"):
        return import_module(f"fewwords.{name}")
    for home, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"fewwords.{home}"), name)
    raise AttributeError(f"module 'fewwords' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
