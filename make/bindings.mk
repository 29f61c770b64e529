# The Rust crate and the Go module. docs/rust.md and docs/go.md describe them.

.PHONY: bindings go-module test-bindings fuzz-precompiles bench-bindings

bindings: ### Write generated/ again, from which cargo and go build
	@scripts/packages.sh
	$(PYTHON) -B -m tools.bindings

go-module: ### Set the Go module's path to MODULE, the address at which you host it
	$(PYTHON) -B -m tools.bindings.module '$(MODULE)'

test-bindings fuzz-precompiles bench-bindings: export CARGO_TARGET_DIR = $(CURDIR)/build-bindings/cargo

# For so many seconds, from that seed.
fuzz_precompiles = CXX=clang++ DODECA_FUZZ_SECONDS='$(1)' DODECA_FUZZ_SEED='$(2)' \
	cargo test --locked --quiet --all-features --test originals -- --nocapture fuzz::

# One set of options for every command, so that each compiles the C++ once. Clippy runs as the
# compiler does. Clang builds for Rust, and GCC for Go. Go's tests leave a core to the fuzzer.
test-bindings fuzz-precompiles: export RUSTC_WORKSPACE_WRAPPER = clippy-driver
test-bindings fuzz-precompiles: export RUSTFLAGS = -D warnings
test-bindings: export GOFLAGS += -race
test-bindings: export GOEXPERIMENT = cgocheck2
test-bindings: .venv/ready binary-checker ### Lint and test the Rust and Go packages (needs cargo and go)
	@scripts/packages.sh test aarch64 emulate
	$(PYTHON) -B -m tools.bindings --check
	cargo fmt --check
	! gofmt -l *.go go generated tests/go bench/peers 2>&1 | grep .
	CXX=clang++ cargo build --locked --quiet --all-features --all-targets
	CXX=clang++ cargo test --locked --quiet --all-features -- --skip fuzz:: \
		$$(test -d "$${DODECA_PUBLIC_VECTORS:-../shared/vectors/public}" && echo --include-ignored)
	module=$$(go list -m) && go vet -C tests/go $$module $$module/generated $$module/go/... .
	go vet -C bench/peers/geth .
	$(call fuzz_precompiles,60,1) & go test -C tests/go -count=1 .; go=$$?; wait $$! && exit $$go
	$(PYTEST) --noconftest tests/bindings/as_users.py

fuzz-precompiles: ### Fuzz the precompiles against revm's for ten minutes, or for T=<seconds> from SEED=<n>
	@scripts/packages.sh fuzz
	$(call fuzz_precompiles,$(or $(T),600),$(or $(SEED),$(shell date +%s)))

bench-bindings: ### Time the Rust and Go packages beside revm and go-ethereum, against targets
	go build -C bench/peers/geth -o $(CURDIR)/build-bindings/geth-bench
	cargo bench --locked --quiet --features revm; revm=$$?; build-bindings/geth-bench && exit $$revm
