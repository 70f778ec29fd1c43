PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: run run-gpu install wheel test lint bench
# A venv that failed half-way, for want of python3-venv, must be made again.
.DELETE_ON_ERROR:

run: .venv/plain.installed
	$(BIN)/unshill serve $(ARGS)

run-gpu: .venv/gpu.installed
	$(BIN)/unshill serve $(ARGS)

install: .venv/all.installed

wheel: | .venv/pyvenv.cfg
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir $(or $(DIST),dist) .

test: .venv/all.installed node_modules/.package-lock.json
	$(BIN)/pytest $(ARGS)

lint: .venv/all.installed node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/mypy
	npm run --silent lint

bench: .venv/all.installed
	$(BIN)/python -m benchmarks --data '$(or $(DATA),$(error Name the data folder: make bench DATA=DIR))'

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Unshill needs Python 3.11 or later: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/plain.installed: TARGET = .
.venv/gpu.installed: TARGET = .[gpu]
.venv/all.installed: TARGET = .[gpu,train,dev]
.venv/%.installed: pyproject.toml constraints.txt | .venv/pyvenv.cfg
	$(PIP) --editable '$(TARGET)'
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
