#include "binary/tables.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <regex>
#include <utility>

#include "binary/reals.hpp"
#include "dispatch/table.hpp"
#include "rules/public_scalars.hpp"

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
    Arguments& public_scalars(std::span<const api::Number> all) {
        room(all.size_bytes());
        u64 address = list_.back().bits;
        for (const api::Number& scalar : all) {
            for (const u64 limb : scalar) {
                const Word word = known(limb);
                m_.memory.store_words(std::exchange(address, address + 8), &word, 1);
            }
        }
        return *this;
    }
    /// As much as `function(count)` asks for.
    Arguments& room_by(u64 function, u64 count) {
        m_.call(function, {known(count)});
        if (!m_.result(0).is_known()) throw Refusal("the size of a scratch is not known");
        return room(m_.result(0).bits);
    }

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
        const auto [gt, gt_powers, final_exponentiation, would_be_one, single, batch, g1, g2,
                    points] = read<api::Table>(address);
        is_on_integers_ = points != nullptr;
        add_group("GT", gt);
        add_powers("GT", gt_powers);
        add("final exponentiation", final_exponentiation,
            [](Arguments& a) { a.out<dodeca_gt>().in<dodeca_gt>(); });
        add("test of a product for 1", would_be_one, [](Arguments& a) { a.in<dodeca_gt>(); });
        add_lanes("", single);
        if (batch != nullptr) add_lanes("batch ", read<api::LaneTable>(as_address(batch)));
        add_long_work("G1", g1);
        add_long_work("G2", g2);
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

    /// On residues only the scalars steer such a function. On integers the points do too, so it is
    /// not run.
    template <class Function>
    void add_vartime(const std::string& name, Function function,
                     const std::function<void(Arguments&)>& fill) {
        add(name, function, fill);
        if (is_on_integers_) calls_.back().run = nullptr;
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
        if (check == nullptr) return;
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

    template <class Object>
    void add_chains(const std::string& group, const api::ChainTable<Object>& table) {
        const auto [powers, clear_cofactor, sum, multi_mul, multi_mul_vartime] = table;
        add_powers(group, powers);
        if (clear_cofactor != nullptr) {
            add(group + " cofactor", clear_cofactor,
                [](Arguments& a) { a.out<Object>().template in<api::Projective<Object>>(); });
        }
        const auto two_points = [](Arguments& a) -> Arguments& {
            return a.out<Object>().template in<Object>(2).number(2);
        };
        add(group + " sum", sum, two_points);
        const bool is_in_g1 = std::is_same_v<Object, dodeca_g1>;  // G2 takes no notice of the bits.
        for (const unsigned bits : {64U, curve_.order_bits}) {
            if (!is_in_g1 && bits != curve_.order_bits) continue;
            add(group + " sum of multiples of " + std::to_string(bits) + " bits", multi_mul,
                [=](Arguments& a) { two_points(a).scalars(2).number(bits); });
        }
        if (multi_mul_vartime == multi_mul) return;
        add_vartime(group + " sum of a few public multiples", multi_mul_vartime, [=](Arguments& a) {
            two_points(a).public_scalars(check::scalars_for_straus).number(check::bits_for_straus);
        });
    }

    template <class Object>
    void add_lists(const std::string& group, const api::ListTable<Object>& table) {
        const auto [fewest_for_table, scratch_of_table, multiples, buckets, scratch_of_buckets,
                    multi_mul_vartime] = table;
        add(group + " multiples", multiples, [bytes = scratch_of_table](Arguments& a) {
            a.out<Object>(2).template in<Object>().scalars(2).number(2).room(bytes);
        });
        add_vartime(
            group + " sum in buckets", multi_mul_vartime,
            [size = as_address(scratch_of_buckets)](Arguments& a) {
                constexpr u64 count = check::scalars_for_buckets.size();
                a.out<Object>().template in<Object>(count).number(count);
                a.public_scalars(check::scalars_for_buckets);
                a.number(std::bit_cast<u64>(check::windows_for_buckets)).room_by(size, count);
            });
    }

    template <class Object>
    void add_long_work(const std::string& group, const api::LongTables<Object>& tables) {
        const auto [chains, lists] = tables;
        if (chains != nullptr) add_chains(group, read<api::ChainTable<Object>>(as_address(chains)));
        if (lists != nullptr) add_lists(group, read<api::ListTable<Object>>(as_address(lists)));
    }

    template <class Object>
    void add_group_of_points(const std::string& group, const api::PointTable<Object>& points) {
        static_assert(sizeof points == sizeof(api::GroupTable<Object>) + sizeof points.find_y +
                                           sizeof points.is_on_curve + sizeof points.add_vartime);
        add(group + " curve equation", points.is_on_curve, [](Arguments& a) { a.in<Object>(); });
        add_group<Object>(group, points);
        add(group + " decompression", points.find_y,
            [](Arguments& a) { a.in<Object>().value(either(0, all_bits)); });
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
        const auto [g1, g2, map_to_curve, map_to_twist, prepare, check_by_loop, public_multiples] =
            tables;
        add_group_of_points("G1", g1);
        add_group_of_points("G2", g2);
        add_map<api::Projective<dodeca_g1>>("the curve", map_to_curve, 1);
        add_map<api::TwistPoint>("the twist", map_to_twist, 2);
        add("G2 preparation", prepare, [](Arguments& a) { a.out_prepared().in<dodeca_g2>(); });
        if (check_by_loop != nullptr) {
            add("G2 membership by a loop", check_by_loop,
                [](Arguments& a) { a.in<dodeca_g2>().in<api::TwistPoint>(); });
        }
    }

    const Image& image_;
    Curve curve_;
    bool is_on_integers_ = false;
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
