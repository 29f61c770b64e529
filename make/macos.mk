# What differs on macOS. Its make is GNU make 3.81, and its tools are BSD's.

ifeq ($(SYSTEM),Darwin)

# Apple's compiler does not look where Homebrew installs on Apple silicon.
HOMEBREW := $(shell brew --prefix 2>/dev/null)
ifneq ($(HOMEBREW),)
export CPLUS_INCLUDE_PATH := $(CPLUS_INCLUDE_PATH)$(if $(CPLUS_INCLUDE_PATH),:)$(HOMEBREW)/include
export LIBRARY_PATH := $(LIBRARY_PATH)$(if $(LIBRARY_PATH),:)$(HOMEBREW)/lib
endif

# The tests that reach every backend through the Python package. The others need ELF, GNU's linker,
# valgrind or /proc.
TESTS = $(patsubst %,tests/arithmetic/test_%.py,vectors public_vectors pairings groups encodings \
		formats hashing) tests/python/test_python_api.py tests/benchmarks/test_benchmark.py \
	$(patsubst %,tests/users/test_%.py,commands compare groth16 provers other_proofs multi_mul \
		pickling examples py_ecc_adapter evm_adapters) \
	tests/survey

endif
