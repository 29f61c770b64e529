# The Rust crate and the Go module. docs/rust.md and docs/go.md describe them.

.PHONY: bindings go-module test-bindings bench-bindings

bindings: ### Write generated/ again, from which cargo and go build
	@scripts/packages.sh
	$(PYTHON) -B -m tools.bindings

go-module: ### Set the Go module's path to MODULE, the address at which you host it
	$(PYTHON) -B -m tools.bindings.module '$(MODULE)'

test-bindings bench-bindings: export CARGO_TARGET_DIR = $(CURDIR)/build-bindings/cargo

# One set of options for every command, so that each compiles the C++ once. Clippy runs as the
# compiler does. Clang builds for Rust, and GCC for Go.
test-bindings: export RUSTC_WORKSPACE_WRAPPER = clippy-driver
test-bindings: export RUSTFLAGS = -D warnings
test-bindings: export GOFLAGS += -race
test-bindings: export GOEXPERIMENT = cgocheck2
test-bindings: .venv/ready binary-checker ### Lint and test the Rust and Go packages (needs cargo and go)
	@scripts/packages.sh test aarch64 emulate
	$(PYTHON) -B -m tools.bindings --check
	cargo fmt --check
	! gofmt -l *.go go generated tests/go bench/peers 2>&1 | grep .
	CXX=clang++ cargo build --locked --quiet --all-features --all-targets
	CXX=clang++ cargo test --locked --quiet --all-features -- \
		$$(test -d "$${DODECA_PUBLIC_VECTORS:-../shared/vectors/public}" && echo --include-ignored)
	module=$$(go list -m) && go vet -C tests/go $$module $$module/generated $$module/go/... .
	go vet -C bench/peers/geth .
	go test -C tests/go -count=1 .
	$(PYTEST) --noconftest tests/bindings/as_users.py

bench-bindings: ### Time the Rust and Go packages beside revm and go-ethereum, against targets
	go build -C bench/peers/geth -o $(CURDIR)/build-bindings/geth-bench
	cargo bench --locked --quiet --features revm; revm=$$?; build-bindings/geth-bench && exit $$revm
