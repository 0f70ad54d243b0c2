#pragma once

#include "core/anonymize/address_pseudonyms.h"
#include "core/anonymize/field_rules.h"
#include "core/anonymize/name_pseudonyms.h"
#include "core/wire/listener.h"

#include <unordered_map>

namespace reprowire::anonymize {

/// What all rewriters of one file share.
struct Pseudonyms {
    Pseudonyms(const Secret& key, Summary& record)
        : summary(record),
          ids(key.derived(asBytes("ids"))),
          addresses(key.derived(asBytes("addresses")), record),
          names(key.derived(asBytes("names")), record)
    {
    }

    /// Counts bytes that stay zero for the summary, unless the original has only zeros too.
    void noteZeroed(std::string_view name, ByteView bytes);

    Summary& summary;
    Secret ids;
    AddressPseudonyms addresses;
    NamePseudonyms names;
    std::unordered_map<const wire::Field*, Content> contents;
};

/// Original bytes, and the buffer of the same size for what replaces them.
struct Rewrite {
    ByteView in{};
    std::span<u8> out{};

    Rewrite part(std::size_t offset, std::size_t size = SIZE_MAX) const
    {
        const ByteView bytes = clip(in, offset, size);
        return {bytes, out.subspan(std::min(offset, out.size()), bytes.size())};
    }
    /// `inner` must lie within `in`, or be empty.
    Rewrite part(ByteView inner) const
    {
        return inner.empty() ? Rewrite() : part(static_cast<std::size_t>(inner.data() - in.data()), inner.size());
    }
    /// Writes as many of the bytes as there is room for.
    void put(ByteView bytes) const { std::ranges::copy(clip(bytes, 0, out.size()), out.begin()); }
    void putNumber(u64 value, ByteOrder order = ByteOrder::Big) const;
    void copy() const { put(in); }
    void fill(u8 byte) const { std::ranges::fill(out, byte); }
};

/// Writes the replacement of each field that a walk reads. The buffer starts as zeros, so a byte that no walk
/// understands cannot reach the file.
class FieldRewriter final : public wire::Listener {
public:
    struct PlacedField {
        const wire::Field* field = nullptr;
        std::size_t offset = 0;
        std::size_t size = 0;
        ByteOrder order = ByteOrder::Big;
    };

    FieldRewriter(Pseudonyms& pseudonyms, const Rewrite& bytes) : m_pseudonyms(pseudonyms), m_bytes(bytes) {}

    wire::Interest interest() const override { return wire::everything; }
    void open(const wire::Field& group, std::size_t offset, ByteView reach) override;
    void leaf(const wire::Field& field, const wire::Leaf& leaf) override;
    void problem(const wire::Field& field, wire::ProblemLevel level, std::string_view text) override;

    /// The first checksum. It is left zero, because it would reveal something about the original bytes.
    std::optional<PlacedField> checksum;
    /// The first MAC address of an IP group, and the start of the first IP header.
    std::optional<std::size_t> groupMacOffset;
    std::optional<std::size_t> ipOffset;
    /// After a wrong length, the walk may take any bytes for numbers. With this, it keeps only a few of them.
    bool stopsAfterError = false;

private:
    void rewriteAddress(Content content, const wire::Leaf& leaf, const Rewrite& bytes);
    void rewriteId(Content content, const Rewrite& bytes);
    void rewriteText(Content content, const Rewrite& bytes);
    std::string pseudonymOf(Content content, std::string_view text);
    void rewriteUserData(const Rewrite& bytes);
    void rewriteOpaque(Content content, const Rewrite& bytes);

    Pseudonyms& m_pseudonyms;
    Rewrite m_bytes;
    u32 m_writer = 0;
    const wire::Field* m_opaqueKind = nullptr;
    u64 m_opaqueId = 0;
    std::string_view m_latestText;
    std::size_t m_position = 0;
    std::size_t m_end = SIZE_MAX;
};

} // namespace reprowire::anonymize
