#include "binary/tables.hpp"

#include <algorithm>
#include <cstring>
#include <regex>

#include "binary/reals.hpp"
#include "dispatch/table.hpp"

namespace dodeca::binary {
namespace {

// Both architectures lay out these structs as this program's does.
static_assert(sizeof(void*) == 8, "the proof of machine code needs a 64-bit host");

template <class T>
u64 as_address(T* pointer) {
    return reinterpret_cast<u64>(pointer);
}

/// The arguments of one call, in the order of the calling convention: a span is two.
class Arguments {
   public:
    Arguments(Machine& machine, const Curve& curve) : m_(machine), curve_(curve) {}

    Arguments& value(const Word& x) {
        list_.push_back(x);
        return *this;
    }
    Arguments& number(u64 x) { return value(known(x)); }
    Arguments& room(u64 bytes) { return number(m_.memory.allocate(bytes)); }

    Arguments& secret_bytes(u64 bytes) {
        room(bytes);
        m_.memory.fill(list_.back().bits, any_word(), bytes);
        return *this;
    }
    Arguments& scalars(u64 count) { return secret_bytes(count * sizeof(api::Number)); }

    template <class Object>
    Arguments& in(u64 count = 1) {
        return number(secret<Object>(count));
    }

    template <class Object>
    Arguments& out(u64 count = 1) {
        room(count * sizeof(Object));
        for (u64 k = 0; k < count; ++k) {
            results_.emplace_back(list_.back().bits + k * sizeof(Object) + offsetof(Object, limbs),
                                  sizeof(Object::limbs));
        }
        return *this;
    }
    Arguments& out_prepared() {
        room(sizeof(dodeca_g2_prepared));
        results_.emplace_back(list_.back().bits + offsetof(dodeca_g2_prepared, lines),
                              sizeof(dodeca_g2_prepared::lines));
        return *this;
    }

    /// The plain pairs come first.
    Arguments& pairs(u64 plain, u64 prepared) {
        const u64 first = m_.memory.allocate((plain + prepared) * sizeof(dodeca_pair_input));
        for (u64 k = 0; k < plain + prepared; ++k) {
            const std::array pointers{known(secret<dodeca_g1>(1)),
                                      known(k < plain ? secret<dodeca_g2>(1) : 0),
                                      known(k < plain ? 0 : secret_prepared())};
            static_assert(sizeof(dodeca_pair_input) == 8 * pointers.size());
            m_.memory.store_words(first + k * sizeof(dodeca_pair_input), pointers.data(),
                                  pointers.size());
        }
        return number(first).number(plain + prepared);
    }

    /// The function returns so many words.
    void call(u64 function, unsigned returned) {
        m_.call(function, list_);
        for (unsigned k = 0; k < returned; ++k) require_written(m_.result(k));
        for (const auto& [address, bytes] : results_) {
            for (u64 k = 0; k < bytes; k += 8) require_written(m_.memory.load(address + k, 8));
        }
    }

   private:
    static void require_written(const Word& x) {
        require_unspoiled(x);
        if (x.unwritten != 0) throw Refusal("a result depends on a value that was never written");
    }

    template <class Object>
    u64 secret(u64 count) {
        const u64 first = m_.memory.allocate(count * sizeof(Object));
        m_.memory.fill(first, any_word(), count * sizeof(Object));
        return first;
    }

    u64 secret_prepared() {
        const u64 address = secret<dodeca_g2_prepared>(1);
        Word residues = any_word();
        residues.marks = Word::stored | Word::stored << 1U;
        m_.memory.fill(address + offsetof(dodeca_g2_prepared, lines) + 8 * curve_.integer_words,
                       residues, 8 * curve_.residue_words);
        return address;
    }

    Machine& m_;
    const Curve& curve_;
    std::vector<Word> list_;
    std::vector<std::pair<u64, u64>> results_;
};

/// A binding must name every member, so a new function in a table does not compile until it is
/// here.
class Calls {
   public:
    Calls(const Image& image, const Curve& curve) : image_(image), curve_(curve) {}

    std::vector<TableCall> of(u64 address) {
        const auto [gt, gt_powers, final_exponentiation, would_be_one, single, batch, twist,
                    points] = read<api::Table>(address);
        add_group("GT", gt);
        add_powers("GT", gt_powers);
        add("final exponentiation", final_exponentiation,
            [](Arguments& a) { a.out<dodeca_gt>().in<dodeca_gt>(); });
        add("test of a product for 1", would_be_one, [](Arguments& a) { a.in<dodeca_gt>(); });
        add_lanes("", single);
        if (batch != nullptr) add_lanes("batch ", read<api::LaneTable>(as_address(batch)));
        if (twist != nullptr) add_twist(read<api::TwistTable>(as_address(twist)));
        if (points != nullptr) add_points(read<api::PointTables>(as_address(points)));
        return std::move(calls_);
    }

   private:
    /// Its pointers are addresses in the image.
    template <class T>
    [[nodiscard]] T read(u64 address) const {
        const auto bytes = image_.bytes_at(address);
        if (bytes.size() < sizeof(T)) throw Refusal("a table lies outside the library");
        T table;
        std::memcpy(&table, bytes.data(), sizeof table);
        return table;
    }

    template <class Result, class... Parameters>
    void add(const std::string& name, Result (*function)(Parameters...),
             const std::function<void(Arguments&)>& fill) {
        static constexpr unsigned returned =
            sizeof(std::conditional_t<std::is_void_v<Result>, char, Result>) / 8;
        calls_.push_back({name, as_address(function),
                          [fill, address = as_address(function), curve = curve_](Machine& machine) {
                              Arguments arguments(machine, curve);
                              fill(arguments);
                              arguments.call(address, returned);
                          }});
    }

