#include "binary/parameters.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

namespace dodeca::binary {
namespace {

constexpr u64 usual_length = 32;
constexpr u64 usual_count = 2;
constexpr u64 room_for_bytes = 4096;
constexpr u64 large_room = u64{1} << 20U;

/// The size of each type that a function writes, or 0.
u64 size_of(const std::string& type) {
    static const std::map<std::string, u64> sizes{
        {"dodeca_g1", sizeof(dodeca_g1)},
        {"dodeca_g2", sizeof(dodeca_g2)},
        {"dodeca_gt", sizeof(dodeca_gt)},
        {"dodeca_scalar", sizeof(dodeca_scalar)},
        {"dodeca_g2_prepared", sizeof(dodeca_g2_prepared)},
        {"dodeca_curve", sizeof(dodeca_curve)},
        {"dodeca_info", sizeof(dodeca_info)},
        {"dodeca_message", sizeof(dodeca_message)},
        {"dodeca_eth", sizeof(dodeca_eth)},
        {"dodeca_bls", sizeof(dodeca_bls)},
        {"dodeca_bls_info", sizeof(dodeca_bls_info)},
        {"dodeca_groth16_key", large_room},
        {"dodeca_groth16_info", sizeof(dodeca_groth16_info)},
        {"dodeca_groth16_fault", sizeof(dodeca_groth16_fault)},
        {"dodeca_status", sizeof(dodeca_status)},
        {"uint8_t", room_for_bytes},
        {"int", sizeof(int)},
        {"size_t", sizeof(std::size_t)}};
    const auto found = sizes.find(type);
    return found != sizes.end() ? found->second : 0;
}

bool is_one_of(const std::string& text, std::initializer_list<std::string_view> all) {
    return std::ranges::find(all, text) != all.end();
}
/// These begin with a tag, and all else in them is secret.
bool is_object(const Parameter& x) {
    return is_one_of(
        x.type, {"dodeca_g1", "dodeca_g2", "dodeca_gt", "dodeca_scalar", "dodeca_g2_prepared"});
}
bool is_bytes(const Parameter& x) { return x.type == "uint8_t"; }
bool is_length(const Parameter& x) { return x.type == "size_t" && x.name.ends_with("length"); }
bool is_message(const Parameter& x) { return x.type == "dodeca_message" && x.name == "message"; }

std::vector<u64> from_to(u64 least, u64 most) {
    std::vector<u64> all(most - least + 1);
    std::iota(all.begin(), all.end(), least);
    return all;
}

/// Those of the encodings, and of Ethereum's call data.
std::vector<u64> fitting_lengths(const Curve& curve, bool with_call_data) {
    const u64 size = curve.field_bytes();
    std::set<u64> all{curve.order_bytes(), size,     size + 1, 2 * size,
                      2 * size + 1,        4 * size, 6 * size, 12 * size};
    if (with_call_data) all.insert({8 * size, 64, 128, 160, 192, 256, 288, 384, 512});
    return {all.begin(), all.end()};
}

class Maker {
   public:
    Maker(Machine& machine, Handles& handles, const Entry& entry, const Declaration& function,
          Choices& choices, const Variation& variation)
        : m_(machine),
          c_(machine),
          handles_(handles),
          entry_(entry),
          function_(function),
          choices_(choices),
          variation_(variation),
          is_secret_(data_of(function) == Data::is_secret) {}

    std::vector<u64> make() {
        for (std::size_t k = 0; k < parameters().size(); ++k) {
            if (parameters()[k].name == "count") count_ = value_at(k, usual_count);
        }
        for (const Parameter& x : parameters()) {
            if (!x.is_pointer) {
                list_.push_back(number_for(x));
            } else {
                list_.push_back(x.is_const || is_message(x) ? input_for(x) : output_for(x));
            }
        }
        if (variation_.aliased != 0) alias();
        return list_;
    }

   private:
    [[nodiscard]] const std::vector<Parameter>& parameters() const { return function_.parameters; }

    u64 value_at(std::size_t position, u64 usual) {
        if (variation_.position != position) return usual;
        choices_.note(parameters()[position].name + " " + std::to_string(variation_.value));
        return variation_.value;
    }

    [[noreturn]] static void lacks_rule(const Parameter& x) {
        throw Refusal("no rule makes the parameter '" + x.name + "' of the type " + x.type);
    }

    /// Room for any object, where another may come to lie.
    u64 room(u64 bytes) {
        return c_.room(variation_.aliased != 0 ? std::max(bytes, sizeof(dodeca_g2_prepared))
                                               : bytes);
    }

