#include "binary/tables.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <regex>
#include <utility>

#include "rules/public_scalars.hpp"

namespace dodeca::binary {
namespace {

using api::Number;
using Contract = std::function<void(Arguments&)>;

template <class T>
u64 as_address(T* pointer) {
    return reinterpret_cast<u64>(pointer);
}

/// Its pointers are addresses in the image.
template <class T>
T read(const Image& image, u64 address) {
    const auto bytes = image.bytes_at(address);
    if (bytes.size() < sizeof(T) || image.is_variable(address, sizeof(T)))
        throw Refusal("a table lies outside the constants of the library");
    T table;
    std::memcpy(&table, bytes.data(), sizeof table);
    return table;
}

/// A binding must name every member, so a new function in a table does not compile until it is
/// here.
class Calls {
   public:
    Calls(const Image& image, const Curve& curve) : image_(image), curve_(curve) {}

    std::vector<TableCall> of(u64 address) {
        const auto [gt, gt_powers, final_exponentiation, would_be_one, single, batch, g1, g2,
                    points] = read<api::Table>(image_, address);
        is_on_integers_ = points != nullptr;
        add_group("GT", gt);
        add_powers("GT", gt_powers);
        add("final exponentiation", final_exponentiation,
            [](Arguments& a) { a.out<dodeca_gt>().in<dodeca_gt>(); });
        add("test of a product for 1", would_be_one, [](Arguments& a) { a.in<dodeca_gt>(); });
        add_lanes("", single);
        if (batch != nullptr) add_lanes("batch ", follow(batch));
        add_long_work("G1", g1);
        add_long_work("G2", g2);
        if (points != nullptr) add_points(follow(points));
        return std::move(calls_);
    }

   private:
    template <class T>
    [[nodiscard]] T follow(const T* pointer) const {
        return read<T>(image_, as_address(pointer));
    }

    template <class Result, class... Parameters>
    void add(const std::string& name, Result (*function)(Parameters...), const Contract& contract) {
        constexpr unsigned returned =
            sizeof(std::conditional_t<std::is_void_v<Result>, char, Result>) / 8;
        calls_.push_back({name, as_address(function), contract, returned});
    }

    /// On residues only the scalars steer such a function. On integers the points do too, so it is
    /// not run.
    template <class Function>
    void add_vartime(const std::string& name, Function function, const Contract& contract) {
        add(name, function, contract);
        calls_.back().is_vartime = true;
        calls_.back().is_run = !is_on_integers_;
    }

    template <class Object>
    static void of_one(Arguments& a) {
        a.out<Object>().template in<Object>();
    }
    template <class Object>
    static void of_two(Arguments& a) {
        a.out<Object>().template in<Object>().template in<Object>();
    }
    template <class Object>
    static Arguments& of_list(Arguments& a, Length count) {
        return a.out<Object>().template in<Object>(count).number(count);
    }

    template <class Object>
    void add_group(const std::string& group, const api::GroupTable<Object>& table) {
        const auto [combine, invert] = table;
        add(group + " product", combine, of_two<Object>);
        add(group + " inverse", invert, of_one<Object>);
    }

    template <class Object>
    void add_powers(const std::string& group, const api::PowerTable<Object>& table) {
        const auto [repeat, check] = table;
        add(group + " power", repeat, [](Arguments& a) {
            of_one<Object>(a);
            a.in<Number>();
        });
        if (check == nullptr) return;
        add(group + " membership", check, [](Arguments& a) { a.in<Object>(); });
    }

