# The npm package. docs/javascript.md describes it.

.PHONY: npm lint-npm test-npm format-npm bench-npm clean-npm

NODE_BIN := node_modules/.bin
WASM_SOURCES = $(wildcard js/wasm/*.cpp)

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --ignore-scripts --loglevel=error

npm: node_modules/.package-lock.json ## Build the npm package, build/dodeca-<version>.tgz (needs node and npm)
	@rm -rf js/dist
	@mkdir -p build
	$(PYTHON) -B tools/wasm.py
	$(NODE_BIN)/tsc -p js
	npm pack --ignore-scripts --loglevel=error --pack-destination build

lint-npm: packages-lint npm
	$(NODE_BIN)/biome ci --error-on-warnings --colors=off
	$(NODE_BIN)/tsc -p js/tsconfig.programs.json
	@clang-format-19 --dry-run --Werror $(WASM_SOURCES)
	$(CLANG_TIDY) -quiet js/wasm/curve.cpp -- -std=c++20 -Iinclude -Isrc -Igenerated \
		-DDODECA_CURVE=alt_bn128 -DDODECA_RESIDUES=residues -Xclang -analyzer-config -Xclang mode=shallow
	$(CLANG_TIDY) -quiet js/wasm/runtime.cpp -- -std=c++20
	$(CLANG_TIDY) -quiet js/wasm/layout.cpp -- -std=c++20 -Iinclude --target=wasm32

test-npm: lint-npm ### Lint and test the npm package and its page (needs node and npm)
	@scripts/packages.sh prove browser
	node --test --test-concurrency=$(CMAKE_BUILD_PARALLEL_LEVEL) --test-reporter=spec tests/js/*.test.js

format-npm: packages-lint node_modules/.package-lock.json
	$(NODE_BIN)/biome check --write
	@clang-format-19 -i $(WASM_SOURCES)

bench-bindings: bench-npm
bench-npm: npm ### Time the npm package beside mcl-wasm, snarkjs and noble-curves, against targets
	node bench/js/main.js

clean: clean-npm
clean-npm:
	rm -rf node_modules js/dist
