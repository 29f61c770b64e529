# The targets for ARM. docs/arm.md describes them.

.PHONY: cross test-arm estimate

CONFIGURE_ARM = cmake -S . -G Ninja --log-level=WARNING --no-warn-unused-cli -DDODECA_CURVES="$(CURVES)" \
	-DPython_EXECUTABLE="$$(command -v $(PYTHON))"

# $(call cross_build,architecture,directory,backends,target)
define cross_build
@tools/packages.sh $(1)
@$(CONFIGURE_ARM) -B $(2) --toolchain cmake/toolchains/$(1).cmake -DDODECA_DEVELOPER=ON \
	-DDODECA_BACKENDS="$(3)"
@cmake --build $(2) --target $(4)
endef

# Each architecture builds those of the named backends that are not the other's.
without = $(if $(ARM_BACKENDS),$(or $(filter-out $(1),$(ARM_BACKENDS)),mont-portable))
define build_for_boards
$(call cross_build,aarch64,build-aarch64,$(call without,mont-neon32),board-programs)
$(call cross_build,armv7,build-armv7,$(call without,float-neon mont-arm64),board-programs)
endef

cross: ARM_BACKENDS = $(BACKENDS)
cross: ## Build static tests and benchmarks in build-aarch64/ and build-armv7/
	$(build_for_boards)
	@echo "Ready to copy to a board:"
	@ls build-aarch64/bench/dodeca-bench build-aarch64/tests/dodeca-*-test \
		build-armv7/bench/dodeca-bench build-armv7/tests/dodeca-*-test

test-arm: ARM_BACKENDS = $(or $(BACKENDS),float-neon mont-arm64 mont-neon32 mont-portable)
test-arm: .venv/ready ## Test the ARM backends under QEMU
	$(build_for_boards)
	@tools/packages.sh emulate prove
	@$(CONFIGURE_ARM) -B build-model -DDODECA_CHECKER=ON -DDODECA_BACKENDS="$(ARM_BACKENDS)"
	@cmake --build build-model --target dodeca-model
	$(BIN)/pytest -n auto --dist worksteal --noconftest tests/arm/emulated_*.py

estimate: ## Estimate the cycles of the AArch64 kernels with llvm-mca
	@tools/packages.sh estimate
	$(call cross_build,aarch64,build-estimate,float-neon mont-arm64,dodeca-kernels)
	@$(PYTHON) -B -m tools.arm.estimate build-estimate/dodeca-kernels
