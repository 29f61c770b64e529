// dodeca._core: the C API, call for call. The classes that users see are in dodeca/*.py.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "dodeca.h"

namespace nb = nanobind;

namespace {

/// Raises the exception that dodeca.errors has for a status. Needs the GIL.
void check(dodeca_status status) {
    if (status == DODECA_OK) return;
    nb::module_::import_("dodeca.errors")
        .attr("raise_status")(static_cast<int>(status), dodeca_status_message(status));
}

/// The output of `function(curve, &output, args...)`, which runs without the GIL.
template <class Result, class... Parameters, class... Args>
Result call(dodeca_status (*function)(const dodeca_curve*, Result*, Parameters...),
            const dodeca_curve& curve, Args... args) {
    Result result{};
    check([&] {
        const nb::gil_scoped_release release;
        return function(&curve, &result, args...);
    }());
    return result;
}

const std::uint8_t* data(const nb::bytes& bytes) {
    return static_cast<const std::uint8_t*>(bytes.data());
}

dodeca_info info_of(const dodeca_curve& curve) {
    dodeca_info info;
    check(dodeca_curve_info(&curve, &info));
    return info;
}

/// Pairs of objects that the two lists keep alive.
std::vector<dodeca_pair_input> pairs_of(const nb::list& ps, const nb::list& qs) {
    std::vector<dodeca_pair_input> pairs(ps.size());
    for (std::size_t k = 0; k < pairs.size(); ++k) {
        pairs[k].p = nb::cast<const dodeca_g1*>(ps[k]);
        if (nb::isinstance<dodeca_g2>(qs[k])) {
            pairs[k].q = nb::cast<const dodeca_g2*>(qs[k]);
        } else {
            pairs[k].prepared = nb::cast<const dodeca_g2_prepared*>(qs[k]);
        }
    }
    return pairs;
}

std::vector<dodeca_gt> pair_batch(const dodeca_curve& curve, const nb::list& ps, const nb::list& qs,
                                  int threads) {
    const auto pairs = pairs_of(ps, qs);
    std::vector<dodeca_gt> values(pairs.size());
    check([&] {
        const nb::gil_scoped_release release;
        return dodeca_pair_batch(&curve, values.data(), pairs.data(), pairs.size(), threads);
    }());
    return values;
}

/// `scalars` has the same number of bytes for each point.
dodeca_g1 multi_mul(const dodeca_curve& curve, const std::vector<dodeca_g1>& points,
                    const nb::bytes& scalars) {
    const std::size_t length = points.empty() ? 0 : scalars.size() / points.size();
    return call(dodeca_g1_multi_mul, curve, points.data(), points.size(), data(scalars), length);
}

/// A precompiled contract of Ethereum, whose output has this size.
template <auto contract, std::size_t size>
nb::bytes precompile(const dodeca_curve& curve, const nb::bytes& input) {
    std::array<std::uint8_t, size> output{};
    const std::uint8_t* first = data(input);
    const std::size_t length = input.size();
    check([&] {
        const nb::gil_scoped_release release;
        return contract(&curve, output.data(), size, first, length);
    }());
    return nb::bytes(output.data(), size);
}

template <class NameAt>
std::vector<std::string> names(NameAt name_at) {
    std::vector<std::string> all;
    while (const char* name = name_at(all.size())) all.emplace_back(name);
    return all;
}

template <class T>
struct Group {
    using Curve = const dodeca_curve*;

    const char* name;
    std::size_t dodeca_info::* size;
    dodeca_status (*combine)(Curve, T*, const T*, const T*);
    dodeca_status (*difference)(Curve, T*, const T*, const T*);
    dodeca_status (*invert)(Curve, T*, const T*);
    dodeca_status (*repeat)(Curve, T*, const T*, const std::uint8_t*, std::size_t);
    dodeca_status (*equal)(Curve, int*, const T*, const T*);
    dodeca_status (*encode)(Curve, std::uint8_t*, std::size_t, const T*);
    dodeca_status (*decode)(Curve, T*, const std::uint8_t*, std::size_t);
};

template <class T>
nb::class_<T> bind(const nb::module_& module, const Group<T>& g) {
    using C = const dodeca_curve&;
    return nb::class_<T>(module, g.name)
        .def("combine", [g](const T& a, C c, const T& b) { return call(g.combine, c, &a, &b); })
        .def("difference",
             [g](const T& a, C c, const T& b) { return call(g.difference, c, &a, &b); })
        .def("invert", [g](const T& a, C c) { return call(g.invert, c, &a); })
        .def("repeat", [g](const T& a, C c,
                           const nb::bytes& k) { return call(g.repeat, c, &a, data(k), k.size()); })
        .def("equal", [g](const T& a, C c, const T& b) { return call(g.equal, c, &a, &b) != 0; })
        .def("encode",
             [g](const T& a, C c) {
                 std::array<std::uint8_t, DODECA_MAX_GT_BYTES> bytes{};
                 check(g.encode(&c, bytes.data(), bytes.size(), &a));
                 return nb::bytes(bytes.data(), info_of(c).*g.size);
             })
        .def_static("size", [g](C c) { return info_of(c).*g.size; })
        .def_static("decode", [g](C c, const nb::bytes& bytes) {
            return call(g.decode, c, data(bytes), bytes.size());
        });
}

template <class T, class Compress, class Hash>
void bind_points(nb::class_<T> points, std::size_t dodeca_info::* size, Compress compress,
                 Hash hash) {
    using C = const dodeca_curve&;
    points
        .def("compress",
             [=](const T& a, C c) {
                 std::array<std::uint8_t, DODECA_MAX_G2_BYTES> bytes{};
                 check(compress(&c, bytes.data(), bytes.size(), &a));
                 return nb::bytes(bytes.data(), info_of(c).*size);
             })
        .def_static("hash", [=](C c, const nb::bytes& message, const nb::bytes& tag) {
            return call(hash, c, data(message), message.size(), data(tag), tag.size());
        });
}

}  // namespace