    void add_lanes(const std::string& kind, const api::LaneTable& table) {
        const auto [lanes, fewest, fewest_in_product, sharing, pairings, miller_loops] = table;
        if (lanes == 0 || lanes > api::most_lanes) throw Refusal("a table is damaged");
        add(kind + "pairing", pairings, [lanes = lanes](Arguments& a) {
            const Length count = a.length("pairs", 2, 1, lanes);
            a.out<dodeca_gt>(count).pairs(count, 0);
        });
        add(kind + "Miller loops", miller_loops, [lanes = lanes, sharing = sharing](Arguments& a) {
            const Length count = a.length("pairs", 2, 1, lanes * sharing);
            const u64 ends = a.length("ends", 4, 0, count.value).value;
            a.out<dodeca_gt>({std::min(count.value, lanes), lanes}).pairs(count, ends);
            a.out<api::TwistPoint>({ends, count.most}).number({ends});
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
        // The sum so far lies in two places by turns, and a compiler may unroll the loop.
        add(group + " sum", sum, [](Arguments& a) { of_list<Object>(a, a.any_length(2, 0, 4)); });
        add(group + " sum of multiples", multi_mul,
            [most = 8 * curve_.order_bytes()](Arguments& a) {
                const Length count = a.length("terms", 2, 1, api::most_terms);
                const Length bits = a.length("bits", 4, 0, most, 8);
                of_list<Object>(a, count).template in<Number>(count).number(bits);
            });
        if (multi_mul_vartime == multi_mul) return;
        add_vartime(group + " sum of a few public multiples", multi_mul_vartime, [](Arguments& a) {
            of_list<Object>(a, {check::scalars_for_straus.size()});
            a.public_scalars(check::scalars_for_straus).number({check::bits_for_straus});
        });
    }

    /// As `chords_at_once` in group/chords.hpp. If this were wrong, the proof would fail.
    template <class Object>
    [[nodiscard]] u64 multiples_at_once() const {
        const u64 words = is_on_integers_ ? curve_.bases.p.size() : 2 * curve_.bases.a.size();
        return 16384 / (8 * words * (std::is_same_v<Object, dodeca_g1> ? 1 : 2));
    }

    template <class Object>
    void add_lists(const std::string& group, const api::ListTable<Object>& table) {
        const auto [fewest_for_table, scratch_of_table, multiples, buckets, scratch_of_buckets,
                    multi_mul_vartime] = table;
        add(group + " multiples", multiples,
            [bytes = scratch_of_table, round = multiples_at_once<Object>()](Arguments& a) {
                const Length count = a.any_length(3, 1, round);
                a.out<Object>(count).template in<Object>().template in<Number>(count);
                a.number(count).scratch(bytes);
            });
        add_vartime(group + " sum in buckets", multi_mul_vartime,
                    [size = as_address(scratch_of_buckets)](Arguments& a) {
                        constexpr u64 count = check::scalars_for_buckets.size();
                        of_list<Object>(a, {count}).public_scalars(check::scalars_for_buckets);
                        a.number({std::bit_cast<u64>(check::windows_for_buckets)});
                        a.scratch_by(size, count);
                    });
    }

    template <class Object>
    void add_long_work(const std::string& group, const api::LongTables<Object>& tables) {
        const auto [chains, lists] = tables;
        if (chains != nullptr) add_chains(group, follow(chains));
        if (lists != nullptr) add_lists(group, follow(lists));
    }

    template <class Object>
    void add_group_of_points(const std::string& group, const api::PointTable<Object>& points) {
        static_assert(sizeof points == sizeof(api::GroupTable<Object>) + sizeof points.find_y +
                                           sizeof points.is_on_curve + sizeof points.add_vartime);
        add(group + " curve equation", points.is_on_curve, [](Arguments& a) { a.in<Object>(); });
        add_group<Object>(group, points);
        add(group + " decompression", points.find_y,
            [](Arguments& a) { a.items(Item::of<Object>(), {1}, Arguments::Use::changed).mask(); });
        add_vartime(group + " sum of two public points", points.add_vartime, of_two<Object>);
    }

    template <class Out, class Function>
    void add_map(const std::string& name, Function map, u64 degree) {
        add("map to " + name, map, [degree, size = curve_.field_bytes()](Arguments& a) {
            static_assert(api::Elements{0} == api::Elements::one);
            const Length is_hash = a.length("further elements", 3, 0, 1);
            const Length bytes{degree * (is_hash.value == 0 ? size : 2 * (size + 16))};
            a.out<Out>().template in<std::uint8_t>(bytes).number(bytes).number(is_hash);
        });
    }

    void add_points(const api::PointTables& tables) {
        const auto [g1, g2, map_to_curve, map_to_twist, prepare, check_by_loop, public_multiples] =
            tables;
        add_group_of_points("G1", g1);
        add_group_of_points("G2", g2);
        add_map<api::Projective<dodeca_g1>>("the curve", map_to_curve, 1);
        add_map<api::TwistPoint>("the twist", map_to_twist, 2);
        add("G2 preparation", prepare,
            [](Arguments& a) { a.out<dodeca_g2_prepared>().in<dodeca_g2>(); });
        if (check_by_loop != nullptr) {
            add("G2 membership by a loop", check_by_loop,
                [](Arguments& a) { a.in<dodeca_g2>().in<api::TwistPoint>(); });
        }
        const auto [bytes_of_each, tabulate_vartime, sum_vartime] = public_multiples;
        add_vartime("table of public multiples", tabulate_vartime, [](Arguments&) {});
        add_vartime("sum from tables", sum_vartime, [](Arguments& a) { a.out<dodeca_g1>(); });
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

u64 lanes_of(const Image& image, const Entry& entry) {
    const u64 batch = as_address(read<api::Table>(image, entry.table).batch);
    return batch != 0 ? read<api::LaneTable>(image, batch).lanes : 1;
}

}  // namespace dodeca::binary
