# `make` runs the workflow and `make test` the tests. Both first set up .venv if they must.
PYTHON ?= python3
ARGS ?=
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: run demo install test test-data lint pins

run: $(INSTALLED)
	$(BIN)/snakemake --cores all $(ARGS)

demo: $(INSTALLED)
	$(BIN)/snakemake --cores all $(ARGS) --configfile config/demo.yaml

install: $(INSTALLED)

test: $(INSTALLED)
	$(BIN)/pytest $(ARGS)

test-data: $(INSTALLED)
	$(BIN)/pytest -m real_data -rs $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakemake --lint

# Needs uv. Keeps the present versions unless ARGS=--upgrade.
pins:
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--extra dev pyproject.toml --output-file envs/requirements.txt $(ARGS)

$(INSTALLED): envs/requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "fewwords needs Python 3.11 or later; name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement envs/requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@