    u64 number_for(const Parameter& x) {
        if (is_length(x)) return length_;
        if (x.name == "count") return count_;
        if (x.name.ends_with("capacity")) return capacity_;
        if (x.name == "threads") return choices_.pick_from(x.name, {1, 3});
        if (x.name == "index") return choices_.pick_from(x.name, {0, 1, 1000});
        if (x.name == "address") return choices_.pick_from(x.name, from_to(5, 0x12));
        if (x.name == "options") return choices_.pick_from(x.name, from_to(0, 3));
        static const std::map<std::string, std::pair<u64, u64>> ranges{
            {"dodeca_status", {DODECA_OK, DODECA_ERROR_NULL}},
            {"dodeca_format", {DODECA_FORMAT_DODECA, DODECA_FORMAT_ZCASH}},
            {"dodeca_hash", {DODECA_HASH_SHA256, DODECA_HASH_KECCAK256}},
            {"dodeca_bls_kind", {DODECA_BLS_BASIC, DODECA_BLS_POP}},
            {"dodeca_bls_keys", {DODECA_BLS_KEYS_IN_G1, DODECA_BLS_KEYS_IN_G2}},
            {"dodeca_groth16_part", {DODECA_GROTH16_KEY, DODECA_GROTH16_INPUTS}}};
        const auto range = ranges.find(x.type);
        if (range == ranges.end()) lacks_rule(x);
        if (x.name == "likely") return DODECA_FORMAT_DODECA;
        return choices_.pick_from(x.name, from_to(range->second.first, range->second.second));
    }

    u64 output_for(const Parameter& x) {
        if (x.name == "scratch") {
            capacity_ = large_room;
            if (is_secret_)
                capacity_ = c_.result_of(function_.name + "_scratch", {list_[0], count_});
            return c_.room(capacity_);
        }
        capacity_ = size_of(x.type);
        if (capacity_ == 0) lacks_rule(x);
        return room(capacity_ *
                    (is_object(x) || x.name == "verdicts" ? std::max<u64>(count_, 1) : 1));
    }

    u64 input_for(const Parameter& x) {
        if (is_object(x)) return objects(size_of(x.type), x.name == "points" ? count_ : 1);
        if (is_bytes(x)) return bytes_for(x);
        if (is_message(x)) return message();
        if (x.name == "curve_name") return c_.string(entry_.curve.name);
        if (x.name == "backend_name") return c_.string(entry_.backend);
        if (x.type == "dodeca_curve") return curve();
        if (x.type == "dodeca_bls") return scheme();
        if (x.type == "dodeca_eth") return handles_.eth();
        if (x.type == "dodeca_groth16_key") return handles_.groth16_key();
        if (x.type == "dodeca_pair_input") return pairs();

        const bool is_list = x.name.ends_with('s') || x.name == "list";
        if (x.type.starts_with("dodeca_bls")) form_ = choices_.pick_from("form", from_to(0, 2));
        std::vector<u64> fields;
        for (u64 k = 0; k < (is_list ? count_ : 1); ++k) add_fields(fields, x);
        return c_.numbers(fields);
    }

    u64 curve() {
        const bool by_default = handles_.is_default() && choices_.pick(2) == 1;
        if (by_default) choices_.note("the default backends");
        return handles_.curve(by_default);
    }

    u64 scheme() {
        const u64 kind =
            choices_.pick_from("kind", {DODECA_BLS_POP, DODECA_BLS_BASIC, DODECA_BLS_AUG});
        keys_ = choices_.pick_from("keys", {DODECA_BLS_KEYS_IN_G1, DODECA_BLS_KEYS_IN_G2});
        const u64 hash = is_secret_ ? choices_.pick_from("hash", {0, 1}) : 0;
        return handles_.scheme(kind, keys_, hash);
    }

    /// Public numbers are all 1.
    u64 objects(u64 size, u64 count) {
        const u64 tag = handles_.tag(size);
        const u64 first = room(count * size);
        m_.memory.fill(first, is_secret_ ? any_word() : known(0), count * size);
        for (u64 at = first; at < first + count * size; at += size) {
            m_.memory.store(at, 8, known(tag));
            for (u64 k = 8; !is_secret_ && k < size; k += sizeof(api::Number))
                m_.memory.store(at + k, 8, known(1));
        }
        return first;
    }

