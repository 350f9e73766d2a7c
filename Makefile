PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: demo test test-spark test-wheel lint bench

demo: $(VENV)/.base
	$(BIN)/spacy-vader score examples/reviews.csv

test: $(VENV)/.dev
	$(BIN)/pytest -n auto --dist worksteal

test-spark: $(VENV)/.dev $(VENV)/.spark
	$(BIN)/pytest tests/spark/test_spark.py

# Builds the compiled wheel, and tests it in a new environment outside this directory.
test-wheel:
	PYTHON=$(PYTHON) scripts/test_wheel.sh

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# Times a compiled copy. DATA is a directory of corpora; see docs/corpora.md. ARGS=--help lists options.
bench: $(VENV)/.bench
	$(BIN)/pip install --quiet --no-deps --upgrade --target $(VENV)/compiled .
	PYTHONPATH=$(VENV)/compiled $(BIN)/python benchmarks/speed.py $(DATA) $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.base: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

# Each extra has a stamp: .dev, .bench, .spark.
$(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
