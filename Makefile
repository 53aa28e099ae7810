HOST ?= 127.0.0.1
PORT ?= 8000
PYTHON ?= python3
BIN := .venv/bin
# Python compiles and keeps the modules that it imports, in far less time than pip takes for all.
unexport PYTHONDONTWRITEBYTECODE
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile
# One set of constraints pins the site and the test tools alike. Only what is asked for is installed.
LOCK := requirements.lock
PYTEST := $(BIN)/python -m pytest --numprocesses=3 --dist=loadgroup

.PHONY: run test test-all test-slow test-services test-scripts prepare-tests lint bench chaos lock platforms

run: .venv/run-ready ## Serve the site
	@exec $(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

test: prepare-tests ## Test all the logic, and a few journeys in a browser. ARGS goes to pytest.
	$(PYTEST) $(ARGS)
	@$(MAKE) --no-print-directory test-scripts

test-all: ## Run every test, each once on each database.
	@for tier in test test-slow test-services; do $(MAKE) --no-print-directory $$tier || exit; done

test-slow: prepare-tests ## Run the other browser tests, and those of real processes.
	$(PYTEST) -m "slow and not services" $(ARGS)

test-services: prepare-tests ## Test on PostgreSQL and Redis, behind Caddy, and as a wheel
	$(BIN)/python -m tests.services $(PYTEST) -m "storage or services" $(ARGS)

test-scripts: ## Run the unit tests of the browser code. Only CI insists on Node.
	@if command -v npm >/dev/null; then $(MAKE) --silent node_modules/.package-lock.json && npm test; \
	elif [ "$(CI)" = true ]; then echo "The tests in tests/scripts need Node." >&2; exit 1; \
	else printf '\n*** SKIPPED: the tests in tests/scripts. Install Node to run them. ***\n\n' >&2; fi

prepare-tests: .venv/dev-ready
	@$(BIN)/python -m tests.prepare

lint: .venv/dev-ready node_modules/.package-lock.json ## Lint and type-check. Needs Node.
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run
	npx biome ci --error-on-warnings
	npx eslint --max-warnings=0
	npx stylelint '*/static/**/*.css'
	npx tsc --project tsconfig.json
	npx tsc --project tsconfig.worker.json

bench: .venv/dev-ready ## Measure the server under load. ARGS=--help lists the scenarios.
	$(BIN)/python -m tools.bench.moves $(ARGS)

chaos: .venv/dev-ready ## Break the site in the middle of games. ARGS=--help lists the options.
	$(BIN)/python -m tools.chaos $(ARGS)

# uv is installed apart from the test tools, so that this works when the lock no longer installs.
# With the fewest forks, every Python gets the versions that CI tests.
lock: | $(BIN)/python ## Renew every pin. ARGS="-P daphne" moves one; ARGS=--no-upgrade, the fewest.
	@$(INSTALL) 'uv>=0.13,<1'
	$(BIN)/uv pip compile requirements-dev.txt --quiet --universal --python-version=3.11 \
		--fork-strategy=fewest --custom-compile-command='make lock' --output-file=$(LOCK) \
		$(or $(ARGS),--upgrade)

# An older pip downloads every wheel that it looks at.
platforms: | $(BIN)/python ## Check that each platform has wheels. ARGS="--only macos-x86" checks one.
	@$(INSTALL) 'pip>=25.3'
	$(BIN)/python -m tools.platforms $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/run-ready: requirements.txt $(LOCK) | $(BIN)/python
	@echo "Installing the site's packages into .venv"
	@$(INSTALL) -r requirements.txt -c $(LOCK)
	@touch $@

.venv/dev-ready: requirements-dev.txt .venv/run-ready
	@echo "Installing the test tools into .venv"
	@$(INSTALL) -r requirements-dev.txt -c $(LOCK)
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
