HOST ?= 127.0.0.1
PORT ?= 8000
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo test test-sqlite test-postgres check install lint bench requirements

run: .venv/.runtime
	$(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

# In a folder of its own, so that it never mixes with real data.
demo: export GOLF_DATA_DIR := .demo
demo: export DATABASE_URL :=
demo: .venv/.runtime
	rm -rf .demo
	$(BIN)/python manage.py demo
	$(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

install: .venv/.development

# The second run repeats the database tests on PostgreSQL and Redis. ARGS goes to pytest.
test: install browser-tools
	@$(SIDE_BY_SIDE) test-sqlite test-postgres

check: install node_modules/.package-lock.json
	@$(SIDE_BY_SIDE) test-sqlite test-postgres lint

# Many tests wait for a server, so there are more workers than cores. All run at the lowest
# priority, or they would starve the solver, which lowers its own.
SIDE_BY_SIDE = nice -n 19 $(MAKE) --no-print-directory --keep-going -j 3
PYTEST = $(BIN)/python -m pytest -q $(ARGS)
unexport PYTHONDONTWRITEBYTECODE

test-sqlite:
	$(PYTEST) -n 3 --dist loadfile --no-loadscope-reorder

test-postgres:
	$(PYTEST) --postgres

lint: install node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx eslint .
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings

# Parts: make bench ARGS="--part rooms --database sqlite"
bench: install
	$(BIN)/python -m benchmarks.load $(ARGS)

# Pins what pyproject.toml asks for. Needs uv.
requirements:
	uv pip compile pyproject.toml $(PIN) -o requirements.txt
	uv pip compile pyproject.toml --group dev -c requirements.txt $(PIN) -o requirements-dev.txt

PIN := --universal --python-version 3.11 --no-header --no-annotate --quiet

# axe-core comes from npm. Without npm its tests are skipped, and say so.
.PHONY: browser-tools
browser-tools:
	@if command -v npm >/dev/null; then $(MAKE) --no-print-directory node_modules/.package-lock.json; fi

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Par 45 needs Python 3.11 or later. Name one with: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.runtime: requirements.txt | $(BIN)/pip
	$(BIN)/python -m pip install --quiet -r requirements.txt
	@touch $@

.venv/.development: requirements-dev.txt .venv/.runtime
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	@touch $@
