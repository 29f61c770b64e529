// BLS signatures. A secret x has the public key K = x·G, and signs m with S = x·H(m). All here
// takes constant time, and reveals only its status.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "bls/suite.hpp"
#include "encoding/formats.hpp"

namespace dodeca::bls {

/// A status, and the number of the key or signature that it is about, if any.
struct Fault {
    static constexpr std::size_t nobody = SIZE_MAX;

    dodeca_status status = DODECA_OK;
    std::size_t culprit = nobody;

    explicit operator bool() const { return status != DODECA_OK; }
};

/// Whether decoding tests the subgroup of G2, or leaves that to a Miller loop.
enum class Tests : std::uint8_t { all, by_loop };

/// A compressed point.
struct Compressed {
    std::array<std::uint8_t, DODECA_BLS_MAX_BYTES> room;
    std::size_t size;

    [[nodiscard]] Bytes bytes() const { return Bytes(room).first(size); }
};

/// `K` is dodeca_g1 or dodeca_g2.
template <class K>
struct Scheme {
    using Key = K;
    using Signature = std::conditional_t<std::is_same_v<Key, dodeca_g1>, dodeca_g2, dodeca_g1>;

    const Engine& engine;
    const Suite& suite;

    // ---- Hashing ----

    /// Reads the key only in the scheme with augmentation.
    [[nodiscard]] Signature hash_of_message(const Key& key, Bytes message) const {
        Hash start = start_of_message(suite.hash);
        if (suite.kind == DODECA_BLS_AUG) start.add(compressed(key).bytes());
        return hashed(start, message, suite.of_messages);
    }

    [[nodiscard]] Signature hash_of_key(const Key& key) const {
        return hashed(start_of_message(suite.hash), compressed(key).bytes(), suite.of_possession);
    }

    // ---- With a secret ----

    [[nodiscard]] Key public_key(const Number& secret) const {
        return times(secret, api::generator_of<Key>(*engine.curve));
    }

    [[nodiscard]] Signature sign(const Number& secret, Bytes message) const {
        const Key key = suite.kind == DODECA_BLS_AUG ? public_key(secret) : Key{};
        return times(secret, hash_of_message(key, message));
    }

    [[nodiscard]] Signature prove_possession(const Number& secret) const {
        return times(secret, hash_of_key(public_key(secret)));
    }

    // ---- Bytes ----

    template <class Object>
    [[nodiscard]] std::size_t size_of() const {
        return api::size_in<Object>(*engine.curve, suite.format, true);
    }

    template <class Object>
    [[nodiscard]] Compressed compressed(const Object& point) const {
        Compressed result{{}, size_of<Object>()};
        api::write_point(engine, result.room.data(), point, suite.format, true);
        return result;
    }

    /// Reads a key or a signature. A failure may leave anything in `point`.
    template <class Object>
    dodeca_status read(Object& point, const dodeca_bls_point& given,
                       Tests tests = Tests::all) const {
        dodeca_status status = DODECA_OK;
        if (given.object != nullptr) {
            const auto* const object = static_cast<const Object*>(given.object);
            status = given.bytes != nullptr ? DODECA_ERROR_BAD_OBJECT
                                            : api::check_tag(*engine.curve, object);
            if (status == DODECA_OK) point = *object;
        } else if (given.bytes == nullptr && given.length != 0) {
            status = DODECA_ERROR_NULL;
        } else if (std::is_same_v<Object, dodeca_g2> && tests == Tests::by_loop) {
            status = api::read_candidate(engine, point, {given.bytes, given.length}, suite.format);
        } else {
            status = api::read_member(engine, point, {given.bytes, given.length}, suite.format);
        }
        if (status != DODECA_OK || !std::is_same_v<Object, Key>) return status;
        // Its secret would be 0, and infinity would be its signature of everything.
        return api::verdict(api::is_all_zero(point)) ? DODECA_ERROR_INFINITY : DODECA_OK;
    }

    /// Adds up keys or signatures. The sum so far is the first term of each round.
    template <class Object>
    DODECA_KERNEL Fault sum(Object& total, std::span<const dodeca_bls_point> list) const {
        if (list.empty()) return {DODECA_ERROR_EMPTY_LIST};
        std::array<Object, 24> terms;
        total = api::make_identity<Object>(*engine.curve);
        for (std::size_t done = 0; done < list.size();) {
            terms[0] = total;
            std::size_t count = 1;
            for (; count < terms.size() && done < list.size(); ++count, ++done) {
                const dodeca_status status = read(terms[count], list[done]);
                if (status != DODECA_OK) return {status, done};
            }
            api::long_work_of<Object>(engine).chains->sum(total, std::span(terms).first(count));
        }
        return {};
    }

   private:
    [[nodiscard]] Signature hashed(const Hash& start, Bytes message, const Tag& tag) const {
        Signature point;
        api::hash_to_group(engine, point, start, message, tag.bytes());
        return point;
    }

    template <class Object>
    [[nodiscard]] Object times(const Number& secret, Object point) const {
        api::repeat_in(engine, point, point, secret);
        return point;
    }
};

}  // namespace dodeca::bls
