"""One offline HTML page with every claim and figure, and explorers."""
