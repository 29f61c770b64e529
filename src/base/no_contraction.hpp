// Stands for -ffp-contract=off, which cgo refuses. A contracted a·b + c would round otherwise than
// the checker assumes. Each entry on doubles in generated/ includes this before any arithmetic.
#pragma once

// These compute nothing. After the pragma, GCC would not inline them into a kernel that has options
// of its own.
#include <array>
#include <span>

#if defined(__clang__)
#pragma clang fp contract(off)
#else
#pragma GCC optimize("fp-contract=off")
#endif
