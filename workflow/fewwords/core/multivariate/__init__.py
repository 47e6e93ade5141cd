"""The multivariate information bottleneck (Friedman, Mosenzon, Slonim and Tishby 2001)."""
