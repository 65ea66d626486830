PYTHON ?= python3
VENV ?= .venv
DATA ?= ../shared/data
EXPERIMENTS ?= korenblat juola schuster papers machine-text authorship claims
TIMINGS ?= speed methods readers scaling web screen
BIN := $(VENV)/bin

.PHONY: demo test test-lowest models accuracy bench

demo: $(VENV)/.installed
	$(BIN)/textassay examine samples/texts --only generated_paper,machine_text,disguise

test: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	TEXTASSAY_DATA=$(abspath $(DATA)) $(BIN)/pytest

# The tests again, with every dependency at its lower bound.
test-lowest:
	$(PYTHON) -m venv --clear build/lowest
	$(PYTHON) tests/install/lowest.py > build/lowest/bounds.txt
	build/lowest/bin/python -m pip install --quiet torch==2.13.0
	build/lowest/bin/python -m pip install --quiet --constraint build/lowest/bounds.txt --editable '.[dev]'
	TEXTASSAY_DATA=$(abspath $(DATA)) build/lowest/bin/pytest

models: $(VENV)/.installed-dev
	$(BIN)/python -m textassay.train $(DATA)

accuracy: $(VENV)/.installed-dev
	for name in $(EXPERIMENTS); do $(BIN)/textassay bench $$name --quick --data $(DATA) || exit; done

bench: $(VENV)/.installed-dev
	for name in $(TIMINGS); do $(BIN)/textassay bench $$name --data $(DATA) || exit; done

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check torch==2.13.0
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ $(VENV)/.installed
