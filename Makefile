PYTHON ?= python3

.PHONY: demo test lint bench pins

demo: .venv-demo/ready
	.venv-demo/bin/python manage.py demo $(ARGS)

test: .venv/ready
	.venv/bin/python -m pytest --numprocesses auto --maxprocesses 4 $(ARGS)

# Loading the settings makes a home, so the checks get one out of the way.
lint: export PAWANNOT_HOME = .cache/home
lint: .venv/ready
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/lint-imports
	.venv/bin/python manage.py makemigrations --check --dry-run

bench: .venv/ready
	.venv/bin/python -m benchmarks $(ARGS)

# Needs uv. The files that it writes are for plain pip.
PIN = uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml
pins:
	$(PIN) --output-file requirements.txt
	$(PIN) --extra dev --constraints requirements.txt --output-file requirements-dev.txt

.venv-demo/ready: requirements.txt
.venv/ready: requirements-dev.txt
.venv-demo/ready .venv/ready:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check --no-deps --requirement $<
	touch $@
