PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run signin test lint docs

run: .venv/installed
	@exec $(BIN)/suitelab serve --port $(PORT)

signin: .venv/installed
	@$(BIN)/suitelab signin

test: .venv/installed-dev
	$(BIN)/pytest --numprocesses=4 --dist=worksteal $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python tools/fidelity.py --check
	$(BIN)/python tools/schema.py --check
	scratch=$$(mktemp -d) && trap 'rm -r "$$scratch"' EXIT && \
		SUITELAB_DATA=$$scratch SUITELAB_DATABASE_URL= $(BIN)/suitelab makemigrations --check --dry-run

docs: .venv/installed
	$(BIN)/python tools/fidelity.py
	$(BIN)/python tools/schema.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "suitelab needs Python 3.11 or later. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable '.[dev]'
	@touch $@ .venv/installed
