// dodeca._core: the C API, call for call. The classes that users see are in dodeca/*.py.
//
// Each struct of dodeca.h travels as the `bytes` of its memory, and a list of them as a tuple. So
// no other thread can change or free an argument while a call runs without the GIL. Nothing is
// allocated but `bytes`, so a lack of memory is always a MemoryError.
#include <nanobind/nanobind.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "dodeca.h"
#include "programs/save_report.hpp"

namespace nb = nanobind;

namespace {

using Bytes = const nb::bytes&;
using Curve = const dodeca_curve*;

/// Raises the exception that dodeca.errors has for a status. Needs the GIL.
void check(dodeca_status status) {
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

const std::uint8_t* data(Bytes bytes) { return static_cast<const std::uint8_t*>(bytes.data()); }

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

dodeca_info info_of(Bytes curve) {
    dodeca_info info;
    check(dodeca_curve_info(as<dodeca_curve>(curve), &info));
    return info;
}

dodeca_pair_input pair_of(nb::handle p, nb::handle q) {
    if (array_in<std::uint8_t>(q).size() == sizeof(dodeca_g2)) {
        return {as<dodeca_g1>(p), as<dodeca_g2>(q), nullptr};
    }
    return {as<dodeca_g1>(p), nullptr, as<dodeca_g2_prepared>(q)};
}

/// Returns `body(pairs, count)`.
template <class Body>
nb::object with_pairs(const nb::tuple& ps, const nb::tuple& qs, Body body) {
    const std::size_t count = ps.size();
    if (qs.size() != count) throw nb::value_error("the lists differ in length");
    nb::object result;
    make<dodeca_pair_input>(count, [&](dodeca_pair_input* pairs) {
        for (std::size_t k = 0; k < count; ++k) pairs[k] = pair_of(ps[k], qs[k]);
        result = body(pairs, count);
    });
    return result;
}

/// The values, end to end.
nb::object pair_batch(Bytes curve, const nb::tuple& ps, const nb::tuple& qs, int threads) {
    return with_pairs(ps, qs, [&](const dodeca_pair_input* pairs, std::size_t count) {
        return make<dodeca_gt>(count, [&](dodeca_gt* out) {
            run_without_gil(dodeca_pair_batch, as<dodeca_curve>(curve), out, pairs, count, threads);
        });
    });
}

/// The product of the pairings, or a C int that says whether it is 1.
template <auto function>
nb::object product(Bytes curve, Bytes encoded, const nb::tuple& ps, const nb::tuple& qs) {
    return with_pairs(ps, qs, [&](const dodeca_pair_input* pairs, std::size_t count) {
        return call(function, curve, data(encoded), encoded.size(), pairs, count);
    });
}

nb::object pair(Bytes curve, Bytes p, Bytes q) {
    const dodeca_pair_input input = pair_of(p, q);
    return input.q != nullptr ? call(dodeca_pair, curve, input.p, input.q)
                              : call(dodeca_pair_prepared, curve, input.p, input.prepared);
}

template <auto init>
nb::object start(unsigned hash) {
    return make<dodeca_message>(
        1, [&](dodeca_message* out) { check(init(out, static_cast<dodeca_hash>(hash))); });
}

/// A precompiled contract of Ethereum, whose output has this size.
template <auto contract, std::size_t size>
nb::object precompile(Bytes curve, Bytes input) {
    return call_for_bytes(contract, curve, size, data(input), input.size());
}

/// The content of memoryviews, end to end. It keeps the GIL, so that no other thread writes to them
/// meanwhile, and hears signals between one view and the next.
nb::object join(const nb::tuple& views) {
    std::size_t size = 0;
    for (const nb::handle view : views) size += nb::cast<std::size_t>(view.attr("nbytes"));
    return make<char>(size, [&](char* out) {
        for (const nb::handle view : views) {
            Py_buffer buffer;
            if (!PyMemoryView_Check(view.ptr())) throw nb::type_error("expected a memoryview");
            if (PyObject_GetBuffer(view.ptr(), &buffer, PyBUF_FULL_RO) != 0)
                nb::raise_python_error();
            const int status = PyBuffer_ToContiguous(out, &buffer, buffer.len, 'C');
            out += buffer.len;
            PyBuffer_Release(&buffer);
            if (status != 0 || PyErr_CheckSignals() != 0) nb::raise_python_error();
        }
    });
}

/// Returns errno, or 0.
int write_file(Bytes path, Bytes content) {
    const char* name = path.c_str();
    const std::string_view text(content.c_str(), content.size());
    const nb::gil_scoped_release release;
    return dodeca::saving::write_file(name, text) ? 0 : errno;
}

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

/// Returns `body(scratch)`, on so many bytes.
template <class Body>
nb::object with_scratch(std::size_t size, Body body) {
    nb::object result;
    make<char>(size, [&](char* scratch) { result = body(scratch); });
    return result;
}

std::size_t length_of_each(Bytes scalars, std::size_t count) {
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

nb::tuple fields_of(const dodeca_groth16_fault& fault) {
    const auto text = [](const char* name) { return name != nullptr ? name : ""; };
    return nb::make_tuple(static_cast<int>(fault.status), static_cast<int>(fault.part), fault.found,
                          text(fault.format), text(fault.curve), text(fault.message));
}

/// The plain form of a file, and the fields of the fault. Empty bytes are no curve.
nb::object read_part(Bytes curve, unsigned part, Bytes file, unsigned likely) {
    const Curve on = curve.size() != 0 ? as<dodeca_curve>(curve) : nullptr;
    const std::size_t size = 2 * file.size() + 16;
    return with_scratch(size, [&](char* room) -> nb::object {
        std::size_t written = 0;
        dodeca_groth16_fault fault;
        without_gil(dodeca_groth16_read_vartime, on, reinterpret_cast<std::uint8_t*>(room), size,
                    &written, static_cast<dodeca_groth16_part>(part), data(file), file.size(),
                    static_cast<dodeca_format>(likely), &fault);
        const auto plain = make<char>(written, [&](char* out) { std::copy_n(room, written, out); });
        return plain.is_valid() ? nb::make_tuple(plain, fields_of(fault)) : plain;
    });
}

/// The memory of a key, and the fields of the fault.
nb::object new_key(Bytes curve, Bytes file, unsigned options) {
    const std::size_t size = dodeca_groth16_key_size(data(file), file.size(), options);
    dodeca_groth16_fault fault;
    const nb::object key = make<char>(size, [&](char* out) {
        without_gil(dodeca_groth16_key_init_vartime, as<dodeca_curve>(curve),
                    reinterpret_cast<dodeca_groth16_key*>(out), size, data(file), file.size(),
                    options, &fault);
    });
    return key.is_valid() ? nb::make_tuple(key, fields_of(fault)) : key;
}

const dodeca_groth16_key* key_in(Bytes memory) {
    return reinterpret_cast<const dodeca_groth16_key*>(array_in<std::uint64_t>(memory).data());
}

dodeca_groth16_claim claim_of(nb::handle proof, nb::handle inputs) {
    using Word = std::array<std::uint8_t, DODECA_GROTH16_INPUT_BYTES>;
    const auto bytes = array_in<std::uint8_t>(proof);
    return {bytes.data(), bytes.size(), array_in<std::uint8_t>(inputs).data(),
            array_in<Word>(inputs).size()};
}

nb::object verify(Bytes key, Bytes proof, Bytes inputs) {
    const dodeca_groth16_claim claim = claim_of(proof, inputs);
    const std::size_t size = dodeca_groth16_scratch(key_in(key), 1);
    return with_scratch(size, [&](void* scratch) {
        dodeca_groth16_fault fault;
        without_gil(dodeca_groth16_verify, key_in(key), &claim, scratch, size, &fault);
        return fields_of(fault);
    });
}

/// The status of each claim, as C ints.
nb::object verify_many(Bytes key, const nb::tuple& proofs, const nb::tuple& inputs, Bytes seed) {
    using Seed = std::array<std::uint8_t, DODECA_GROTH16_SEED_BYTES>;
    const std::size_t count = proofs.size();
    if (inputs.size() != count) throw nb::value_error("the lists differ in length");
    const std::size_t size = dodeca_groth16_scratch(key_in(key), count);
    nb::object result;
    make<dodeca_groth16_claim>(count, [&](dodeca_groth16_claim* claims) {
        for (std::size_t k = 0; k < count; ++k) claims[k] = claim_of(proofs[k], inputs[k]);
        result = with_scratch(size, [&](void* scratch) {
            return make<dodeca_status>(count, [&](dodeca_status* verdicts) {
                const dodeca_status status =
                    without_gil(dodeca_groth16_verify_many, key_in(key), verdicts, claims, count,
                                as<Seed>(seed)->data(), scratch, size);
                if (status != DODECA_ERROR_WRONG_PROOF) check(status);
            });
        });
    });
    return result;
}

}  // namespace

NB_MODULE(_core, module) {  // NOLINT: the macro's own code.
    module.attr("version") = DODECA_VERSION;
    module.attr("compiler") = DODECA_COMPILER;
    module.attr("lacks_nasm") = DODECA_LACKS_NASM;

    module.def("join", join)
        .def("is_held", [](Bytes path) { return dodeca::saving::descriptor_of(path.c_str()) >= 0; })
        .def("write_file", write_file)
        .def("curve_at", dodeca_curve_at)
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
                 return make<std::uint8_t>(info.order_bytes, [&](std::uint8_t* out) {
                     std::copy_n(info.order, info.order_bytes, out);
                 });
             })
        .def("field_modulus",
             [](Bytes c) {
                 return call_for_bytes(dodeca_field_modulus, c, info_of(c).g1_bytes / 2);
             })
        .def("new_message", start<dodeca_message_init_with>)
        .def("new_digest", start<dodeca_digest_init>)
        .def("finish_digest",
             [](Bytes message) {
                 return make<std::uint8_t>(DODECA_DIGEST_BYTES, [&](std::uint8_t* out) {
                     check(dodeca_digest_finish(out, DODECA_DIGEST_BYTES,
                                                as<dodeca_message>(message)));
                 });
             })
        .def("append",
             [](Bytes message, Bytes more) {
                 return make<dodeca_message>(1, [&](dodeca_message* out) {
                     *out = *as<dodeca_message>(message);
                     run_without_gil(dodeca_message_append, out, data(more), more.size());
                 });
             })
        .def("prepare",
             [](Bytes c, Bytes q) { return call(dodeca_g2_prepare, c, as<dodeca_g2>(q)); })
        .def("to_mcl", [](Bytes c, Bytes a) { return call(dodeca_gt_to_mcl, c, as<dodeca_gt>(a)); })
        .def("pair", pair)
        .def("pair_batch", pair_batch)
        .def("pair_product", product<dodeca_pair_product_encoded>)
        .def("pairing_check", product<dodeca_pairing_check_encoded>)
        .def("ecadd", precompile<dodeca_eth_ecadd, DODECA_ETH_POINT_BYTES>)
        .def("ecmul", precompile<dodeca_eth_ecmul, DODECA_ETH_POINT_BYTES>)
        .def("ecadd_vartime", precompile<dodeca_eth_ecadd_vartime, DODECA_ETH_POINT_BYTES>)
        .def("ecmul_vartime", precompile<dodeca_eth_ecmul_vartime, DODECA_ETH_POINT_BYTES>)
        .def("ecpairing", precompile<dodeca_eth_ecpairing, DODECA_ETH_WORD_BYTES>);

    module.def_submodule("groth16")
        .def("read", read_part)
        .def("new_key", new_key)
        .def("verify", verify)
        .def("verify_many", verify_many);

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
