# macOS, from Linux. docs/arm.md describes this, and building on a Mac.

.PHONY: cross-macos

ZIG = $$($(BIN)/python -c 'import ziglang; print(ziglang.__path__[0])')/zig

# A Rust that has Apple's targets. The folder stays empty where rustup adds them to the user's own.
APPLE_TARGETS := x86_64-apple-darwin aarch64-apple-darwin
build-macos/rust:
	if command -v micromamba >/dev/null; then \
		micromamba create --quiet --yes --no-deps --override-channels -c conda-forge \
			-p "$(CURDIR)/$@" rust=1.94.0 \
			$(patsubst %,rust-std-%=1.94.0,$(shell uname -m)-unknown-linux-gnu $(APPLE_TARGETS)); \
	else rustup target add $(APPLE_TARGETS) && mkdir -p $@; fi

cross-macos: export ZIG_GLOBAL_CACHE_DIR = $(CURDIR)/build-macos/zig-cache
cross-macos: export ZIG_LOCAL_CACHE_DIR = $(ZIG_GLOBAL_CACHE_DIR)
cross-macos: .venv/ready build-macos/rust ### Link the C library, the benchmark and the Rust and Go packages for macOS
	@scripts/packages.sh estimate
	@$(BIN)/pip install --quiet ziglang==0.17.1
	@$(CONFIGURE) -B build-macos -DDODECA_DEVELOPER=ON -DDODECA_INSTALL=ON -DDODECA_ZIG="$(ZIG)" \
		-DDODECA_CURVES="$(or $(CURVES),$(if $(FULL),,alt_bn128))" \
		-DDODECA_BACKENDS="$(or $(BACKENDS),rns-neon float-neon mont-arm64)" \
		$$(test -f build-macos/CMakeCache.txt || echo --toolchain cmake/toolchains/macos.cmake)
	@$(BUILD) build-macos --target all dodeca-bench
	$(BIN)/pytest --noconftest tests/arm/built_for_macos.py
	ZIG="$(ZIG)" PATH="$(CURDIR)/build-macos/rust/bin:$$PATH" \
		$(BIN)/pytest --noconftest tests/bindings/for_macos.py
	@echo "Linked, and not run: build-macos/staged/libdodeca.* and build-macos/bench/dodeca-bench"
