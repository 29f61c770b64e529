#include "subjects.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <stdexcept>

#include "dispatch/choice.hpp"
#include "dodeca.h"
#include "entries.hpp"
#include "known_answers.hpp"
#include "machine.hpp"

namespace dodeca::bench {

namespace rows {
#define DODECA_DECLARE(entry, curve, backend) std::vector<Row> entry();
DODECA_ENTRIES(DODECA_DECLARE)
}  // namespace rows

namespace {

void require(dodeca_status status) {
    if (status != DODECA_OK) throw std::runtime_error(dodeca_status_message(status));
}

std::string to_hex(const dodeca_curve& curve, const dodeca_gt& value) {
    dodeca_info info;
    std::array<std::uint8_t, DODECA_MAX_GT_BYTES> bytes{};
    require(dodeca_curve_info(&curve, &info));
    require(dodeca_gt_encode(&curve, bytes.data(), bytes.size(), &value));
    std::string text;
    for (std::size_t k = 0; k < 2 * info.gt_bytes; ++k) {
        text += "0123456789abcdef"[bytes.at(k / 2) >> (k % 2 == 0 ? 4U : 0U) & 15U];
    }
    return text;
}

/// What the rows of one subject work on.
struct Objects {
    static constexpr int most_pairs = 64;

    dodeca_curve curve{};
    dodeca_g1 p{}, some_p{};
    dodeca_g2 q{}, some_q{};
    dodeca_g2_prepared prepared{};
    std::vector<dodeca_gt> e = std::vector<dodeca_gt>(most_pairs);
    std::vector<dodeca_pair_input> pairs{most_pairs, {&p, &q, nullptr}};
};

/// Adds rows that call the API, which must succeed.
struct RowAdder {
    std::vector<Row>* rows;
    std::shared_ptr<Objects> objects;

