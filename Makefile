PYTHON ?= python3
BIN := .venv/bin
# Stamps, so that each set-up runs once and again only when pyproject.toml changes.
PLAYABLE := .venv/.playable
TESTABLE := .venv/.testable

.PHONY: play test lint bench soak kills test-cards test-kernel docs wiring voice voice-check

play: $(PLAYABLE)
	$(BIN)/catbox play --sim --open $(ARGS)

test: $(TESTABLE)
	$(BIN)/pytest -n auto --dist loadfile $(ARGS)

lint: $(TESTABLE)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(TESTABLE) .venv-mpf/.ready
	$(BIN)/python -m bench $(ARGS)

soak: $(TESTABLE)
	$(BIN)/python -m bench.soak $(ARGS)

kills: $(TESTABLE)
	$(BIN)/python -m bench.kills $(ARGS)

test-cards: $(TESTABLE)
	CATBOX_CARD_GAMES=10000 $(BIN)/pytest -n auto --timeout 0 tests/games/cards/test_properties.py

test-kernel: $(TESTABLE)
	$(BIN)/pytest --timeout 1800 -o python_files='check_*.py' tests/kernel $(ARGS)

docs: $(PLAYABLE)
	$(BIN)/python -m tools.settings_page

wiring: $(PLAYABLE)
	$(BIN)/pip install --quiet --editable '.[wiring]'
	$(BIN)/python -m wiring.draw

voice: .venv-voice/.ready
	.venv-voice/bin/python -m tools.voice.render

voice-check: .venv-voice/.ready
	.venv-voice/bin/python -m tools.voice.check

$(PLAYABLE): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

$(TESTABLE): $(PLAYABLE)
	$(BIN)/pip install --quiet --editable '.[test,lint]'
	@$(BIN)/pip install --quiet --editable '.[sound]' 2>/dev/null \
		|| echo 'The ALSA tests will be skipped: they need a C compiler and libasound2-dev.'
	touch $@

.venv-mpf/.ready: bench/peers/requirements.txt
	$(PYTHON) -m venv .venv-mpf
	.venv-mpf/bin/pip install --quiet --requirement $<
	touch $@

.venv-voice/.ready: tools/voice/requirements.txt
	$(PYTHON) -m venv .venv-voice
	.venv-voice/bin/pip install --quiet --requirement $<
	touch $@
