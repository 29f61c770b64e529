# The front door. CMakeLists.txt describes the build, and make/ has the further targets.
# `make help` lists a target whose comment begins with "##", or for contributors with "###".

PYTHON ?= python3
export PYTHON
export PIP_DISABLE_PIP_VERSION_CHECK = 1
export CMAKE_BUILD_PARALLEL_LEVEL ?= $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
# Compilers and checkers run a tenth quicker in large pages.
BUILD := GLIBC_TUNABLES=glibc.malloc.hugetlb=1 cmake --build
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --dist worksteal
SYSTEM := $(shell uname -s)
TESTS =
override FULL := $(filter-out 0,$(FULL))
export FULL

# The slow targets take a selection of entries (cmake/selections.cmake). A build directory that has
# them all is marked as whole, and no selection narrows it again.
NARROWED = $(CURVES)$(BACKENDS)
selection_in = $(if $(wildcard $(1)/whole),,$(SELECTION))
mark = $(if $(NARROWED)$(if $(FULL),,$(SELECTION)),$(if $(NARROWED),rm -f $(1)/whole),touch $(1)/whole)
CONFIGURE = cmake -S . -G Ninja --log-level=WARNING -DPython_EXECUTABLE="$$(command -v $(PYTHON))"
CONFIGURE_CHECKER = $(CONFIGURE) -DDODECA_CHECKER=ON -DDODECA_CURVES="$(CURVES)" \
	-DDODECA_BACKENDS="$(BACKENDS)" -DDODECA_FULL="$(FULL)"
CHECKER := build-prove/bounds-checker/dodeca-check
reports_in = --text $(1)/headroom.txt --json $(1)/headroom.json --junit $(1)/proof.xml

.NOTPARALLEL:
.PHONY: help bench test prove build clean check-all checker package

help:
	@awk -F':.* ## ' '/^[a-z-]+:.* ## / { printf "  make %-15s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)
	@echo
	@echo 'CURVES="bn256 ..." and BACKENDS="float-avx2 ..." narrow a build.'
	@echo 'FULL=1 takes every curve and backend, where a target would take a sample.'
	@echo
	@echo 'Further benchmarks and checks:'
	@awk -F':.* ### ' '/^[a-z-]+:.* ### / { printf "  make %-15s %s\n", $$1, $$2 }' $(MAKEFILE_LIST) | sort

bench: ## Prove, build and time three curves; FULL=1 takes all, and ALL=1 prints every row
	@$(MAKE) --no-print-directory checker SELECTION=timed
	@$(CHECKER) $(call reports_in,build-prove) --backend "$$(cat build-prove/bounds-checker/timed.txt)"
	@$(MAKE) --no-print-directory package SELECTION=timed
	@$(BUILD) build --target dodeca-bench
	@build/bench/dodeca-bench --json build/bench.json \
		$(if $(filter-out 0,$(ALL)),--all) $(if $(ROUNDS),--rounds "$(ROUNDS)")
	@echo "Every row is in build/bench.json, and make bench ALL=1 prints them."

test: EXTRAS = [survey]
test: packages-test build ## Build every curve, and test the library, the package and the command
	@$(BUILD) build --target $(if $(filter Darwin,$(SYSTEM)),dodeca-bench,test-programs)
	$(PYTEST) $(TESTS)

ifndef V
prove: checker ## Prove the formulas, and that no double overflows; V=<v> tries the curve with u = v^3
	@$(CHECKER) $(call reports_in,build-prove)
	@echo "Each operation's headroom: build-prove/headroom.txt and .json"
else
export V
prove: .venv/ready
	@$(BIN)/python -m scripts.candidate build-candidate/curve.toml -- "$$V"
	@scripts/packages.sh prove
	@$(CONFIGURE_CHECKER) -B build-candidate -DDODECA_CURVES= \
		-DDODECA_CANDIDATE="$$PWD/build-candidate/curve.toml"
	@$(BUILD) build-candidate
	@build-candidate/bounds-checker/dodeca-check $(call reports_in,build-candidate)
endif

build: .venv/ready package ## Build the library in build/, and install the Python package in .venv

checker:
	@scripts/packages.sh prove
	@$(CONFIGURE_CHECKER) -B build-prove -DDODECA_SELECTION="$(call selection_in,build-prove)"
	@$(BUILD) build-prove
	@$(call mark,build-prove)

# A target names these before its build, which starts again if they bring a newer C library.
packages-%:
	@scripts/packages.sh $*

package: .venv/builds
	@scripts/packages.sh build
	@echo "Building in build/ (a few minutes, the first time)"
	@GLIBC_TUNABLES=glibc.malloc.hugetlb=1 $(BIN)/pip install --quiet --no-compile --no-build-isolation \
		--editable ".$(EXTRAS)" -C build-dir=build -C cmake.define.DODECA_DEVELOPER=ON \
		-C cmake.define.DODECA_CURVES="$(CURVES)" -C cmake.define.DODECA_BACKENDS="$(BACKENDS)" \
		-C cmake.define.DODECA_FULL="$(FULL)" -C cmake.define.DODECA_SELECTION="$(call selection_in,build)"
	@$(call mark,build)

.venv/builds: requirements-build.txt
	@scripts/packages.sh build
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --upgrade "pip>=23.1" -r requirements-build.txt
	@touch $@

.venv/ready: .venv/builds requirements-dev.txt
	$(BIN)/pip install --quiet --no-compile --upgrade -r requirements-dev.txt
	@touch $@

check-all: ### All that CI checks, on every curve and backend; it takes hours
	FULL=1 .ci/run
	$(MAKE) survey-check

include $(sort $(wildcard make/*.mk))

clean: ## Remove everything that was built
	rm -rf build build-* .venv
