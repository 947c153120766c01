# Needs only Python 3.11 or later and make. It uses uv when that is installed.
PYTHON ?= python3
BIN := .venv/bin

.DEFAULT_GOAL := help
.PHONY: help run test slow check simulate chaos bench installs promises kubernetes k6 lock servers test-programs

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z0-9]+:.*## / { printf "  make %-10s %s\n", $$1, $$2 }' Makefile
	@echo 'ARGS passes options on, as in: make run ARGS="--port 9000"'

run: .venv/requirements.installed servers ## Set everything up, start the game and print its address
	@exec $(BIN)/minedash serve $(ARGS)

test: test-programs ## Run the tests, fetching what they need
	$(PYTEST) --numprocesses 5 -m 'not slow' $(ARGS)

slow: test-programs ## Run the long tests: faults, deployments, and walks over every screen
	$(PYTEST) --numprocesses 4 -m slow $(ARGS)

# Tests spend half their time waiting, so there are more workers than cores.
PYTEST = $(BIN)/pytest --dist loadfile

check: .venv/requirements-dev.installed node_modules/.package-lock.json ## Lint and check types (needs Node)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

simulate: .venv/requirements-dev.installed ## Simulate 10,000 faults on virtual time, in one process
	$(BIN)/python -m tests.simulation $(ARGS)

chaos: .venv/requirements-dev.installed servers ## Race through 100 random faults, and count lost moves
	$(BIN)/python -m tests.chaos $(ARGS)

bench: .venv/requirements-dev.installed servers ## Run the benchmarks
	$(BIN)/minedash bench $(ARGS)

installs: .venv/requirements-dev.installed servers ## Race on a copy from a wheel and from git; find wheels for Macs
	$(BIN)/pytest tests/install/outside_the_checkout.py tests/install/on_a_mac.py $(ARGS)

promises: test-programs ## Install release 1.0, and check that its clients and data work here
	$(BIN)/pytest --override-ini python_files='check_*.py' tests/promises $(ARGS)

kubernetes: .venv/requirements-dev.installed servers ## Have a real API server accept the manifests (needs micromamba)
	@$(BIN)/python -m tests.kubernetes.programs
	$(BIN)/pytest tests/kubernetes/manifests.py $(ARGS)

k6: .venv/requirements-dev.installed servers ## Have a real k6 race on a private server (needs micromamba)
	@$(BIN)/python -m tests.k6.program
	$(BIN)/pytest tests/k6/races.py $(ARGS)

lock: ## Pin the dependencies of pyproject.toml again (needs uv)
	$(COMPILE) --output-file requirements.txt
	$(COMPILE) --output-file requirements-dev.txt --extra dev --constraint requirements.txt

COMPILE = uv pip compile pyproject.toml --quiet --universal --generate-hashes --python-version 3.11 \
	--no-annotate --custom-compile-command 'make lock' $(ARGS)

.venv/%.installed: %.txt pyproject.toml
	@$(PYTHON) tools/bootstrap.py $<
	@touch $@

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || { echo 'make check needs Node 20 or later, for tsc and Biome.'; exit 1; }
	npm ci --no-audit --no-fund

# Elsewhere, the launcher fetches the system's packages or says what to install.
servers:
ifeq ($(shell uname),Darwin)
	@test -n "$$MINEDASH_NATS_URL" || command -v nats-server >/dev/null || brew install nats-server
	@test -n "$$MINEDASH_REDIS_URL" || command -v redis-server >/dev/null || brew install redis
endif

test-programs: .venv/requirements-dev.installed servers
ifeq ($(shell uname),Darwin)
	@for program in caddy prometheus docker-compose wget; do command -v $$program >/dev/null || brew install $$program; done
endif
	@$(BIN)/python -m tests.support.programs
