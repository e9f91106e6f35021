"""Those in the folders run from the project's root, as `python -m scripts.bench.search`."""
