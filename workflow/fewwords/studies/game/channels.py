"""How the analysis groups the channels."""

# The channel that the continuous ones are compared with.
REFERENCE = "gumbel_1"
DISCRETE = "discrete"


def temperature(channel: str) -> float:
    """A Gumbel-Softmax channel's τ. REINFORCE is the limit 0, and having no noise sorts last."""
    return float(
        {"reinforce": "0", "noise_free": "inf"}.get(channel, channel.removeprefix("gumbel_"))
    )


def is_discrete(channel: str) -> bool:
    """Whether the messages of training are single words, or nearly so.

    >>> [is_discrete(name) for name in ("reinforce", "gumbel_1", "gumbel_5", "noise_free")]
    [True, True, False, False]
    """
    return temperature(channel) <= 1


def title(channel: str) -> str:
    """The channel's name as readers see it."""
    named = {"reinforce": "REINFORCE", "noise_free": "Noise-free", DISCRETE: "Discrete"}
    return named.get(channel, channel.replace("gumbel_", "GS τ="))