    template <class Object>
    void add_group(const std::string& group, const api::GroupTable<Object>& table) {
        const auto [combine, invert] = table;
        add(group + " product", combine,
            [](Arguments& a) { a.out<Object>().template in<Object>().template in<Object>(); });
        add(group + " inverse", invert,
            [](Arguments& a) { a.out<Object>().template in<Object>(); });
    }

    template <class Object>
    void add_powers(const std::string& group, const api::PowerTable<Object>& table) {
        const auto [repeat, check] = table;
        add(group + " power", repeat,
            [](Arguments& a) { a.out<Object>().template in<Object>().scalars(1); });
        add(group + " membership", check, [](Arguments& a) { a.in<Object>(); });
    }

    void add_lanes(const std::string& kind, const api::LaneTable& table) {
        const auto [lanes, fewest, fewest_in_product, sharing, pairings, miller_loops] = table;
        if (lanes == 0 || lanes > api::most_lanes) throw Refusal("a table is damaged");
        const u64 n = lanes;
        add(kind + "pairing", pairings, [n](Arguments& a) { a.out<dodeca_gt>(n).pairs(n, 0); });
        add(kind + "prepared pairing", pairings,
            [](Arguments& a) { a.out<dodeca_gt>(1).pairs(0, 1); });
        add(kind + "Miller loops, plain and prepared", miller_loops, [n](Arguments& a) {
            a.out<dodeca_gt>(n).pairs(n, 1).out<api::TwistPoint>(n).number(n);
        });
    }

    void add_twist(const api::TwistTable& table) {
        const auto [powers, clear_cofactor, multi_mul] = table;
        add_powers("G2", powers);
        add("G2 cofactor", clear_cofactor,
            [](Arguments& a) { a.out<dodeca_g2>().in<api::TwistPoint>(); });
        add("G2 sum of multiples", multi_mul,
            [](Arguments& a) { a.out<dodeca_g2>().in<dodeca_g2>(2).number(2).scalars(2); });
    }

    template <class Object>
    void add_group_of_points(const std::string& group, const api::PointTable<Object>& points,
                             const api::SumTable<Object>& sums) {
        static_assert(sizeof points == sizeof(api::GroupTable<Object>) + sizeof points.find_y);
        add_group<Object>(group, points);
        add(group + " decompression", points.find_y,
            [](Arguments& a) { a.in<Object>().value(either(0, all_bits)); });
        const auto [sum, scratch_of_table, multiples, scratch_of_buckets, multi_mul_vartime] = sums;
        add(group + " sum", sum,
            [](Arguments& a) { a.out<Object>().template in<Object>(2).number(2); });
        add(group + " multiples", multiples, [bytes = scratch_of_table](Arguments& a) {
            a.out<Object>(2).template in<Object>().scalars(2).number(2).room(bytes);
        });
    }

    template <class Out, class Function>
    void add_map(const std::string& name, Function map, u64 degree) {
        const u64 hashed = degree * ((curve_.bits + 128 + 7) / 8);
        const u64 given = degree * ((curve_.bits + 7) / 8);
        for (const auto& [bytes, elements] :
             {std::pair(2 * hashed, api::Elements::two), {given, api::Elements::one}}) {
            add((elements == api::Elements::two ? "hash to " : "map to ") + name, map,
                [bytes = bytes, elements = elements](Arguments& a) {
                    a.out<Out>().secret_bytes(bytes).number(bytes).number(
                        static_cast<u64>(elements));
                });
        }
    }

    void add_points(const api::PointTables& tables) {
        const auto [g1, g2, g1_powers, map_to_g1, map_to_twist, prepare, check_by_loop, multi_mul,
                    multi_mul_vartime, add_vartime, g1_sums, g2_sums] = tables;
        add_group_of_points("G1", g1, g1_sums);
        add_group_of_points("G2", g2, g2_sums);
        add_powers("G1", g1_powers);
        add_map<dodeca_g1>("G1", map_to_g1, 1);
        add_map<api::TwistPoint>("the twist", map_to_twist, 2);
        add("G2 preparation", prepare, [](Arguments& a) { a.out_prepared().in<dodeca_g2>(); });
        if (check_by_loop != nullptr) {
            add("G2 membership by a loop", check_by_loop,
                [](Arguments& a) { a.in<dodeca_g2>().in<api::TwistPoint>(); });
        }
        for (const unsigned bits : {64U, curve_.order_bits}) {
            add("G1 sum of multiples of " + std::to_string(bits) + " bits", multi_mul,
                [bits](Arguments& a) {
                    a.out<dodeca_g1>().in<dodeca_g1>(2).number(2).scalars(2).number(bits);
                });
        }
    }

    const Image& image_;
    Curve curve_;
    std::vector<TableCall> calls_;
};

}  // namespace

std::vector<Entry> entries_in(const Image& image) {
    std::vector<Entry> entries;
    for (const Curve& curve : curves()) {
        const std::regex pattern(std::string("_ZN6dodeca3api6tables\\d+") + curve.name +
                                 "_([a-z0-9]+)_([a-z0-9]+)E");
        for (const auto& [name, symbol] : image.symbols()) {
            std::smatch part;
            if (!name.starts_with("_ZN6dodeca3api6tables") ||
                !std::regex_match(name, part, pattern))
                continue;
            if (symbol.size != sizeof(api::Table))
                throw std::runtime_error("its tables are those of another version of dodeca");
            entries.push_back({curve, part.str(1) + "-" + part.str(2), symbol.address});
        }
    }
    return entries;
}

std::vector<TableCall> calls_of(const Image& image, const Entry& entry) {
    return Calls(image, entry.curve).of(entry.table);
}

}  // namespace dodeca::binary
