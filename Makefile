PYTHON ?= python3
KILLS ?= 2000
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
LOWEST := .venv/lowest/$(notdir $(BIN))
TOOLS := .venv/photo/$(notdir $(BIN))
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: run demo test test-deep test-lowest lint lint-page check bench crashes catalogues screenshots samples nets measure-photos

run: .venv/.photo
	$(BIN)/club

demo: .venv/.photo
	$(BIN)/club demo

test: .venv/.dev
	$(BIN)/pytest --numprocesses auto --dist worksteal

# The tests with many more seeds, sizes and languages, and every process started from nothing.
test-deep: .venv/.dev
	CLUB_TEST_DEEP=1 $(BIN)/pytest --numprocesses auto --dist worksteal

# The lowest versions that pyproject.toml allows, in an environment of their own.
test-lowest: .venv/lowest/.dev
	$(LOWEST)/pytest --numprocesses auto --dist worksteal

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Only this needs Node.
lint-page: node_modules/.package-lock.json
	npm run --silent lint

check: lint lint-page test

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks $(ONLY)

# Kills writers at random, and checks what each leaves. It forks, so it does not run on Windows.
crashes: .venv/.dev
	$(BIN)/python -m tests.crashes --kills $(KILLS) $(if $(SEED),--seed $(SEED)) $(ONLY)

catalogues: .venv/.dev
	$(BIN)/python -m tools.make_catalogues $(ONLY)

screenshots: .venv/.dev
	$(BIN)/python -m tools.make_screenshots

samples: .venv/.dev
	$(BIN)/python -m tools.make_samples

# The card reader's tools have an environment of their own. Only training needs PyTorch.
nets: .venv/photo/.tools .venv/photo-material/.fetched
	$(TOOLS)/python -m pip install --quiet torch==2.13.0 onnx==1.24.0
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(TOOLS)/python -m tools.photo.train

measure-photos: .venv/photo/.tools .venv/photo-material/.fetched
	OPENBLAS_NUM_THREADS=1 $(TOOLS)/python -m tools.photo.measure $(PHOTOS) $(if $(HANDS),--hands $(HANDS)) $(if $(DEALS),--deals $(DEALS))

.venv/photo/.tools: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv/photo
	$(TOOLS)/python -m pip install --quiet --constraint constraints.txt --editable ".[photo]" opencv-python-headless resvg-py
	@touch $@

.venv/photo-material/.fetched: tools/photo/fetch_material.sh
	tools/photo/fetch_material.sh $(@D)
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund --loglevel error

.venv/.app: pyproject.toml constraints.txt
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('club needs Python 3.11 or later: try make PYTHON=python3.12')"
	@echo 'Setting club up in .venv. This happens once, needs the internet, and takes a minute or two.'
	@$(PYTHON) -m venv .venv
	@$(INSTALL) .
	@touch $@

# onnxruntime is not built for every computer, and club runs without it.
.venv/.photo: .venv/.app
	@$(INSTALL) ".[photo]" --only-binary onnxruntime,pillow || echo 'club will run without reading photographs. To try again, delete $@'
	@touch $@

.venv/.dev: .venv/.photo
	$(INSTALL) ".[dev]"
	@touch $@

.venv/lowest/.dev: pyproject.toml tools/lowest_versions.py
	$(PYTHON) -m venv --clear .venv/lowest
	$(LOWEST)/python -m tools.lowest_versions > .venv/lowest/constraints.txt
	$(LOWEST)/python -m pip install --quiet --constraint .venv/lowest/constraints.txt --editable ".[dev,photo]"
	@touch $@
