# Installs the C library. docs/c.md describes what goes where.

.PHONY: install

PREFIX ?= /usr/local
LIBDIR ?= lib
INSTALL_BUILD ?= build-install

# A shell leaves the ~ of PREFIX=~/x to the program, and macOS has no `realpath -m`.
ABSOLUTE_PATH = $(PYTHON) -c 'import os, sys; p = sys.argv[1]; print(p and os.path.abspath(os.path.expanduser(p)))'

install: ## Install the C library under PREFIX (/usr/local); DESTDIR and LIBDIR work too
	@scripts/packages.sh build
	@$(CONFIGURE) -B "$(INSTALL_BUILD)" -DCMAKE_INSTALL_LIBDIR:PATH="$(LIBDIR)" \
		-DCMAKE_INSTALL_PREFIX="$$($(ABSOLUTE_PATH) "$(PREFIX)")" \
		-DDODECA_CURVES="$(CURVES)" -DDODECA_BACKENDS="$(BACKENDS)"
	@$(BUILD) "$(INSTALL_BUILD)"
	@DESTDIR="$(DESTDIR)" cmake --install "$(INSTALL_BUILD)"
