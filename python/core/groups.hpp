// G1, G2 and GT: their laws, encodings and sums.
#pragma once

#include "calls.hpp"

namespace dodeca::python {

template <class T>
struct Group {
    const char* name;
    std::size_t dodeca_info::* size;
    dodeca_status (*identity)(Curve, T*);
    dodeca_status (*combine)(Curve, T*, const T*, const T*);
    dodeca_status (*difference)(Curve, T*, const T*, const T*);
    dodeca_status (*invert)(Curve, T*, const T*);
    dodeca_status (*repeat)(Curve, T*, const T*, const std::uint8_t*, std::size_t);
    dodeca_status (*equal)(Curve, int*, const T*, const T*);
    dodeca_status (*encode)(Curve, std::uint8_t*, std::size_t, const T*);
    dodeca_status (*decode)(Curve, T*, const std::uint8_t*, std::size_t);
};

/// A submodule with the functions of one group.
template <class T>
nb::module_ bind(nb::module_& parent, const Group<T>& g) {
    nb::module_ module = parent.def_submodule(g.name);
    module.attr("struct_size") = sizeof(T);
    module.def("size", [g](Bytes c) { return info_of(c).*g.size; })
        .def("identity", [g](Bytes c) { return call(g.identity, c); })
        .def("combine",
             [g](Bytes c, Bytes a, Bytes b) { return call(g.combine, c, as<T>(a), as<T>(b)); })
        .def("difference",
             [g](Bytes c, Bytes a, Bytes b) { return call(g.difference, c, as<T>(a), as<T>(b)); })
        .def("invert", [g](Bytes c, Bytes a) { return call(g.invert, c, as<T>(a)); })
        .def("repeat", [g](Bytes c, Bytes a,
                           Bytes k) { return call(g.repeat, c, as<T>(a), data(k), k.size()); })
        .def("equal",
             [g](Bytes c, Bytes a, Bytes b) {
                 int are_equal = 0;
                 check(g.equal(as<dodeca_curve>(c), &are_equal, as<T>(a), as<T>(b)));
                 return are_equal != 0;
             })
        .def("encode",
             [g](Bytes c, Bytes a) {
                 return call_for_bytes(g.encode, c, info_of(c).*g.size, as<T>(a));
             })
        .def("decode",
             [g](Bytes c, Bytes bytes) { return call(g.decode, c, data(bytes), bytes.size()); });
    return module;
}

template <class T>
struct Points {
    dodeca_status (*generator)(Curve, T*);
    dodeca_status (*encode_as)(Curve, std::uint8_t*, std::size_t, const T*, dodeca_format);
    dodeca_status (*compress_as)(Curve, std::uint8_t*, std::size_t, const T*, dodeca_format);
    dodeca_status (*decode_as)(Curve, T*, const std::uint8_t*, std::size_t, dodeca_format);
    dodeca_status (*map)(Curve, T*, const std::uint8_t*, std::size_t);
    dodeca_status (*hash)(Curve, T*, const dodeca_message*, const std::uint8_t*, std::size_t);
};

template <class T>
nb::module_ bind_points(nb::module_ module, const Points<T>& g) {
    return module.def("generator", [g](Bytes c) { return call(g.generator, c); })
        .def("encode_as",
             [g](Bytes c, Bytes a, unsigned format, bool compressed, std::size_t size) {
                 return call_for_bytes(compressed ? g.compress_as : g.encode_as, c, size, as<T>(a),
                                       static_cast<dodeca_format>(format));
             })
        .def("decode_as",
             [g](Bytes c, Bytes bytes, unsigned format) {
                 return call(g.decode_as, c, data(bytes), bytes.size(),
                             static_cast<dodeca_format>(format));
             })
        .def("map", [g](Bytes c, Bytes u) { return call(g.map, c, data(u), u.size()); })
        .def("hash", [g](Bytes c, Bytes message, Bytes tag) {
            return call(g.hash, c, as<dodeca_message>(message), data(tag), tag.size());
        });
}

inline std::size_t length_of_each(Bytes scalars, std::size_t count) {
    return count == 0 ? 0 : scalars.size() / count;
}

/// Points lie end to end, and so do their scalars, which all have one length.
template <class T, auto sum, auto multi_mul, auto vartime_scratch, auto vartime,
          auto multiples_scratch, auto multiples>
void bind_sums(nb::module_ module) {
    module
        .def("sum",
             [](Bytes c, Bytes points) {
                 const std::span<const T> terms = array_in<T>(points);
                 return call(sum, c, terms.data(), terms.size());
             })
        .def("multi_mul",
             [](Bytes c, Bytes points, Bytes scalars) {
                 const std::span<const T> terms = array_in<T>(points);
                 return call(multi_mul, c, terms.data(), terms.size(), data(scalars),
                             length_of_each(scalars, terms.size()));
             })
        .def("multi_mul_vartime",
             [](Bytes c, Bytes points, Bytes scalars, int threads) {
                 const std::span<const T> terms = array_in<T>(points);
                 const std::size_t size =
                     vartime_scratch(as<dodeca_curve>(c), terms.size(), threads);
                 return with_scratch(size, [&](void* scratch) {
                     return call(vartime, c, terms.data(), terms.size(), data(scalars),
                                 length_of_each(scalars, terms.size()), threads, scratch, size);
                 });
             })
        .def("multiples", [](Bytes c, Bytes a, Bytes scalars, std::size_t count) {
            const std::size_t size = multiples_scratch(as<dodeca_curve>(c), count);
            return with_scratch(size, [&](void* scratch) {
                return make<T>(count, [&](T* out) {
                    run_without_gil(multiples, as<dodeca_curve>(c), out, as<T>(a), count,
                                    data(scalars), length_of_each(scalars, count), scratch, size);
                });
            });
        });
}

inline void bind_groups(nb::module_& module) {
    const nb::module_ g1 = bind_points<dodeca_g1>(
        bind<dodeca_g1>(module, {"g1", &dodeca_info::g1_bytes, dodeca_g1_identity, dodeca_g1_add,
                                 dodeca_g1_sub, dodeca_g1_neg, dodeca_g1_mul, dodeca_g1_equal,
                                 dodeca_g1_encode, dodeca_g1_decode}),
        {dodeca_g1_generator, dodeca_g1_encode_as, dodeca_g1_compress_as, dodeca_g1_decode_as,
         dodeca_map_to_g1, dodeca_message_to_g1});
    const nb::module_ g2 = bind_points<dodeca_g2>(
        bind<dodeca_g2>(module, {"g2", &dodeca_info::g2_bytes, dodeca_g2_identity, dodeca_g2_add,
                                 dodeca_g2_sub, dodeca_g2_neg, dodeca_g2_mul, dodeca_g2_equal,
                                 dodeca_g2_encode, dodeca_g2_decode}),
        {dodeca_g2_generator, dodeca_g2_encode_as, dodeca_g2_compress_as, dodeca_g2_decode_as,
         dodeca_map_to_g2, dodeca_message_to_g2});
    bind_sums<dodeca_g1, dodeca_g1_sum, dodeca_g1_multi_mul, dodeca_g1_multi_mul_vartime_scratch,
              dodeca_g1_multi_mul_vartime, dodeca_g1_multiples_scratch, dodeca_g1_multiples>(g1);
    bind_sums<dodeca_g2, dodeca_g2_sum, dodeca_g2_multi_mul, dodeca_g2_multi_mul_vartime_scratch,
              dodeca_g2_multi_mul_vartime, dodeca_g2_multiples_scratch, dodeca_g2_multiples>(g2);
    bind<dodeca_gt>(module, {"gt", &dodeca_info::gt_bytes, dodeca_gt_identity, dodeca_gt_mul,
                             dodeca_gt_div, dodeca_gt_inv, dodeca_gt_pow, dodeca_gt_equal,
                             dodeca_gt_encode, dodeca_gt_decode});
}

}  // namespace dodeca::python
