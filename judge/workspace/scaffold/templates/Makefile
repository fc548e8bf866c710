# Where pip finds the judge: a git URL, a wheel or a folder.
# .github/workflows/judge.yml has the same setting.
JUDGE_SOURCE ?= @SOURCE@
PYTHON ?= python3

.PHONY: judge time install

# For example: make judge ARGS="count_pairs --fail-fast"
judge: .venv/installed
	@.venv/bin/judge run --format all $(ARGS)

# For example: make time ARGS="--against HEAD"
time: .venv/installed
	@.venv/bin/judge time $(ARGS)

install: .venv/installed

.venv/installed: Makefile
	$(if $(strip $(JUDGE_SOURCE)),,$(error Set JUDGE_SOURCE in the Makefile to the judge's git URL, wheel or folder))
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --disable-pip-version-check '$(JUDGE_SOURCE)'
	@touch $@
