"""How often `compare` finds a difference at p ≤ 0.05, in simulated experiments."""

import numpy as np
import pandas as pd

import fewwords

EXPERIMENTS, SHUFFLES = 400, 199
PLACES = np.arange(12.0)
# The groups' sizes, the meanings that each speaker names, and the second group's shift.
DESIGNS = [((4, 30), 12, 0), ((10, 40), 12, 0), ((10, 40), 4, 0), ((10, 10), 4, 0)]
DESIGNS += [((20, 20), 12, 1), ((20, 20), 12, 2)]


def group(name: str, speakers: int, shift: float, rng: np.random.Generator) -> pd.DataFrame:
    """Three terms along a line. Each speaker has boundaries of their own, and is noisy too."""
    boundaries = np.array([3.5 - shift, 7.5 + shift]) + rng.normal(0, 0.6, (speakers, 1, 2))
    seen = PLACES + rng.normal(0, 1, (speakers, len(PLACES)))
    terms = (seen[..., None] > boundaries).sum(axis=-1)
    speaker, meaning = np.indices(terms.shape).reshape(2, -1)
    rows = {"speaker": speaker, "meaning": meaning, "term": np.array(list("abc"))[terms.ravel()]}
    return pd.DataFrame(rows).assign(language=name)


if __name__ == "__main__":
    model, rng = fewwords.Model.from_coordinates(PLACES[:, None], 1.5), np.random.default_rng(0)
    for (first, second), named, shift in DESIGNS:
        found: dict[str, list[pd.Series]] = {"shuffle": [], "resample": []}
        for _ in range(EXPERIMENTS):
            rows = pd.concat([group("A", first, 0, rng), group("B", second, shift, rng)])
            asked = rows.groupby(["language", "speaker"]).sample(named, random_state=rng)
            said = model.read(asked.reset_index(drop=True))
            for method, tests in found.items():
                tests.append(fewwords.compare(model, said, "A", "B", SHUFFLES, method=method)["p"])
        for method, tests in found.items():
            shares = (pd.concat(tests, axis=1) <= 0.05).mean(axis=1).round(3).to_dict()
            print(f"{first} and {second} speakers, {named=}, {shift=}, {method}: {shares}")