    /// Public bytes all have one value.
    u64 bytes(u64 length, std::uint8_t value = 1) {
        const u64 address = room(length);
        m_.memory.fill(address, is_secret_ ? any_word() : known(all_bits / 0xff * value), length);
        return address;
    }

    u64 bytes_for(const Parameter& x) {
        const std::size_t next = list_.size() + 1;
        const bool has_length = next < parameters().size() && is_length(parameters()[next]);
        if (!is_secret_ && !has_length) {  // Their lengths are fixed.
            const u64 address = bytes(DODECA_KZG_POINT_BYTES);
            if (is_one_of(x.name, {"commitment", "proof"}))
                m_.memory.store(address, 1, known(0x81));
            return address;
        }
        if (!has_length) lacks_rule(x);
        if (function_.is_named("groth16") && choices_.pick(2) == 0) {
            const auto plain = handles_.plain_groth16_key();
            length_ = plain.size();
            return c_.bytes(plain);
        }
        length_ = value_at(
            next, x.name == "scalars" && count_ > 17 ? 2 : usual_length);  // It saves time.
        const u64 value = is_secret_ ? 0 : choices_.pick_from("bytes of", {0, 1});
        return bytes(length_ * (x.name == "scalars" ? count_ : 1), value);
    }

    /// One that has taken some bytes already.
    u64 message() {
        const u64 address = c_.room(sizeof(dodeca_message));
        const bool is_digest =
            function_.is_named("digest") || (function_.is_named("append") && choices_.pick(2) == 1);
        c_.call(is_digest ? "dodeca_digest_init" : "dodeca_message_init_with",
                {address, choices_.pick_from("hash", {0, 1})});
        const u64 length = value_at(list_.size(), usual_length);
        c_.call("dodeca_message_append", {address, bytes(length), length});
        return address;
    }

    u64 pairs() {
        enum Pattern : std::uint8_t { plain, prepared, mixed, of_one_object };
        const u64 pattern = choices_.pick_from("pattern", from_to(plain, of_one_object));
        const u64 p = objects(sizeof(dodeca_g1), count_);
        const u64 q = objects(sizeof(dodeca_g2), count_);
        const bool has_lines = pattern == prepared || pattern == mixed;
        const u64 lines = has_lines ? objects(sizeof(dodeca_g2_prepared), 1) : 0;
        std::vector<u64> fields;
        for (u64 k = 0; k < count_; ++k) {
            const u64 n = pattern == of_one_object ? 0 : k;
            const bool is_prepared = pattern == prepared || (pattern == mixed && k % 2 == 1);
            fields.insert(fields.end(),
                          {p + n * sizeof(dodeca_g1), is_prepared ? 0 : q + n * sizeof(dodeca_g2),
                           is_prepared ? lines : 0});
        }
        return c_.numbers(fields);
    }

    /// A dodeca_bls_point: an object, or its bytes, or its compressed bytes.
    void add_point(std::vector<u64>& fields, bool is_key) {
        const u64 degree = is_key == (keys_ == DODECA_BLS_KEYS_IN_G1) ? 1 : 2;
        const u64 coordinate = degree * entry_.curve.field_bytes();
        const bool has_prefix = std::string_view(entry_.curve.name) != "bls12_381";
        if (form_ == 0) {
            fields.insert(fields.end(),
                          {0, 0, objects(degree == 1 ? sizeof(dodeca_g1) : sizeof(dodeca_g2), 1)});
        } else {
            const u64 length = form_ == 1 ? 2 * coordinate : coordinate + (has_prefix ? 1 : 0);
            fields.insert(fields.end(), {bytes(length), length, 0});
        }
    }

    void add_fields(std::vector<u64>& fields, const Parameter& x) {
        if (x.type == "dodeca_bls_point") {
            add_point(fields, x.name.starts_with("key"));
        } else if (is_one_of(x.type, {"dodeca_bls_signed", "dodeca_bls_claim"})) {
            add_point(fields, true);
            fields.insert(fields.end(), {bytes(fields.size()), fields.size()});  // They all differ.
            if (x.type == "dodeca_bls_claim") add_point(fields, false);
        } else if (x.type == "dodeca_groth16_claim") {
            const u64 length = 8 * entry_.curve.field_bytes();
            fields.insert(fields.end(),
                          {bytes(length), length, bytes(2 * u64{DODECA_GROTH16_INPUT_BYTES}), 2});
        } else {
            lacks_rule(x);
        }
    }

