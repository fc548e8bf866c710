PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: judge time install test lint bench

judge: .venv/installed
	@$(BIN)/judge run --format all $(ARGS)

time: .venv/installed
	@$(BIN)/judge time $(ARGS)

install: .venv/installed

# By name the quick files of tests/workspace come last. By size, slow files with few tests would.
test: .venv/installed-dev
	$(BIN)/pytest -n auto --dist loadfile --no-loadscope-reorder $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed
	$(BIN)/python -m bench $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "judge needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) -e .
	@$(BIN)/python -m compileall -q judge
	@touch $@

# pyarrow is kept apart for the one test that needs it: pandas would import it in every other run.
.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) -e '.[dev]'
	$(PIP) --upgrade --target .venv/parquet pyarrow
	@$(BIN)/python -m compileall -q judge
	@touch .venv/installed $@
