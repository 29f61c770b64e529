# The experiments of docs/variants.md. They have a build of their own, which skips the library.

.PHONY: bench-variants

bench-variants: ## Compare formulas, coordinates and twists, and count operations
	@scripts/packages.sh build
	@cmake -S . -B build-variants -G Ninja --log-level=WARNING -DDODECA_DEVELOPER=ON \
		-DPython_EXECUTABLE="$$(command -v $(PYTHON))" \
		-DDODECA_CURVES="$(or $(CURVES),bn254n bn446 bn638)" -DDODECA_BACKENDS="$(BACKENDS)"
	@cmake --build build-variants --target dodeca-variants
	@cd build-variants/bench/variants && ./dodeca-variants answers.txt $(ROUNDS)
