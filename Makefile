PYTHON ?= python3
PORT ?= 8501
BIN := .venv/bin

.PHONY: run test lint types

run: .venv/installed
	$(BIN)/postlens serve --port $(PORT)

test: .venv/installed-dev lint types
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports

types: .venv/installed-dev
	$(BIN)/mypy

# A strict editable install links each file, so that mypy sees across the packages.
# Depending on the folders links new files too.
SOURCE_FOLDERS := $(shell find core models dashboard -type d -not -name __pycache__)
INSTALL := $(BIN)/pip install --quiet --config-settings editable_mode=strict --editable

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.txt $(SOURCE_FOLDERS) | $(BIN)/pip
	@echo "Installing Postlens. The first time takes a few minutes."
	$(INSTALL) .
	touch $@

.venv/installed-dev: pyproject.toml $(wildcard requirements*.txt) $(SOURCE_FOLDERS) | $(BIN)/pip
	$(INSTALL) ".[dev]"
	touch $@ .venv/installed
