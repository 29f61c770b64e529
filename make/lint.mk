# The formatters and the linters.

.PHONY: lint lint-workflows format

# More systems have version 19. Version 22 skips the system's headers, and takes half the time.
CLANG_TIDY ?= clang-tidy-19
export CLANG_TIDY
SOURCES = $(shell find bench bounds-checker examples include python scripts src tests \
	-name '*.[ch]' -o -name '*.[ch]pp')

lint: EXTRAS = [survey]
lint: packages-lint packages-prove $(if $(filter Linux,$(SYSTEM)),packages-prove-binary) build ### Check format, lint and types
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	@clang-format-19 --dry-run --Werror $(SOURCES)
	@$(CONFIGURE_CHECKER) -B build-prove -DDODECA_SELECTION=
	@$(BUILD) build-prove --target dodeca_generated
	@$(BUILD) build --target dodeca_variants_generated
	$(BIN)/python -m scripts.tidy build build-prove

lint-workflows: ### Check the GitHub Actions workflows with actionlint (needs Go)
	go run github.com/rhysd/actionlint/cmd/actionlint@v1.7.12 .github/workflows/*.yml

format: .venv/ready ### Format the code
	@scripts/packages.sh lint
	$(BIN)/ruff check --quiet --fix-only --select I .
	$(BIN)/ruff format .
	@clang-format-19 -i $(SOURCES)
