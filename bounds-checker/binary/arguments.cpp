// The callee's side of a contract: its arguments are made in every way that the contract allows.
#include <algorithm>
#include <utility>

#include "binary/contract.hpp"
#include "binary/induction.hpp"
#include "binary/reals.hpp"

namespace dodeca::binary {
namespace {

/// A list of any length is run with each up to this, and with longer ones by induction.
constexpr u64 longest_by_itself = 16;
/// Lists of up to so many items are run with each aliasing too.
constexpr u64 longest_aliased = 3;

void require_value(const Word& x, const char* what) {
    require_unspoiled(x);
    if (x.unwritten != 0)
        throw Refusal(std::string(what) + " depends on a value that was never written");
}

/// Each object has the same address for all lengths, so that summaries fit from run to run.
class Maker : public Arguments {
   public:
    Maker(Machine& machine, const Curve& curve, Choices& choices)
        : m_(machine), curve_(curve), choices_(choices) {}

    Length length(const char* of, unsigned /*position*/, u64 least, u64 most, u64 step) override {
        std::vector<u64> all{least};
        while (all.back() + step <= most) all.push_back(all.back() + step);
        return {choices_.pick_from(of, all), all.back()};
    }

    /// A short round is followed by each rest, and a long one by a single item.
    Length any_length(unsigned /*position*/, u64 least, u64 round) override {
        const u64 rests = round <= longest_by_itself / 4 ? round : 1;
        const u64 start = 3 * round + 1;
        const u64 most = std::max(longest_by_itself, start + rests);
        if (choices_.pick(2) == 0)
            return {length("items", 0, least, longest_by_itself, 1).value, most};
        const u64 value = start + choices_.pick(rests);
        choices_.note("items " + std::to_string(value) + " + any multiple of " +
                      std::to_string(round));
        is_by_induction_ = true;
        return {value, most, round};
    }

    Arguments& items(Item item, Length count, Use use) override {
        const u64 address = m_.memory.allocate(count.most * item.size);
        const u64 bytes = count.value * item.size;
        if (use != Use::written) m_.memory.fill(address, any_word(), bytes);
        if (count.round != 0)
            m_.memory.let_grow(address, bytes, static_cast<i64>(count.round * item.size));
        objects_.push_back({list_.size(), item, count.value, use});
        return number({address});
    }

    Arguments& number(Length x) override {
        const auto round = static_cast<i64>(x.round);
        list_.push_back(counted(x.value, {round, round}));
        return *this;
    }
    Arguments& mask() override {
        list_.push_back(any_word());
        return *this;
    }

    Arguments& pairs(Length count, u64 plain) override {
        pairs_ = {m_.memory.allocate(count.most * sizeof(dodeca_pair_input)), count, plain};
        return number({pairs_.address}).number(count);
    }

    Arguments& scratch(u64 bytes) override {
        constexpr u64 alignment = 64;
        return number({(m_.memory.allocate(bytes + alignment) + alignment - 1) & (0 - alignment)});
    }
    Arguments& scratch_by(u64 function, u64 count) override {
        m_.call(function, {known(count)});
        return scratch(public_value(m_.result(0), "the size of a scratch"));
    }

    Arguments& public_scalars(std::span<const api::Number> all) override {
        u64 address = m_.memory.allocate(all.size_bytes());
        number({address});
        for (const api::Number& scalar : all) {
            for (const u64 limb : scalar)
                m_.memory.store(std::exchange(address, address + 8), 8, known(limb));
        }
        return *this;
    }

    void call(const TableCall& call) {
        if (pairs_.address != 0) make_pairs();
        alias();
        if (is_by_induction_) {
            call_by_induction(m_, call.function, list_);
        } else {
            m_.call(call.function, list_);
        }
        for (unsigned k = 0; k < call.returned; ++k) require_value(m_.result(k), "a result");
        for (const auto& [position, item, count, use] : objects_) {
            for (u64 k = 0; use != Use::read && k < count; ++k) {
                const u64 numbers = list_[position].bits + k * item.size + item.first;
                require_written(m_, numbers, item.bytes, "a result");
            }
        }
    }

   private:
    struct Object {
        std::size_t position;
        Item item;
        u64 count;
        Use use;
    };
    struct ListOfPairs {
        u64 address = 0;
        Length count{0};
        u64 plain = 0;
    };

    u64 secret(u64 bytes) {
        const u64 address = m_.memory.allocate(bytes);
        m_.memory.fill(address, any_word(), bytes);
        return address;
    }

