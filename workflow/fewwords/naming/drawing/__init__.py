"""The parts of the pictures that ``fewwords.plot`` draws, and pages that combine those."""
