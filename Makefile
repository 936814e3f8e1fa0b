PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check -c constraints.txt
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

NEWEST_PYTHON := 3.15

.PHONY: simulate compiled test test-slow test-newest lint wheel wheel-check bench

simulate: .venv/.installed
	$(BIN)/pinsim simulate --hands 3M

# Otherwise each test process would compile the same kernels.
compiled: .venv/.installed-dev
	$(BIN)/pinsim cache --warm

test: compiled
	$(PYTEST) -m 'not slow' $(addprefix --ignore ,$(SKIP))

test-slow: compiled
	$(PYTEST) -m slow

# The pinned play and the stored samples, on the newest Python that Numba supports.
test-newest: .venv-newest/.installed
	.venv-newest/bin/pytest tests/test_any_cpu.py tests/formats/test_samples_open.py

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: .venv/.installed-dev
	$(BIN)/python -m scripts.wheel --build-only

wheel-check: compiled
	$(BIN)/python -m scripts.wheel

bench: .venv/.installed-dev
	$(BIN)/python -m benchmarks

.venv/bin/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "pinsim needs Python 3.11 or newer. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | .venv/bin/pip
	$(INSTALL) -e '.[plots]'
	@touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | .venv/bin/pip
	$(INSTALL) -e '.[plots,cluster,pettingzoo,dev]'
	@touch $@ .venv/.installed

.venv-newest/.installed: pyproject.toml
	micromamba create --yes --quiet --prefix ./.venv-newest --channel conda-forge python=$(NEWEST_PYTHON) pip
	.venv-newest/bin/python -m pip install --quiet --no-compile --only-binary :all: -e . hypothesis pytest
	@touch $@
