# Needs only make and Python 3.11 or later. See docs/contributing.md.

ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
RSCRIPT ?= Rscript
export RSCRIPT

READY := .venv/.installed
SITE_READY := .venv/.site-installed

.PHONY: workbook test site test-site lab lint bench reference data

workbook: $(READY)
	"$(BIN)/python" -m islr6 run

# The tests share out the cores, so each takes one thread. A notebook's cells stay together.
test: export OMP_NUM_THREADS = 1
test: $(READY)
	"$(BIN)/python" -m pytest --nbval -n logical --maxprocesses 8 --dist loadfile $(ARGS)

site: $(SITE_READY)
	"$(BIN)/python" docs/site/build.py

test-site: site
	"$(BIN)/python" -m pytest docs/site/tests

lab: $(READY)
	"$(BIN)/python" -m jupyterlab --ServerApp.root_dir=. notebooks/start_here.ipynb

lint: $(READY)
	"$(BIN)/python" -m ruff check .
	"$(BIN)/python" -m ruff format --check .
	"$(BIN)/python" -m mypy

bench: $(READY)
	"$(BIN)/python" benchmarks/run.py $(ARGS)

reference:
	"$(RSCRIPT)" tests/reference/make_reference.R

data:
	"$(RSCRIPT)" data/export.R

# The stamp is made last, so a set-up that was cut short starts again.
$(READY): requirements.lock pyproject.toml
	@"$(PYTHON)" -c "import sys; sys.exit(sys.version_info < (3, 11) and \
	'islr6 needs Python 3.11 or later, not %d.%d. Name a newer one: make PYTHON=python3.12' \
	% sys.version_info[:2])"
	"$(PYTHON)" -m venv .venv
	"$(BIN)/python" -m pip install --disable-pip-version-check --no-deps -r requirements.lock
	"$(BIN)/python" -m pip install --disable-pip-version-check --no-deps --no-build-isolation -e .
	@echo installed > $@

$(SITE_READY): requirements-site.lock $(READY)
	"$(BIN)/python" -m pip install --disable-pip-version-check --no-deps -r requirements-site.lock
	@echo installed > $@
