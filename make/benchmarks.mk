# The benchmarks beyond `make bench`. docs/performance.md and docs/variants.md describe them.

.PHONY: bench-peers bench-py-evm bench-variants

bench-peers: EXTRAS = [survey]
bench-peers: build ### Time blst, gnark-crypto, mcl and others beside dodeca (needs Go and Rust)
	@bench/peers/build.sh build-peers
	@$(BUILD) build --target dodeca-contracts dodeca-groth16
	@$(BIN)/python bench/peers/compare.py build-peers --json build/peers.json --chart build/peers.png
	@echo "The same as JSON and as a chart: build/peers.json and .png"

bench-py-evm: build ### Time py-evm's precompiles with and without dodeca
	@$(BIN)/python bench/py_evm.py

# These have a build of their own, which skips the library.
bench-variants: ### Compare formulas, coordinates and twists, and count operations
	@scripts/packages.sh build
	@$(CONFIGURE) -B build-variants -DDODECA_DEVELOPER=ON \
		-DDODECA_CURVES="$(or $(CURVES),bn254n bn446 bn638)" -DDODECA_BACKENDS="$(BACKENDS)"
	@$(BUILD) build-variants --target dodeca-variants
	@cd build-variants/bench/variants && ./dodeca-variants answers.txt $(ROUNDS)