NB_MODULE(_core, module) {  // NOLINT: the macro's own code.
    using C = const dodeca_curve&;

    module.attr("version") = DODECA_VERSION;
    module.attr("compiler") = DODECA_COMPILER;
    module.attr("lacks_nasm") = DODECA_LACKS_NASM;
    module.def("curves", [] { return names(dodeca_curve_at); });
    module.def("backends", [](const std::string& curve) {
        return names([&](std::size_t k) { return dodeca_backend_at(curve.c_str(), k); });
    });

    nb::class_<dodeca_curve>(module, "Handle")
        .def(
            "__init__",
            [](dodeca_curve* self, const std::string& name,
               const std::optional<std::string>& backend) {
                check(dodeca_curve_init(self, name.c_str(), backend ? backend->c_str() : nullptr));
            },
            nb::arg("name"), nb::arg("backend").none())
        .def("backend", [](C c) { return info_of(c).backend; })
        .def("order",
             [](C c) {
                 const dodeca_info info = info_of(c);
                 return nb::bytes(info.order, info.order_bytes);
             })
        .def("g1", [](C c) { return call(dodeca_g1_generator, c); })
        .def("g2", [](C c) { return call(dodeca_g2_generator, c); })
        .def("prepare", [](C c, const dodeca_g2& q) { return call(dodeca_g2_prepare, c, &q); })
        .def("to_mcl", [](C c, const dodeca_gt& a) { return call(dodeca_gt_to_mcl, c, &a); })
        .def("pair", [](C c, const dodeca_g1& p,
                        const dodeca_g2& q) { return call(dodeca_pair, c, &p, &q); })
        .def("pair",
             [](C c, const dodeca_g1& p, const dodeca_g2_prepared& q) {
                 return call(dodeca_pair_prepared, c, &p, &q);
             })
        .def("ecadd", precompile<dodeca_eth_ecadd, DODECA_ETH_POINT_BYTES>)
        .def("ecmul", precompile<dodeca_eth_ecmul, DODECA_ETH_POINT_BYTES>)
        .def("ecpairing", precompile<dodeca_eth_ecpairing, DODECA_ETH_WORD_BYTES>)
        .def("multi_mul", multi_mul)
        .def("pair_batch", pair_batch)
        .def("pair_product", [](C c, const nb::list& ps, const nb::list& qs) {
            const auto pairs = pairs_of(ps, qs);
            return call(dodeca_pair_product, c, pairs.data(), pairs.size());
        });

    const auto g1 = bind<dodeca_g1>(
        module, {"G1", &dodeca_info::g1_bytes, dodeca_g1_add, dodeca_g1_sub, dodeca_g1_neg,
                 dodeca_g1_mul, dodeca_g1_equal, dodeca_g1_encode, dodeca_g1_decode});
    const auto g2 = bind<dodeca_g2>(
        module, {"G2", &dodeca_info::g2_bytes, dodeca_g2_add, dodeca_g2_sub, dodeca_g2_neg,
                 dodeca_g2_mul, dodeca_g2_equal, dodeca_g2_encode, dodeca_g2_decode});
    bind<dodeca_gt>(module,
                    {"GT", &dodeca_info::gt_bytes, dodeca_gt_mul, dodeca_gt_div, dodeca_gt_inv,
                     dodeca_gt_pow, dodeca_gt_equal, dodeca_gt_encode, dodeca_gt_decode})
        .def_static("one", [](C c) { return call(dodeca_gt_identity, c); });
    bind_points(g1, &dodeca_info::g1_compressed_bytes, dodeca_g1_compress, dodeca_hash_to_g1);
    bind_points(g2, &dodeca_info::g2_compressed_bytes, dodeca_g2_compress, dodeca_hash_to_g2);
    nb::class_<dodeca_g2_prepared>(module, "PreparedG2");
}
