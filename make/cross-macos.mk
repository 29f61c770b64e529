# Apple silicon, from Linux. docs/arm.md describes this, and building on a Mac.

.PHONY: cross-macos

ZIG = $$($(BIN)/python -c 'import ziglang; print(ziglang.__path__[0])')/zig

cross-macos: export ZIG_GLOBAL_CACHE_DIR = $(CURDIR)/build-macos/zig-cache
cross-macos: export ZIG_LOCAL_CACHE_DIR = $(ZIG_GLOBAL_CACHE_DIR)
cross-macos: .venv/ready ### Compile and link the C library and the benchmark for Apple silicon
	@scripts/packages.sh estimate
	@$(BIN)/pip install --quiet ziglang==0.17.1
	@$(CONFIGURE) -B build-macos -DDODECA_DEVELOPER=ON -DDODECA_INSTALL=ON -DDODECA_ZIG="$(ZIG)" \
		-DDODECA_CURVES="$(or $(CURVES),$(if $(FULL),,alt_bn128))" \
		-DDODECA_BACKENDS="$(or $(BACKENDS),rns-neon float-neon mont-arm64)" \
		$$(test -f build-macos/CMakeCache.txt || echo --toolchain cmake/toolchains/macos.cmake)
	@$(BUILD) build-macos --target all dodeca-bench
	$(BIN)/pytest --noconftest tests/arm/built_for_macos.py
	@echo "Linked, and not run: build-macos/staged/libdodeca.* and build-macos/bench/dodeca-bench"
