# Each target sets up what it needs in .venv. PYTHON must be from 3.11 to 3.15, as in pyproject.toml.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# A build of Numba from source would fail, after minutes, for want of the right LLVM.
INSTALL += --only-binary numba,llvmlite
# Most of what is installed is never imported, and compiling all of it would double the wait.
INSTALL += --no-compile
# Takes the newest Python that will do, and what needs it.
CHECK_PYTHON := -c 'import sys; (3, 11) <= sys.version_info[:2] <= (3, int(sys.argv[1][2:])) \
	or sys.exit("{2} Python 3.11 to {1}, and this is {v}. Name another, as in PYTHON=python3.14, " \
	"and delete $(VENV) if it is there.".format(*sys.argv, v=sys.version.split()[0]))'

# Where this is set, each of the tests' many starts of the bot would compile its source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run play test test-slow test-postgres check wheel words

run: $(VENV)/.playground
	@$(BIN)/parlour run --or-play

play: $(VENV)/.playground
	@$(BIN)/parlour play

test: $(VENV)/.dev
	$(BIN)/python -m pytest -n 2 --dist worksteal -m "not slow"

# The real process over loopback, the playground in a browser, and the compiler. They wait a lot.
test-slow: $(VENV)/.dev
	$(BIN)/python -m pytest -n 3 --dist worksteal -m slow

# `make test` has run tests/storage on both databases. The marked journeys reach the other statements.
test-postgres: $(VENV)/.dev
	$(BIN)/python -m pytest -n 2 --dist worksteal --postgres -m "not slow" \
		-k "sessions or released or postgres_too" tests/bot/sessions tests/cogs tests/released

check: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

words: $(VENV)/.dev
	$(BIN)/python -m tools.translations $(LANGUAGE_CODE)

wheel: $(VENV)/.dev
	$(BIN)/python -m build --outdir dist

$(BIN)/python:
	@$(PYTHON) $(CHECK_PYTHON) 3.15 "Parlour needs"
	@$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

$(VENV)/.playground $(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/python
	@$(if $(filter .dev,$(@F)),$(BIN)/python $(CHECK_PYTHON) 3.14 "The tests use OpenSpiel and need")
	@echo "Installing into $(VENV); this takes a minute the first time."
	@$(INSTALL) -e ".[$(subst .,,$(@F))]"
	@touch $@
