PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
CONSTRAINTS := catbox/system/constraints.txt
INSTALL := $(BIN)/pip install --quiet --constraint $(CONSTRAINTS) --editable
# Stamps, so that each set-up runs once and again only when its list of packages changes.
PLAYABLE := $(VENV)/.playable
TESTABLE := $(VENV)/.testable
NODE := node_modules/.ready
# The tests start catbox hundreds of times, and compiling it would double each start.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: play sd-card test lint format bench soak kills test-cards test-kernel test-arm \
	test-webkit docs catalogues constraints wiring voice voice-check

play: $(PLAYABLE)
	$(BIN)/catbox play --sim --open $(ARGS)

sd-card: $(PLAYABLE)
	$(BIN)/catbox sd-card $(ARGS)

test: $(TESTABLE)
	$(BIN)/pytest -n auto --dist loadfile --no-loadscope-reorder $(ARGS)

lint: $(TESTABLE) $(NODE)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci --error-on-warnings
	node_modules/.bin/tsc
	node tools/check_css.mjs catbox

format: $(TESTABLE) $(NODE)
	$(BIN)/ruff check --fix-only $(ARGS)
	$(BIN)/ruff format $(ARGS)
	node_modules/.bin/biome check --write --no-errors-on-unmatched $(ARGS)

bench: $(TESTABLE) .venv-mpf/.ready
	$(BIN)/python -m bench $(ARGS)

soak: $(TESTABLE)
	$(BIN)/python -m bench.soak $(ARGS)

kills: $(TESTABLE)
	$(BIN)/python -m bench.kills $(ARGS)

test-cards: $(TESTABLE)
	CATBOX_CARD_GAMES=10000 $(BIN)/pytest -n auto --timeout 0 tests/games/cards/test_properties.py

test-kernel: $(TESTABLE)
	$(BIN)/pytest --timeout 3600 -o python_files='check_*.py' tests/kernel $(ARGS)

test-arm: $(TESTABLE)
	$(BIN)/pytest --timeout 3600 -o python_files='check_*.py' tests/arm $(ARGS)

test-webkit: $(TESTABLE)
	$(BIN)/pytest tests/browsers/check_webkit.py

docs: $(PLAYABLE)
	$(BIN)/python -m tools.settings_page

catalogues: $(TESTABLE)
	$(BIN)/python -m tools.catalogues $(ARGS)

constraints: $(PLAYABLE)
	$(BIN)/pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --universal --python-version 3.11 --all-extras --upgrade \
		--no-header --no-annotate --no-emit-package catbox --quiet --output-file $(CONSTRAINTS)

wiring: $(PLAYABLE)
	$(INSTALL) '.[wiring]'
	$(BIN)/python -m wiring.draw

voice: .venv-voice/.ready
	.venv-voice/bin/python -m tools.voice.render

voice-check: .venv-voice/.ready
	.venv-voice/bin/python -m tools.voice.check

$(PLAYABLE): pyproject.toml $(CONSTRAINTS)
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) .
	touch $@

$(TESTABLE): $(PLAYABLE)
	$(INSTALL) '.[test,lint]'
	touch $@

# package.json pins the exact versions, so a lock file would add nothing.
$(NODE): package.json
	npm install --no-package-lock --no-audit --no-fund --loglevel=error
	touch $@

.venv-mpf/.ready: bench/peers/requirements.txt
	$(PYTHON) -m venv .venv-mpf
	.venv-mpf/bin/pip install --quiet --requirement $<
	touch $@

.venv-voice/.ready: tools/voice/requirements.txt
	$(PYTHON) -m venv .venv-voice
	.venv-voice/bin/pip install --quiet --requirement $<
	touch $@
