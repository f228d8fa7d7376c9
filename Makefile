HOST ?= 127.0.0.1
PORT ?= 8000
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run demo test check install lint bench requirements platforms test-lowest

run: .venv/.runtime
	$(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

# In a folder of its own, so that it never mixes with real data.
demo: export GOLF_DATA_DIR := .demo
demo: export DATABASE_URL :=
demo: export GOLF_BACKUP_DIR := off
demo: .venv/.runtime
	rm -rf .demo
	$(BIN)/python manage.py demo
	$(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

install: .venv/.development

# The second run repeats the database tests on PostgreSQL and Redis. ARGS goes to pytest.
test: install browser-tools
	$(PYTEST); first=$$?; $(PYTEST) --postgres && exit $$first

check: install node_modules/.package-lock.json
	@nice -n 19 $(MAKE) --no-print-directory --keep-going -j 2 test lint

# For two cores: a third worker fills the waits, and more would empty each other's CPU caches.
TEST_WORKERS ?= 3
# At the lowest priority, or the tests would starve the solver, which lowers its own.
PYTEST = nice -n 19 $(BIN)/python -m pytest -q -n $(TEST_WORKERS) --dist loadfile --no-loadscope-reorder $(ARGS)
unexport PYTHONDONTWRITEBYTECODE

lint: install node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx eslint .
	$(BIN)/python -m django makemigrations --check --dry-run --settings tests.settings
	$(BIN)/python -m django translations --settings tests.settings

# Parts: make bench ARGS="--part rooms --database sqlite"
bench: install
	$(BIN)/python -m benchmarks.load $(ARGS)

# Pins what pyproject.toml asks for. Needs uv.
requirements:
	uv pip compile pyproject.toml $(PIN) -o requirements.txt
	uv pip compile pyproject.toml --group dev -c requirements.txt $(PIN) -o requirements-dev.txt

# Every pin must have a wheel for each of these, but for http-ece, which is pure Python. Needs uv.
PLATFORMS := x86_64-manylinux_2_28 aarch64-manylinux_2_28 x86_64-apple-darwin aarch64-apple-darwin \
	x86_64-pc-windows-msvc aarch64-pc-windows-msvc

platforms:
	for platform in $(PLATFORMS); do \
		MACOSX_DEPLOYMENT_TARGET=14.0 uv pip compile requirements.txt --only-binary :all: --no-binary http-ece --quiet \
			--python-platform $$platform --python-version 3.11 >/dev/null || exit 1; \
	done

# The tests, on the oldest version of each library that pyproject.toml allows. Needs uv.
test-lowest: LOWEST ?= .venv/lowest
test-lowest:
	uv venv --quiet --clear --seed --python $(PYTHON) $(LOWEST)
	uv pip compile pyproject.toml --resolution lowest-direct --quiet >$(LOWEST)/pins.txt
	uv pip install --quiet --python $(LOWEST) -r $(LOWEST)/pins.txt --group dev
	$(LOWEST)/bin/python -m pytest -q $(ARGS)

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
