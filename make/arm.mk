# The targets for ARM. docs/arm.md describes them.

.PHONY: cross test-arm estimate lint-arm

# $(call cross_build,architecture,directory,curves,backends,targets,selection)
define cross_build
@scripts/packages.sh $(1)
@$(CONFIGURE) -B $(2) -DDODECA_DEVELOPER=ON -DDODECA_CURVES="$(3)" -DDODECA_BACKENDS="$(4)" \
	-DDODECA_SELECTION=$(6) -DDODECA_FULL=$(if $(6),$(FULL),1) \
	$$(test -f $(2)/CMakeCache.txt || echo --toolchain cmake/toolchains/$(1).cmake)
@$(BUILD) $(2) --target $(5)
endef

# Each architecture builds those of the named backends that are not the other's.
backends_without = $(if $(BACKENDS),$(or $(filter-out $(1),$(BACKENDS)),mont-portable))
AARCH64_BACKENDS = $(call backends_without,mont-neon32 mont-arm32)
ARMV7_BACKENDS = $(call backends_without,rns-neon float-neon mont-arm64)
for_aarch64 = $(call cross_build,aarch64,build-aarch64,$(CURVES),$(AARCH64_BACKENDS),$(1),$(2))
for_armv7 = $(call cross_build,armv7,build-armv7,$(CURVES),$(ARMV7_BACKENDS),$(1),$(2))

cross: .venv/ready ### Build static tests and benchmarks in build-aarch64/ and build-armv7/
	$(call for_aarch64,board-programs)
	$(call for_armv7,board-programs)
	@PYTHONPATH=tests $(BIN)/python -m arm.boards
	@echo "Ready to copy to a board:"
	@for build in build-aarch64 build-armv7; do \
		ls $$build/bench/dodeca-bench $$build/tests/dodeca-*-test $$build/tests/vectors.txt; done

# The checker's model is built where `make test` builds it, so that it is built once.
test-arm: .venv/ready ### Test the ARM backends under QEMU
	@scripts/packages.sh emulate prove
	$(call for_aarch64,board-programs emulator-programs,once)
	$(call for_armv7,board-programs emulator-programs,once)
	@PYTHONPATH=tests $(BIN)/python -m arm.boards
	@$(CONFIGURE_CHECKER) -B build-prove -DDODECA_SELECTION= \
		-DDODECA_BACKENDS="$(if $(BACKENDS),$(BACKENDS) rns-portable)"
	@$(BUILD) build-prove --target dodeca-model
	$(PYTEST) --noconftest tests/arm/emulated_*.py

estimate: ### Estimate the cycles of the AArch64 kernels with llvm-mca
	@scripts/packages.sh emulate estimate
	$(call for_aarch64,dodeca-kernels,once)
	@$(PYTHON) -B -m scripts.arm.estimate build-aarch64

# The objects with code that only one of the two architectures compiles. The backends in assembly
# add a short header to what `make lint` sees in mont-adx, so a short file stands for each.
AARCH64_OBJECTS = _neon.dir/src/dispatch/entry.cpp dodeca.dir/src/dispatch/schedule.cpp \
	dodeca.dir/src/dispatch/cpu.cpp dodeca.dir/src/dispatch/registers.cpp \
	dodeca-bench.dir/machine.cpp .dir/tests/arm/ .dir/scripts/arm/
ARMV7_OBJECTS = _neon32.dir/src/dispatch/entry.cpp dodeca-bench_bn254n_mont_arm32.dir/ \
	dodeca.dir/src/dispatch/cpu.cpp dodeca.dir/src/dispatch/registers.cpp .dir/tests/arm/arm_test.c

lint-arm: ### Lint the code for ARM
	@scripts/packages.sh lint
	$(call cross_build,aarch64,build-lint-aarch64,bn254n,rns-neon float-neon mont-arm64,dodeca_generated)
	$(call cross_build,armv7,build-lint-armv7,bn254n,mont-neon32 mont-arm32,dodeca_generated)
	$(PYTHON) -B -m scripts.arm.tidy build-lint-aarch64 $(AARCH64_OBJECTS)
	$(PYTHON) -B -m scripts.arm.tidy build-lint-armv7 $(ARMV7_OBJECTS)

# The survey needs python-flint, which has no wheel for ARMv7.
ifneq ($(filter arm%,$(shell $(CXX) -dumpmachine 2>/dev/null | grep linux)),)
test: EXTRAS =
test: export PYTEST_ADDOPTS += --ignore=tests/survey
endif