    /// They all take the place of the last, which is an input. Bytes must be enough for each.
    void alias() {
        const unsigned last = std::bit_width(variation_.aliased) - 1;
        if (is_bytes(parameters()[last])) m_.memory.fill(list_[last], any_word(), room_for_bytes);
        for (unsigned k = 0; k < last; ++k) {
            if ((variation_.aliased >> k & 1U) == 0) continue;
            list_[k] = list_[last];
            choices_.note(parameters()[k].name + " at " + parameters()[last].name);
        }
    }

    Machine& m_;
    Caller c_;
    Handles& handles_;
    const Entry& entry_;
    const Declaration& function_;
    Choices& choices_;
    const Variation& variation_;
    bool is_secret_;
    std::vector<u64> list_;

    // What earlier parameters say of later ones.
    u64 count_ = 1, length_ = usual_length, capacity_ = 0, keys_ = 0, form_ = 0;
};

}  // namespace

Data data_of(const Declaration& function) {
    // Tags of signatures and keys of Groth16 are public, and so is the size of a scratch.
    if (function.takes_variable_time() || function.name == "dodeca_bls_init" ||
        function.is_named("groth16")) {
        return Data::is_public;
    }
    const auto is_secret = [](const Parameter& x) {
        return is_message(x) ||
               (x.is_const && (is_object(x) || is_bytes(x) ||
                               is_one_of(x.type, {"dodeca_pair_input", "dodeca_bls_point"})));
    };
    return function.is_named("random") || std::ranges::any_of(function.parameters, is_secret)
               ? Data::is_secret
               : Data::is_public;
}

std::vector<u64> lengths_for(const Declaration& function, std::size_t position, const Curve& curve,
                             Sweep sweep) {
    const Parameter& x = function.parameters[position];
    const std::string bytes = is_length(x) ? function.parameters.at(position - 1).name : "";
    const bool is_scalar =
        bytes.starts_with("scalar") || (is_length(x) && function.name == "dodeca_scalar_reduce");
    if (sweep == Sweep::fitting) {
        const bool is_public = data_of(function) == Data::is_public;
        // Enough points for buckets, and for two threads.
        if (x.name == "count" && is_public) return {function.is_named("multi_mul") ? 1024U : 1U};
        const bool is_encoding = is_one_of(bytes, {"bytes", "element", "encoded", "input"}) &&
                                 !is_scalar && function.name != "dodeca_message_append";
        return is_encoding ? fitting_lengths(curve, is_public) : std::vector<u64>{};
    }
    // These go past two rounds of any loop over a list, and past a block of either hash.
    if (sweep == Sweep::lists) {
        if (x.name == "count") return from_to(0, 81);
        if (bytes != "encoded" && !(is_length(x) && function.is_named("ecpairing"))) return {};
        std::vector<u64> lengths = from_to(0, 33);
        for (u64& length : lengths) length *= 6 * curve.field_bytes();
        return lengths;
    }
    if (is_scalar) return from_to(0, 2 * curve.order_bytes() + 1);
    if (!is_length(x) && !is_message(x)) return {};
    std::vector<u64> lengths = from_to(0, 137);
    if (bytes == "tag") lengths.insert(lengths.end(), {255, 256});
    return lengths;
}

/// Inputs of one type may be one object. So may an output with them, if it has their type or
/// either is bytes.
std::vector<unsigned> aliasings_for(const Declaration& function) {
    const std::vector<Parameter>& parameters = function.parameters;
    std::vector<unsigned> all;
    if (data_of(function) == Data::is_public) return all;
    for (unsigned set = 1; set < 1U << parameters.size(); ++set) {
        const Parameter& last = parameters[std::bit_width(set) - 1];
        bool is_allowed = std::popcount(set) > 1 && last.is_const;
        int outputs = 0;
        for (std::size_t k = 0; k < parameters.size(); ++k) {
            if ((set >> k & 1U) == 0) continue;
            const Parameter& x = parameters[k];
            outputs += x.is_output() ? 1 : 0;
            is_allowed &=
                (is_object(x) || is_bytes(x)) &&
                (x.type == last.type || (x.is_output() && (is_bytes(x) || is_bytes(last))));
        }
        if (is_allowed && outputs <= 1) all.push_back(set);
    }
    return all;
}

std::vector<u64> arguments_for(Machine& machine, Handles& handles, const Entry& entry,
                               const Declaration& function, Choices& choices,
                               const Variation& variation) {
    return Maker(machine, handles, entry, function, choices, variation).make();
}

}  // namespace dodeca::binary
