// Messages that come in pieces.
#pragma once

#include "calls.hpp"

namespace dodeca::python {

template <auto init>
nb::object start(unsigned hash) {
    return make<dodeca_message>(
        1, [&](dodeca_message* out) { check(init(out, static_cast<dodeca_hash>(hash))); });
}

inline void bind_hashing(nb::module_& module) {
    module.def("new_message", start<dodeca_message_init_with>)
        .def("new_digest", start<dodeca_digest_init>)
        .def("finish_digest",
             [](Bytes message) {
                 return make<std::uint8_t>(DODECA_DIGEST_BYTES, [&](std::uint8_t* out) {
                     check(dodeca_digest_finish(out, DODECA_DIGEST_BYTES,
                                                as<dodeca_message>(message)));
                 });
             })
        .def("append", [](Bytes message, Bytes more) {
            return make<dodeca_message>(1, [&](dodeca_message* out) {
                *out = *as<dodeca_message>(message);
                run_without_gil(dodeca_message_append, out, data(more), more.size());
            });
        });
}

}  // namespace dodeca::python
