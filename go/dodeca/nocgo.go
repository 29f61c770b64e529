//go:build !cgo

package dodeca

// The compiler prints this as its one error.
const _ int = "dodeca needs cgo: set CGO_ENABLED=1, and install GCC or Clang with C++20"
