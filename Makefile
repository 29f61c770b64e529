# The front door. CMakeLists.txt describes the build; `make help` lists the targets.

PYTHON ?= python3
export PYTHON
export PIP_DISABLE_PIP_VERSION_CHECK = 1
# More systems have version 19. Version 22 skips the system's headers, and takes half the time.
CLANG_TIDY ?= clang-tidy-19
export CLANG_TIDY
BIN := .venv/bin
SYSTEM := $(shell uname -s)
TESTS =
CHECKER := build-prove/bounds-checker/dodeca-check
CONFIGURE_CHECKER := cmake -S . -G Ninja --log-level=WARNING -DDODECA_CHECKER=ON \
	-DPython_EXECUTABLE="$$(command -v $(PYTHON))" -DDODECA_BACKENDS="$(BACKENDS)"
export CMAKE_BUILD_PARALLEL_LEVEL ?= $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

.NOTPARALLEL:
.PHONY: help bench bench-peers bench-py-evm test prove checker mutants soak survey-check build lint \
	lint-workflows format clean

help: ## List the targets
	@awk -F':.*## ' '/^[a-z-]+:.*## / { printf "  make %-15s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)
	@echo 'CURVES="bn256 ..." and BACKENDS="float-avx2 ..." narrow a build.'
	@echo 'FULL=1 runs the slowest tests on every curve and backend, and not on a sample.'

bench: prove build ## Prove, build, check known answers, and time; ALL=1 prints every row
	@build/bench/dodeca-bench --json build/bench.json \
		$(if $(filter-out 0,$(ALL)),--all) $(if $(ROUNDS),--rounds "$(ROUNDS)")
	@echo "Every row is in build/bench.json, and make bench ALL=1 prints them."

bench-peers: EXTRAS = [survey]
bench-peers: build ## Time gnark-crypto, mcl, arkworks and others beside dodeca (needs Go and Rust)
	@bench/peers/build.sh build-peers
	@cmake --build build --target dodeca-contracts
	@$(BIN)/python bench/peers/compare.py build-peers --json build/peers.json --chart build/peers.png
	@echo "The same as JSON and as a chart: build/peers.json and .png"

bench-py-evm: build ## Time py-evm's precompiles with and without dodeca
	@$(BIN)/python bench/py_evm.py

test: EXTRAS = [survey]
test: checker build ## Run the tests
	@scripts/packages.sh test
ifneq ($(SYSTEM),Darwin)
	@cmake --build build-prove --target dodeca-rules-test dodeca-model
	@cmake --build build --target test-programs
endif
	$(BIN)/pytest -n auto --dist worksteal $(TESTS)

ifndef V
prove: checker ## Prove that no double overflows; V=<v> tries the curve with u = v^3
	@$(CHECKER) --text build-prove/headroom.txt --json build-prove/headroom.json \
		--junit build-prove/proof.xml
	@echo "Each operation's headroom: build-prove/headroom.txt and .json"
else
export V
prove: .venv/ready
	@$(BIN)/python -m scripts.candidate build-candidate/curve.toml -- "$$V"
	@scripts/packages.sh prove
	@$(CONFIGURE_CHECKER) -B build-candidate -DDODECA_CANDIDATE="$$PWD/build-candidate/curve.toml"
	@cmake --build build-candidate
	@build-candidate/bounds-checker/dodeca-check \
		--text build-candidate/headroom.txt --json build-candidate/headroom.json \
		--junit build-candidate/proof.xml
endif

checker:
	@scripts/packages.sh prove
	@$(CONFIGURE_CHECKER) -B build-prove -DDODECA_CURVES="$(CURVES)" -DDODECA_FULL="$(FULL)"
	@cmake --build build-prove

mutants: checker ## Take out each carry in turn, and see the proof fail
	@$(CHECKER) --mutate 1

soak: build ## A million random tests of bilinearity; N=<count> and SEED=<seed> change them
	@$(BIN)/python -m scripts.soak $(if $(N),--count "$(N)") $(if $(SEED),--seed "$(SEED)")

survey-check: EXTRAS = [survey]
survey-check: build ## Check the survey's six pairings on all fourteen curves
	@scripts/packages.sh test
	DODECA_SURVEY=all $(BIN)/pytest -n 2 tests/survey

build: .venv/ready ## Build the library in build/, and install the Python package in .venv
	@scripts/packages.sh build
	@echo "Building in build/ (a few minutes, the first time)"
	@$(BIN)/pip install --quiet --no-build-isolation --editable ".$(EXTRAS)" -C build-dir=build \
		-C cmake.define.DODECA_DEVELOPER=ON -C cmake.define.DODECA_FULL="$(FULL)" \
		-C cmake.define.DODECA_CURVES="$(CURVES)" -C cmake.define.DODECA_BACKENDS="$(BACKENDS)"

.venv/ready: requirements-dev.txt
	@scripts/packages.sh build
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --upgrade "pip>=23.1" -r requirements-dev.txt
	@touch $@

SOURCES = $(shell find bench bounds-checker examples include python src tests -name '*.[ch]' -o -name '*.[ch]pp')

lint: EXTRAS = [survey]
lint: $(if $(filter Linux,$(SYSTEM)),binary-packages) checker build ## Check format, lint and types
	@scripts/packages.sh lint
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	@clang-format-19 --dry-run --Werror $(SOURCES)
	$(BIN)/python -m scripts.tidy build build-prove

lint-workflows: ## Check the GitHub Actions workflows with actionlint (needs Go)
	go run github.com/rhysd/actionlint/cmd/actionlint@v1.7.12 .github/workflows/*.yml

format: .venv/ready ## Format the code
	@scripts/packages.sh lint
	$(BIN)/ruff check --quiet --fix-only --select I .
	$(BIN)/ruff format .
	@clang-format-19 -i $(SOURCES)

include $(sort $(wildcard make/*.mk))

clean: ## Remove everything that was built
	rm -rf build build-* .venv
