#include "subjects.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>

#include "api/registry.hpp"
#include "dodeca.h"
#include "entries.hpp"
#include "known_answers.hpp"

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

void add_pairing_rows(Subject& subject, const dodeca_curve& curve) {
    dodeca_g1 p;
    dodeca_g2 q;
    dodeca_gt e;
    require(dodeca_g1_generator(&curve, &p));
    require(dodeca_g2_generator(&curve, &q));
    require(dodeca_pair(&curve, &e, &p, &q));
    if (to_hex(curve, e) != known_answer(subject.curve)) {
        throw std::runtime_error(subject.backend + " gives a wrong pairing on " + subject.curve);
    }

    const api::Table* table = api::engine_of(curve).value().main->table;
    auto& rows = subject.rows;
    rows.push_back({"Miller loop", [=]() mutable {
                        const dodeca_pair_input pair{&p, &q, nullptr};
                        table->single.miller_loops(&e, {&pair, 1});
                    }});
    rows.push_back({"final exponentiation", [=]() mutable { table->final_exponentiation(e, e); }});
    rows.push_back({"pairing", [=]() mutable { dodeca_pair(&curve, &e, &p, &q); }});
}

}  // namespace

std::vector<Subject> checked_subjects() {
    std::vector<Subject> subjects;
    const auto add = [&](const char* name, const char* backend, std::vector<Row> (*field_rows)()) {
        dodeca_curve curve;
        if (dodeca_curve_init(&curve, name, backend) != DODECA_OK) return;
        Subject& subject = subjects.emplace_back(Subject{name, backend, field_rows()});
        subject.rows.insert(subject.rows.begin(), {"no function", [] {}});
        add_pairing_rows(subject, curve);
    };
#define DODECA_ADD(entry, curve, backend) add(curve, backend, rows::entry);
    DODECA_ENTRIES(DODECA_ADD)
    return subjects;
}

std::vector<std::string> missing_backends() {
    std::vector<std::string> names;
    for (const api::Entry& entry : api::entries()) {
        if (!api::is_available(entry.needs) && std::ranges::count(names, entry.backend) == 0) {
            names.emplace_back(entry.backend);
        }
    }
    return names;
}

}  // namespace dodeca::bench
