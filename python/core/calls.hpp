// How arguments reach the C library, and how its results and statuses come back.
#pragma once

#include <nanobind/nanobind.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "dodeca.h"

namespace dodeca::python {

namespace nb = nanobind;

using Bytes = const nb::bytes&;
using Curve = const dodeca_curve*;

/// Raises the exception that dodeca.errors has for a status. Needs the GIL.
inline void check(dodeca_status status) {
    if (status == DODECA_OK) return;
    nb::module_::import_("dodeca.errors")
        .attr("raise_status")(static_cast<int>(status), dodeca_status_message(status));
}

template <class Function, class... Args>
dodeca_status without_gil(Function function, Args... args) {
    const nb::gil_scoped_release release;
    return function(args...);
}

template <class Function, class... Args>
void run_without_gil(Function function, Args... args) {
    check(without_gil(function, args...));
}

template <class T>
std::span<const T> array_in(nb::handle bytes) {
    static_assert(alignof(T) <= 8, "Python aligns the content of bytes no further");
    if (!nb::isinstance<nb::bytes>(bytes)) throw nb::type_error("expected bytes");
    const auto size = static_cast<std::size_t>(PyBytes_GET_SIZE(bytes.ptr()));
    if (size % sizeof(T) != 0) throw nb::type_error("the bytes hold another kind of object");
    return {reinterpret_cast<const T*>(PyBytes_AS_STRING(bytes.ptr())), size / sizeof(T)};
}

template <class T>
const T* as(nb::handle bytes) {
    const std::span<const T> array = array_in<T>(bytes);
    if (array.size() != 1) throw nb::type_error("the bytes hold another kind of object");
    return array.data();
}

inline const std::uint8_t* data(Bytes bytes) {
    return static_cast<const std::uint8_t*>(bytes.data());
}

/// New bytes for `count` of T, which `fill` writes. Without memory it returns null, with Python's
/// error set: a thread's first C++ exception needs memory itself, and aborts if there is none.
template <class T, class Fill>
nb::object make(std::size_t count, Fill fill) {
    if (count > PY_SSIZE_T_MAX / sizeof(T)) return nb::steal(PyErr_NoMemory());
    nb::object bytes = nb::steal(PyBytes_FromStringAndSize(nullptr, count * sizeof(T)));
    if (bytes.is_valid()) fill(reinterpret_cast<T*>(PyBytes_AS_STRING(bytes.ptr())));
    return bytes;
}

/// The output of `function(curve, &output, args...)`.
template <class Result, class... Parameters, class... Args>
nb::object call(dodeca_status (*function)(Curve, Result*, Parameters...), Bytes curve,
                Args... args) {
    return make<Result>(1, [&](Result* out) {
        std::memset(out, 0, sizeof *out);  // A prepared point leaves some of its words alone.
        run_without_gil(function, as<dodeca_curve>(curve), out, args...);
    });
}

/// The `size` bytes that `function(curve, output, size, args...)` writes.
template <class Function, class... Args>
nb::object call_for_bytes(Function function, Bytes curve, std::size_t size, Args... args) {
    return make<std::uint8_t>(size, [&](std::uint8_t* out) {
        run_without_gil(function, as<dodeca_curve>(curve), out, size, args...);
    });
}

/// Returns `body(scratch)`, on so many bytes.
template <class Body>
nb::object with_scratch(std::size_t size, Body body) {
    nb::object result;
    make<char>(size, [&](char* scratch) { result = body(scratch); });
    return result;
}

/// A copy of so many bytes.
inline nb::object bytes_of(const std::uint8_t* bytes, std::size_t size) {
    return make<std::uint8_t>(size, [&](std::uint8_t* out) { std::memcpy(out, bytes, size); });
}

inline dodeca_info info_of(Bytes curve) {
    dodeca_info info;
    check(dodeca_curve_info(as<dodeca_curve>(curve), &info));
    return info;
}

}  // namespace dodeca::python
