"""The authors' rule for ending a run early."""

from dataclasses import dataclass

import numpy as np

from fewwords.core.arrays import Floats

# Training steps from one validation to the next.
EPOCH = 100


@dataclass
class EarlyStopping:
    """Stop when every validation round is won, or after ``patience`` epochs with no lower loss."""

    patience: int
    lowest_loss: float = np.inf
    epochs_waited: int = 0

    def is_due(self, margins: Floats) -> bool:
        """Call after each epoch, with the target's score less the distractor's in each round.

        >>> stopping = EarlyStopping(patience=2)
        >>> [stopping.is_due(np.array([margin, 1])) for margin in (-2, -1, -3, -1)]
        [False, False, False, True]
        """
        loss = float(np.logaddexp(0, -margins).mean())
        if loss < self.lowest_loss:
            self.lowest_loss, self.epochs_waited = loss, 0
        else:
            self.epochs_waited += 1
        return bool((margins > 0).all()) or self.epochs_waited >= self.patience
