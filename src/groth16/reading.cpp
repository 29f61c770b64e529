#include "groth16/reading.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>
#include <tuple>

#include "groth16/formats.hpp"

namespace dodeca::groth16 {
namespace {

constexpr auto parts = std::array{DODECA_GROTH16_KEY, DODECA_GROTH16_INPUTS, DODECA_GROTH16_PROOF};

const char* name_of(dodeca_groth16_part part) {
    return std::array{"a verification key", "a proof", "a list of public inputs"}[part];
}

bool applies(const Format& format, dodeca_groth16_part part, const Curve& curve) {
    return format.part == part && (format.only_on == nullptr || format.only_on == &curve);
}

Reading walk(const Format& format, const Curve& curve, const Engine* engine, Depth depth,
             Bytes bytes, std::span<std::uint8_t> room = {}) {
    Cursor file(curve, engine, format.dialect, depth, bytes, Output(room));
    format.read(file);
    file.end();
    file.reading.fault.format = format.name;
    file.reading.fault.curve = curve.name;
    return file.reading;
}

bool has_size_of(const Format& format, const Curve& curve, Bytes bytes) {
    return !walk(format, curve, nullptr, Depth::counts, bytes).fault;
}

/// Whether the file's counts fit this part in any format.
bool has_size_of(dodeca_groth16_part part, const Curve& curve, Bytes bytes) {
    return std::ranges::any_of(formats(), [&](const Format& format) {
        return applies(format, part, curve) && has_size_of(format, curve, bytes);
    });
}

/// The first reading on one curve that has no fault.
std::optional<Reading> sound_reading(const Engine& engine, File file, std::span<std::uint8_t> room,
                                     Depth depth = Depth::hurried) {
    const Curve& curve = *curve_of(engine);
    for (const Format& format : formats()) {
        if (!applies(format, file.part, curve) || !has_size_of(format, curve, file.bytes)) continue;
        const Reading reading = walk(format, curve, &engine, depth, file.bytes, room);
        if (!reading.fault) return reading;
    }
    return std::nullopt;
}

/// Nothing, if this build lacks the curve. It asks the CPU what it can do, which is slow.
std::optional<Engine> default_engine(const Curve& curve) {
    const auto handle = api::choose(curve.name, nullptr);
    return handle ? api::engine_of(*handle) : std::nullopt;
}

/// Says why a file has no sound reading on the curve that was asked for, or on any.
class Diagnosis {
   public:
    Diagnosis(const Engine* given, File file)
        : given_(given), asked_(given != nullptr ? curve_of(*given) : nullptr), file_(file) {}

    Fault fault() {
        for (const Curve& curve : curves) {
            const auto has_size = [&](auto part) { return has_size_of(part, curve, file_.bytes); };
            if (!is_asked(curve) && !has_size(DODECA_GROTH16_KEY) &&
                !has_size(DODECA_GROTH16_PROOF))
                continue;
            const std::optional<Engine> engine = &curve == asked_ ? *given_ : default_engine(curve);
            if (!engine) continue;
            if (Fault certain = search(curve, *engine)) return certain;
        }
        if (best_.evidence == 0) {
            if (Fault size = size_on_another_curve()) return size;
            if (!best_.fits || !best_.fault) {
                return {DODECA_ERROR_UNRECOGNIZED,
                        {},
                        "these ",
                        Grouped{file_.bytes.size()},
                        " bytes are not ",
                        name_of(file_.part),
                        " in any format that we read"};
            }
        }
        best_.fault.name_the_format();
        return best_.fault;
    }

   private:
    [[nodiscard]] bool is_asked(const Curve& curve) const {
        return asked_ == nullptr || asked_ == &curve;
    }

