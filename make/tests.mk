# The tests that need builds of their own.

.PHONY: test-proof test-install test-variants

test-proof: build ### Test the checker, and each kernel against integers and the checker's model
	@$(MAKE) --no-print-directory checker SELECTION=sample
	@$(BUILD) build-prove --target dodeca-rules-test dodeca-model
	@$(BUILD) build --target dodeca-probe
	$(PYTEST) tests/proof/*.py

test-install: packages-test build ### Test each way to install, with distributions' flags
	$(PYTEST) tests/install/as_users.py

test-variants: packages-test build ### Test the program behind make bench-variants
	@$(BUILD) build --target dodeca-variants
	$(BIN)/pytest tests/benchmarks/variants.py
