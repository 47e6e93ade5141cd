# `make` runs the workflow and `make test` the tests. Both first set up .venv if they must.
PYTHON ?= python3
ARGS ?=
BIN := .venv/bin

.PHONY: run demo install install-dev test test-slow lint pins

run: install
	@$(BIN)/fewwords run $(ARGS)

demo: install
	@$(BIN)/fewwords run $(ARGS) --configfile config/demo.yaml

install: .venv/installed
install-dev: .venv/installed-dev

test: install-dev
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 $(ARGS)

# The real data's tests share one run of the workflow, so they take one process.
test-slow: install-dev
	$(BIN)/pytest -m "slow and not real_data" --numprocesses auto --maxprocesses 4 -rs $(ARGS)
	$(BIN)/pytest -m real_data -rs $(ARGS)

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakemake --lint

# Needs uv. Keeps the present versions unless ARGS=--upgrade.
PIN := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml
pins:
	$(PIN) --extra dev --output-file envs/requirements-dev.txt $(ARGS)
	$(PIN) --constraint envs/requirements-dev.txt --output-file envs/requirements.txt --upgrade

.venv/installed: envs/requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "fewwords needs Python 3.11 or later; name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement envs/requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@

.venv/installed-dev: .venv/installed envs/requirements-dev.txt
	$(BIN)/python -m pip install --quiet --requirement envs/requirements-dev.txt
	touch $@