    /// Returns a fault if the bytes are surely something else. Otherwise it keeps the best reading.
    Fault search(const Curve& curve, const Engine& engine) {
        for (const dodeca_groth16_part part : parts) {
            // A list of inputs does not say its curve.
            if (part == DODECA_GROTH16_INPUTS && !is_asked(curve)) continue;
            for (const Format& format : formats()) {
                if (!applies(format, part, curve)) continue;
                const bool competes = part == file_.part && is_asked(curve);
                const Reading reading =
                    walk(format, curve, &engine, competes ? Depth::searching : Depth::hurried,
                         file_.bytes);
                if (reading.fault.status == DODECA_ERROR_FOREIGN) return reading.fault;
                if (!reading.fault) return misplaced(part, curve, format);
                if (competes && (!best_.fault || rank(reading) > rank(best_))) best_ = reading;
            }
        }
        return {};
    }

    [[nodiscard]] std::tuple<unsigned, bool, bool> rank(const Reading& reading) const {
        return {reading.evidence, reading.fits,
                std::string_view(reading.fault.format) == file_.likely};
    }

    [[nodiscard]] Fault misplaced(dodeca_groth16_part part, const Curve& curve,
                                  const Format& format) const {
        Fault fault(DODECA_ERROR_OTHER_PART, {}, "expected ", name_of(file_.part), ", found ",
                    name_of(part));
        fault.with_counts(file_.part, part);
        if (part == file_.part) {
            fault = {DODECA_ERROR_OTHER_CURVE,
                     {},
                     "this is ",
                     name_of(part),
                     " on another curve, ",
                     curve.name,
                     ", and not on ",
                     asked_ != nullptr ? asked_->name : "any"};
        }
        fault.curve = curve.name;
        fault.format = format.name;
        return fault;
    }

    /// With no curve asked for, what is damaged on BLS12-381 may be sound on BLS12-377.
    [[nodiscard]] Fault size_on_another_curve() const {
        const Curve& other = asked_ == &curves[1] ? curves[0] : curves[1];
        if (file_.part == DODECA_GROTH16_INPUTS || !has_size_of(file_.part, other, file_.bytes))
            return {};
        return {DODECA_ERROR_OTHER_CURVE,
                {},
                "this has the size of ",
                name_of(file_.part),
                asked_ != nullptr ? " on another curve, " : " on ",
                other.lookalikes,
                asked_ != nullptr ? "" : ", but its points are not on the first"};
    }

    const Engine* given_;
    const Curve* asked_;
    File file_;
    Reading best_;
};

Reading read_or_diagnose(const Engine* engine, File file, std::span<std::uint8_t> room,
                         Depth depth) {
    if (engine != nullptr) {
        if (const auto reading = sound_reading(*engine, file, room, depth)) return *reading;
    } else {
        for (const Curve& curve : curves) {
            if (!has_size_of(file.part, curve, file.bytes)) continue;
            const std::optional<Engine> own = default_engine(curve);
            if (const auto reading = own ? sound_reading(*own, file, room, depth) : std::nullopt) {
                return *reading;
            }
        }
    }
    Reading failure;
    failure.fault = Diagnosis(engine, file).fault();
    return failure;
}

}  // namespace

const Curve* curve_of(const Engine& engine) {
    for (const Curve& curve : curves) {
        if (std::string_view(curve.name) == engine.curve->name) return &curve;
    }
    return nullptr;
}

Reading read(const Engine* engine, File file, std::span<std::uint8_t> room, Depth depth) {
    Reading reading = read_or_diagnose(engine, file, room, depth);
    reading.fault.part = file.part;
    return reading;
}

std::size_t most_for_key(Bytes bytes, unsigned options,
                         std::size_t (*measure)(const Curve&, const Reading&, unsigned options)) {
    std::size_t most = 0;
    for (const Curve& curve : curves) {
        for (const Format& format : formats()) {
            if (!applies(format, DODECA_GROTH16_KEY, curve)) continue;
            const Reading reading = walk(format, curve, nullptr, Depth::counts, bytes);
            if (!reading.fault) most = std::max(most, measure(curve, reading, options));
        }
    }
    return most;
}

}  // namespace dodeca::groth16
