#pragma once

#include "core/util/bytes.h"

namespace reprowire::anonymize {

/// The key from which all pseudonyms of one file are derived. It is never stored, so nobody can test a guess of an
/// original against the file.
class Secret {
public:
    using Digest = std::array<u8, 32>;

    static Secret random();
    explicit Secret(const Digest& key) : m_key(key) {}

    Digest digestOf(ByteView bytes) const;
    /// Another key, whose digests are unrelated to those of this one.
    Secret derived(ByteView purpose) const { return Secret(digestOf(purpose)); }
    /// Replaces an id of up to 32 bytes by its digest. An id of only zeros means "none", and stays.
    void replaceId(ByteView original, std::span<u8> out) const;

private:
    Digest m_key;
};

} // namespace reprowire::anonymize
