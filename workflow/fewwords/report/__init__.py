"""One offline HTML page that tells each study's story, with its explorers, figures and tables."""