    u64 secret_prepared() {
        const u64 address = secret(sizeof(dodeca_g2_prepared));
        Word residues = any_word();
        residues.marks = Word::stored | Word::stored << 1U;
        m_.memory.fill(address + offsetof(dodeca_g2_prepared, lines) + 8 * curve_.integer_words,
                       residues, 8 * curve_.residue_words);
        return address;
    }

    void make_pairs() {
        struct Pattern {
            const char* name;
            u64 prepared;  ///< a bit for each pair
            bool has_one_object;
        };
        // Lanes take a row of pairs for prepared only if all of it is.
        constexpr std::array<Pattern, 6> patterns{{
            {"plain", 0, false},
            {"prepared", all_bits, false},
            {"every second prepared", 0xaaaaaaaaaaaaaaaa, false},
            {"every second eight prepared", 0xff00ff00ff00ff00, false},
            {"plain, all the same objects", 0, true},
            {"prepared, all the same objects", all_bits, true},
        }};
        const auto& [address, count, plain] = pairs_;
        if (count.most > 64) throw Refusal("a table is damaged");
        u64 kinds = count.value <= longest_aliased || count.value == count.most ? 6 : 4;
        if (plain != 0) kinds = plain == 1 ? 2 : 1;
        const Pattern& pattern = patterns.at(choices_.pick(kinds));
        choices_.note(pattern.name);

        std::vector<std::array<u64, 3>> all(count.most);
        for (auto& pair : all) pair = {secret(sizeof(dodeca_g1)), secret(sizeof(dodeca_g2)), 0};
        for (u64 k = 0; k < count.value; ++k) {
            auto& own = all[pattern.has_one_object ? 0 : k];
            const bool is_prepared = k >= plain && (pattern.prepared >> k & 1U) != 0;
            if (own[2] == 0 && pattern.prepared != 0) own[2] = secret_prepared();
            const std::array pointers{known(own[0]), known(is_prepared ? 0 : own[1]),
                                      known(is_prepared ? own[2] : 0)};
            static_assert(sizeof(dodeca_pair_input) == 8 * pointers.size());
            m_.memory.store_words(address + k * sizeof(dodeca_pair_input), pointers.data(),
                                  pointers.size());
        }
    }

    /// Makes some arguments one object, in each way in turn: any of the single ones that have the
    /// type of an input, with each item of that.
    void alias() {
        using Moves = std::vector<std::pair<std::size_t, u64>>;
        std::vector<Moves> ways{{}};
        for (const Object& input : objects_) {
            if (input.use != Use::read || input.count > longest_aliased) continue;
            for (u64 k = 0; k < input.count; ++k) {
                const u64 address = list_[input.position].bits + k * input.item.size;
                std::vector<Moves> here{{}};
                for (const Object& x : std::span(objects_.data(), &input)) {
                    if (x.item.size != input.item.size || x.count != 1) continue;
                    for (Moves moves : std::vector(here)) {
                        moves.emplace_back(x.position, address);
                        here.push_back(moves);
                    }
                }
                ways.insert(ways.end(), here.begin() + 1, here.end());
            }
        }
        // A point may be prepared from within the result.
        if (objects_[0].item.size == sizeof(dodeca_g2_prepared) && choices_.pick(2) == 1) {
            const u64 own_point = list_[0].bits + offsetof(dodeca_g2_prepared, point);
            m_.memory.fill(own_point, any_word(), sizeof(dodeca_g2));
            ways = {{{1, own_point}}};
        }
        for (const auto& [position, address] : ways[choices_.pick(ways.size())]) {
            list_[position] = known(address);
            choices_.note("argument " + std::to_string(position + 1) + " aliased");
        }
    }

    Machine& m_;
    const Curve& curve_;
    Choices& choices_;
    std::vector<Word> list_;
    std::vector<Object> objects_;
    ListOfPairs pairs_;
    bool is_by_induction_ = false;
};

}  // namespace

void require_written(const Machine& machine, u64 address, u64 bytes, const char* what) {
    for (u64 k = 0; k < bytes; k += 8)
        require_value(machine.memory.load(address + k, std::min<u64>(8, bytes - k)), what);
}

void run(Machine& machine, const Curve& curve, const TableCall& call, Choices& choices) {
    Maker maker(machine, curve, choices);
    call.contract(maker);
    maker.call(call);
}

}  // namespace dodeca::binary
