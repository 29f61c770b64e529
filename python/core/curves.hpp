// Curves and backends, and the facts about them.
#pragma once

#include "calls.hpp"

namespace dodeca::python {

inline void bind_curves(nb::module_& module) {
    module.def("curve_at", dodeca_curve_at)
        .def("backend_at", dodeca_backend_at)
        .def(
            "open",
            [](const char* name, nb::handle backend) {
                const char* named = backend.is_none() ? nullptr : nb::cast<const char*>(backend);
                return make<dodeca_curve>(
                    1, [&](dodeca_curve* out) { check(dodeca_curve_init(out, name, named)); });
            },
            nb::arg("name"), nb::arg("backend").none())
        .def("name", [](Bytes c) { return info_of(c).curve; })
        .def("backend", [](Bytes c) { return info_of(c).backend; })
        .def("order",
             [](Bytes c) {
                 const dodeca_info info = info_of(c);
                 return bytes_of(info.order, info.order_bytes);
             })
        .def("field_modulus", [](Bytes c) {
            return call_for_bytes(dodeca_field_modulus, c, info_of(c).g1_bytes / 2);
        });
}

}  // namespace dodeca::python