    template <class Call>
    void operator()(const char* name, const Call& call, int items = 1) const {
        rows->push_back({name, [call, x = objects] { require(call(&x->curve, *x)); }, items});
    }
};

using C = const dodeca_curve*;

void add_pairing_rows(const RowAdder& add, const api::Table& table) {
    add("Miller loop", [&table](C, Objects& x) {
        table.single.miller_loops(x.e.data(), {x.pairs.data(), 1}, {});
        return DODECA_OK;
    });
    add("final exponentiation", [&table](C, Objects& x) {
        table.final_exponentiation(x.e[0], x.e[0]);
        return DODECA_OK;
    });
    add("pairing", [](C c, Objects& x) { return dodeca_pair(c, x.e.data(), &x.p, &x.q); });
    add("prepared pairing",
        [](C c, Objects& x) { return dodeca_pair_prepared(c, x.e.data(), &x.p, &x.prepared); });
    add("product of 4",
        [](C c, Objects& x) { return dodeca_pair_product(c, x.e.data(), x.pairs.data(), 4); });
    add("check of 4", [](C c, Objects& x) {
        int is_one = 0;
        return dodeca_pairing_check(c, &is_one, x.pairs.data(), 4);
    });
}

void add_batch_rows(const RowAdder& add) {
    const auto batch = [](int count, int threads) {
        return [=](C c, Objects& x) {
            return dodeca_pair_batch(c, x.e.data(), x.pairs.data(), count, threads);
        };
    };
    const auto product = [](C c, Objects& x) {
        return dodeca_pair_product(c, x.e.data(), x.pairs.data(), Objects::most_pairs);
    };
    add("batch of 16, each", batch(16, 1), 16);
    add("product of 64, each", product, Objects::most_pairs);

    if (count_of_cores() < 2) return;
    const auto on_two_threads = [=](C c, Objects& x) {
        const Unpinned unpinned;
        return batch(Objects::most_pairs, 2)(c, x);
    };
    add("64 on 2 threads, each", on_two_threads, Objects::most_pairs);
}

/// Any scalar takes the same time.
void add_point_rows(const RowAdder& add, const api::Table& table, const dodeca_info& info) {
    std::vector<std::uint8_t> bytes(info.g2_bytes);
    require(dodeca_g2_encode(&add.objects->curve, bytes.data(), bytes.size(), &add.objects->q));
    const std::size_t length = info.order_bytes;
    if (table.g2.chains != nullptr) {
        add("G2 multiplication", [=](C c, Objects& x) {
            return dodeca_g2_mul(c, &x.some_q, &x.q, bytes.data(), length);
        });
        add("G2 decoding", [=](C c, Objects& x) {
            return dodeca_g2_decode(c, &x.some_q, bytes.data(), bytes.size());
        });
    }
    if (table.g1.chains != nullptr) {
        add("G1 multiplication", [=](C c, Objects& x) {
            return dodeca_g1_mul(c, &x.some_p, &x.p, bytes.data(), length);
        });
    }
    if (table.points != nullptr) {
        add("hash to G1", [=](C c, Objects& x) {
            return dodeca_hash_to_g1(c, &x.some_p, bytes.data(), length, bytes.data(), length);
        });
    }
}

void add_api_rows(Subject& subject, const dodeca_curve& curve) {
    const RowAdder add{&subject.rows, std::make_shared<Objects>()};
    Objects& x = *add.objects;
    x.curve = curve;
    dodeca_info info;
    require(dodeca_curve_info(&curve, &info));
    require(dodeca_g1_generator(&curve, &x.p));
    require(dodeca_g2_generator(&curve, &x.q));
    require(dodeca_g2_prepare(&curve, &x.prepared, &x.q));
    const std::size_t checked = api::most_lanes + 1;  // A row of lanes, and a single pairing.
    require(dodeca_pair_batch(&curve, x.e.data(), x.pairs.data(), checked, 1));
    for (std::size_t k = 0; k < checked; ++k) {
        if (to_hex(curve, x.e[k]) == known_answer(subject.curve)) continue;
        throw std::runtime_error(subject.backend + " gives a wrong pairing on " + subject.curve);
    }

    const auto engine = api::engine_of(curve);
    if (!engine) throw std::runtime_error("the handle of " + subject.backend + " is broken");
    constexpr std::array names{"digits", "residues", "integers"};
    subject.representation = names.at(static_cast<std::size_t>(engine->main->representation));
    const api::Table& table = *engine->main->table;
    add_pairing_rows(add, table);
    if (table.batch != nullptr) add_batch_rows(add);
    add_point_rows(add, table, info);
}

}  // namespace

std::vector<Subject> checked_subjects(const char* only_curve) {
    std::vector<Subject> subjects;
    const auto add = [&](const char* name, const char* backend, std::vector<Row> (*field_rows)()) {
        if (only_curve != nullptr && std::string_view(name) != only_curve) return;
        dodeca_curve curve;
        if (dodeca_curve_init(&curve, name, backend) != DODECA_OK) return;
        Subject& subject = subjects.emplace_back(Subject{name, backend, {}, field_rows()});
        subject.rows.insert(subject.rows.begin(), {"no function", [] {}});
        add_api_rows(subject, curve);
    };
#define DODECA_ADD(entry, curve, backend) add(curve, backend, rows::entry);
    DODECA_ENTRIES(DODECA_ADD)
    if (only_curve != nullptr && subjects.empty()) {
        throw std::runtime_error(std::string("this build times no curve '") + only_curve +
                                 "'. make bench FULL=1 builds them all.");
    }
    return subjects;
}

std::vector<std::string> missing_backends() {
    std::vector<std::string> names{DODECA_NOT_BUILT};
    for (const api::Entry& entry : api::entries()) {
        if (!api::is_available(entry.needs) && std::ranges::count(names, entry.backend) == 0) {
            names.emplace_back(entry.backend);
        }
    }
    return names;
}

}  // namespace dodeca::bench
