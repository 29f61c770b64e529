// The C entry points of hashing a message that comes in pieces.
#include <algorithm>
#include <array>
#include <bit>

#include "api/codecs.hpp"
#include "dodeca.h"

namespace dodeca::api {
namespace {

// These tell the two uses of the struct from each other, and from one that was never set. They are
// "message1" and "digest01" in ASCII.
constexpr std::uint64_t message_tag = 0x6d65737361676531;
constexpr std::uint64_t digest_tag = 0x6469676573743031;

struct Message {
    std::uint64_t tag;
    Hash so_far;
    std::array<std::uint64_t, 7> spare{};
};

std::size_t message_frames() { return bytes_with_signal(8 * sizeof(Message)); }

dodeca_status check_message(const dodeca_message* message, std::uint64_t tag) {
    if (message == nullptr) return DODECA_ERROR_NULL;
    return message->opaque[0] == tag ? DODECA_OK : DODECA_ERROR_BAD_OBJECT;
}

dodeca_status start(dodeca_message* out, dodeca_hash hash, std::uint64_t tag) {
    if (out == nullptr) return DODECA_ERROR_NULL;
    if (!is_known(hash)) return DODECA_ERROR_UNKNOWN_HASH;
    const Hash::Kind kind = kind_of(hash);
    *out = std::bit_cast<dodeca_message>(
        Message{tag, tag == digest_tag ? Hash(kind) : start_of_message(kind)});
    return DODECA_OK;
}

template <class Object>
dodeca_status hash_message(const dodeca_curve* curve, Object* out, const dodeca_message* message,
                           const std::uint8_t* tag, std::size_t tag_length) {
    const dodeca_status status = check_message(message, message_tag);
    if (status != DODECA_OK) return status;
    return wiped(message_frames(), [&] {
        const auto whole = std::bit_cast<Message>(*message);
        return hash(curve, out, nullptr, 0, tag, tag_length, &whole.so_far);
    });
}

}  // namespace
}  // namespace dodeca::api

namespace api = dodeca::api;

dodeca_status dodeca_message_init(dodeca_message* out) {
    return api::start(out, DODECA_HASH_SHA256, api::message_tag);
}

dodeca_status dodeca_message_init_with(dodeca_message* out, dodeca_hash hash) {
    return api::start(out, hash, api::message_tag);
}

dodeca_status dodeca_digest_init(dodeca_message* out, dodeca_hash hash) {
    return api::start(out, hash, api::digest_tag);
}

dodeca_status dodeca_digest_finish(uint8_t* out, size_t capacity, const dodeca_message* message) {
    if (out == nullptr) return DODECA_ERROR_NULL;
    const dodeca_status status = api::check_message(message, api::digest_tag);
    if (status != DODECA_OK) return status;
    if (capacity < DODECA_DIGEST_BYTES) return DODECA_ERROR_SHORT_BUFFER;
    return api::wiped(api::message_frames(), [&] {
        std::ranges::copy(std::bit_cast<api::Message>(*message).so_far.digest(), out);
        return DODECA_OK;
    });
}

dodeca_status dodeca_message_append(dodeca_message* message, const uint8_t* bytes, size_t length) {
    if (bytes == nullptr && length != 0) return DODECA_ERROR_NULL;
    dodeca_status status = api::check_message(message, api::message_tag);
    if (status != DODECA_OK) status = api::check_message(message, api::digest_tag);
    if (status != DODECA_OK) return status;
    return api::wiped(api::message_frames(), [&] {
        auto longer = std::bit_cast<api::Message>(*message);
        longer.so_far.add({bytes, length});
        *message = std::bit_cast<dodeca_message>(longer);
        return DODECA_OK;
    });
}

dodeca_status dodeca_message_to_g1(const dodeca_curve* curve, dodeca_g1* out,
                                   const dodeca_message* message, const uint8_t* tag,
                                   size_t tag_length) {
    return api::hash_message(curve, out, message, tag, tag_length);
}

dodeca_status dodeca_message_to_g2(const dodeca_curve* curve, dodeca_g2* out,
                                   const dodeca_message* message, const uint8_t* tag,
                                   size_t tag_length) {
    return api::hash_message(curve, out, message, tag, tag_length);
}
