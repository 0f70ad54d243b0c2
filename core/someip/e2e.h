#pragma once

#include "core/types/definitions.h"
#include "core/wire/cursor.h"
#include "core/wire/field_pool.h"

namespace reprowire::someip {

/// AUTOSAR's end-to-end protection, profiles 1, 2, 4, 5, 6, 7, 11 and 22, and the CRC32 profile of vsomeip.

struct E2eVerdict {
    /// What is wrong with the CRC, the length or the Data ID; empty if nothing is.
    std::string fault{};
    u32 counter = 0;
    /// The counter wraps to 0 when it reaches this value. It is 0 if the profile has no counter.
    u64 range = 0;
};

/// `message` must be a whole SOME/IP message, with its header.
E2eVerdict checkE2e(const types::Protection& protection, ByteView message);
std::size_t e2eHeaderSize(const types::Protection& protection);
/// Whether the header is a run of fields at the start of the payload, as it nearly always is.
bool leadsPayload(const types::Protection& protection);

/// The fields of a header that leads its payload. In a draft, the length and the CRC are computed.
class E2eHeader final : public wire::DescriptorOwner {
public:
    explicit E2eHeader(const types::Protection& protection);

    const types::Protection& protection() const { return m_protection; }
    std::size_t size() const { return e2eHeaderSize(m_protection); }
    void walk(wire::Cursor& cursor, ByteView message) const;

    static const wire::Group group;

private:
    types::Protection m_protection;
    wire::FieldPool m_pool{this};
    std::vector<const wire::Field*> m_fields;
};

} // namespace reprowire::someip
