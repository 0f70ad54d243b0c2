#pragma once

#include "core/rtps/typing.h"
#include "core/rtps/typist.h"

namespace reprowire::rtps {

/// What a sample's type adds to a walk of its message.

/// Adds the values of a payload that the cursor has passed, and its instance. There may be no payload.
void showSample(wire::Cursor& cursor, Typist& typist, const Submessage& data, ByteView payload);

/// For the composer, which has values in place of bytes.
struct Editing {
    /// May be null.
    const Library* library = nullptr;
    /// For the payloads that are still to be decoded, in order.
    std::span<const Typing> typings{};
};

/// Walks a payload by its type, from its header on. False, with nothing read, if it has none.
bool walkTyped(wire::Cursor& cursor, Editing& editing, bool keyOnly);
/// Of each payload of a draft.
std::vector<Typing> typingsOf(const wire::Node& tree);
/// The children of a new payload of that type, to be completed by a walk.
std::vector<wire::Node> payloadStart(const Typing& typing);
/// For PID_KEY_HASH, from the typed payload of the same submessage.
Result<wire::OwnedValue> computeKeyHash(const wire::Site& site);

extern const wire::Note sampleType;

} // namespace reprowire::rtps
