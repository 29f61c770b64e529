# The targets that look for leaks and memory faults. docs/security.md describes them.

.PHONY: test-safety timing fuzz fuzz-groth16

SAFETY_ENVIRONMENT = CURVES="$(CURVES)" BACKENDS="$(BACKENDS)" CLANG="$(CLANG)"

test-safety: packages-test build ### Test builds by Clang, with sanitizers and with -ffast-math, and under signals
	@$(BUILD) build --target dodeca-vectors-test dodeca-stack-test
	$(SAFETY_ENVIRONMENT) $(BIN)/pytest -n auto --dist loadfile tests/safety/rebuilt_*.py \
		tests/safety/under_signals.py

timing: build ### Time fixed against random inputs; T=<seconds> for each curve and backend
	@$(BUILD) build --target dodeca-timing
	@build/tests/dodeca-timing "$(or $(T),20)"

fuzz: packages-fuzz build ### Fuzz the decoders for ten minutes, or for T=<seconds>
	@$(SAFETY_ENVIRONMENT) PYTHONPATH=tests $(BIN)/python -m safety.fuzz "$(or $(T),600)"

fuzz-groth16: packages-fuzz build ### The same for Groth16's binary keys, proofs and inputs
	@$(SAFETY_ENVIRONMENT) PYTHONPATH=tests $(BIN)/python -m safety.fuzz_groth16 "$(or $(T),600)"
