# The proof of the machine code. docs/proof.md describes it.

.PHONY: prove-binary test-binary binary-checker

BINARY_CHECKER := build-prove/bounds-checker/dodeca-check-binary
BINARY_REPORTS := --text build-prove/binary.txt --json build-prove/binary.json \
	--junit build-prove/binary.xml

# Each backend on one curve. They have both families, both kinds of ring, and two numbers of
# moduli. Most have a dense ring, which is the harder to prove.
ON_ANY_CPU := alt_bn128/rns-portable alt_bn128/float-portable alt_bn128/mont-portable
ON_AARCH64 := bls12_381/rns-neon alt_bn128/float-neon bls12_381/mont-arm64
ON_AMD64 := alt_bn128/rns-avx512 bls12_381/rns-avx2 bn256/float-avx512 alt_bn128/float-avx2 \
	bn254n/float-sse2 bn446/mont-adx
IS_AMD64 := $(filter x86_64,$(shell uname -m))
IS_SAMPLE = $(if $(NARROWED)$(FULL),,$(SAMPLE))
BINARY_SAMPLE = $(if $(IS_SAMPLE),$(ON_ANY_CPU) $(ON_AARCH64) $(if $(IS_AMD64),$(ON_AMD64)))
# Of the named backends, those that an architecture builds.
backends_in = $(if $(BACKENDS),$(or $(filter $(1) %-portable,$(BACKENDS)),mont-portable))

binary-checker:
	@scripts/packages.sh prove prove-binary
	@$(CONFIGURE_CHECKER) -B build-prove -DDODECA_SELECTION=
	@$(BUILD) build-prove --target dodeca-check-binary

ifdef LIB
# A shell leaves the ~ of LIB=~/x to the program.
prove-binary: export LIBRARY = $(if $(filter ~/%,$(firstword $(LIB))),$(HOME)$(subst ^~,,^$(value LIB)),$(value LIB))
prove-binary: binary-checker
	@$(BINARY_CHECKER) $(BINARY_REPORTS) --curve "$(CURVES)" --backend "$(BACKENDS)" -- "$$LIBRARY"
else
prove-binary: AARCH64_BACKENDS = $(call backends_in,%-neon %-arm64)
prove-binary: binary-checker ## Prove the machine code; LIB=<file> names another library, SAMPLE=1 is quick
	@$(MAKE) --no-print-directory package \
		BACKENDS="$(call backends_in,$(if $(IS_AMD64),%-avx512 %-avx2 %-sse2 %-adx,%-neon %-arm64))"
	$(if $(IS_AMD64),$(call for_aarch64,dodeca,$(if $(IS_SAMPLE),once)))
	@$(BINARY_CHECKER) $(BINARY_REPORTS) --backend "$(BACKENDS) $(BINARY_SAMPLE)" \
		build/libdodeca.a $(if $(IS_AMD64),build-aarch64/libdodeca.a) \
		|| { [ $$? = 1 ] && $(PYTHON) -B -m scripts.with_lines build-prove/binary.json $(BINARY_CHECKER); }
endif
	@echo "Each function's headroom: build-prove/binary.txt and .json"

test-binary: packages-test packages-emulate packages-aarch64 binary-checker build ### Test the proof of machine code: its rules, planted faults, and builds by other compilers
	$(call for_aarch64,dodeca,once)
	@$(BUILD) build-prove --target dodeca-interpreter-test
	$(if $(and $(FULL),$(IS_AMD64)),scripts/packages.sh clang-19 && scripts/gcc_14.sh)
	PATH="$$PATH:$$PWD/build-gcc-14/on-path" $(SAFETY_ENVIRONMENT) $(PYTEST) tests/binary/proof_*.py
