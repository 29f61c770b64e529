// The caller's side of a contract.
#include <algorithm>

#include "binary/contract.hpp"

namespace dodeca::binary {
namespace {

class Inspector : public Arguments {
   public:
    Inspector(Machine& machine, const TableCall& call, Data data)
        : m_(machine), call_(call), data_(data) {}

    /// Steps are of bits of scalars, which public ones need not keep to.
    Length length(const char* of, unsigned position, u64 least, u64 most, u64 step) override {
        const u64 x = small_number(position);
        require(x >= least && x <= most && (data_ == Data::is_public || (x - least) % step == 0),
                std::string(of) + " " + std::to_string(x));
        return {x};
    }
    Length any_length(unsigned position, u64 least, u64 /*round*/) override {
        return length("items", position, least, all_bits, 1);
    }

    Arguments& items(Item item, Length count, Use use) override {
        take({address(), item, count.value, use});
        return *this;
    }

    Arguments& number(Length x) override {
        require(call_.is_vartime || small_number(next_) == x.value, "another length");
        return skip();
    }
    Arguments& mask() override { return skip(); }

    Arguments& pairs(Length count, u64 plain) override {
        const u64 first = address();
        for (u64 k = 0; k < count.value; ++k) {
            const auto pointer = [&](u64 offset) {
                return public_value(
                    m_.memory.load(first + k * sizeof(dodeca_pair_input) + offset, 8),
                    "an address");
            };
            const u64 prepared = pointer(offsetof(dodeca_pair_input, prepared));
            require(prepared == 0 || k >= plain, "the end of a prepared pair");
            const u64 q = prepared != 0 ? prepared + offsetof(dodeca_g2_prepared, point)
                                        : pointer(offsetof(dodeca_pair_input, q));
            take({pointer(offsetof(dodeca_pair_input, p)), Item::of<dodeca_g1>(), 1, Use::read});
            take({q, Item::of<dodeca_g2>(), 1, Use::read});
        }
        return skip();
    }

    Arguments& scratch(u64 bytes) override {
        const u64 first = address();
        require(first % 64 == 0, "a scratch that is not aligned");
        take({first, {bytes, 0, bytes}, 1, Use::written});
        return *this;
    }
    Arguments& scratch_by(u64 /*function*/, u64 /*count*/) override { return skip(); }
    Arguments& public_scalars(std::span<const api::Number> /*all*/) override { return skip(); }

    /// Secret results are anything. Public numbers are 1, and an inverse has the other sign.
    void write_results() {
        const Word rest = known(call_.name.ends_with("inverse") ? all_bits : 0);
        for (const Object& x : objects_) {
            if (x.use == Use::read) continue;
            for (const Object& other : objects_) require_alias_or_apart(x, other);
            for (u64 k = 0; k < x.count; ++k) {
                const u64 numbers = x.address + k * x.item.size + x.item.first;
                m_.memory.fill(numbers, is_secret() ? any_word() : rest, x.item.bytes);
                for (u64 at = 0; !is_secret() && at < x.item.bytes; at += sizeof(api::Number))
                    m_.memory.store(numbers + at, 1, known(1));
            }
        }
        if (is_secret()) m_.soil_vectors();
        m_.result(1) = is_secret() ? any_word() : known(all_bits);
        m_.give(m_.result(1));
    }

   private:
    struct Object {
        u64 address;
        Item item;
        u64 count;
        Use use;

        [[nodiscard]] u64 end() const { return address + count * item.size; }
    };

    [[nodiscard]] bool is_secret() const { return data_ == Data::is_secret; }

    void require(bool holds, const std::string& otherwise) const {
        if (!holds) throw Refusal("\"" + call_.name + "\" is not proved for " + otherwise);
    }

    /// A function in variable time gets lists of other lengths than those of its run.
    void take(const Object& x) {
        if (call_.is_vartime && x.use == Use::read) return;
        objects_.push_back(x);
        if (x.use == Use::written) return;
        const bool is_dense = x.item.bytes == x.item.size;
        for (u64 k = 0; k < (is_dense ? 1 : x.count); ++k) {
            require_written(m_, x.address + k * x.item.size + x.item.first,
                            (is_dense ? x.count : 1) * x.item.bytes, "an argument");
        }
    }

    void require_alias_or_apart(const Object& out, const Object& x) const {
        if (&out == &x || x.count == 0 || out.end() <= x.address || x.end() <= out.address) return;
        const bool is_alias = out.count == 1 && out.item.size == x.item.size &&
                              out.address >= x.address &&
                              (out.address - x.address) % x.item.size == 0;
        const bool is_own_point = out.item.size == sizeof(dodeca_g2_prepared) &&
                                  x.address == out.address + offsetof(dodeca_g2_prepared, point);
        require(is_alias || is_own_point, "arguments that overlap in this way");
    }

    u64 small_number(unsigned position) {
        return public_value(field(m_.argument(position), 0, 32), "a length");
    }
    u64 address() { return public_value(m_.argument(next_++), "an address"); }
    Arguments& skip() {
        ++next_;
        return *this;
    }

    Machine& m_;
    const TableCall& call_;
    Data data_;
    unsigned next_ = 0;
    std::vector<Object> objects_;
};

}  // namespace

void stand_in(Machine& machine, const TableCall& call, Data data) {
    machine.summaries.abandon();
    machine.require_right_mode();
    if (call.is_vartime && data == Data::is_secret)
        throw Refusal("secrets reach \"" + call.name + "\", which takes variable time");
    Inspector inspector(machine, call, data);
    call.contract(inspector);
    inspector.write_results();
}

}  // namespace dodeca::binary
