#pragma once

#include "core/capture/container.h"

namespace reprowire::capture {

class PcapReader final : public Container {
public:
    struct Variant {
        u32 magic;
        Nanoseconds tick;
        std::size_t recordHeaderSize;
    };
    /// Returns null if the bytes are not a pcap magic number in either byte order.
    static const Variant* variantOf(ByteView magic);

    PcapReader(const Source& source, const std::atomic<bool>& cancel, const Variant& variant);

    bool next(Record& record) override;
    bool isPcapng() const override { return false; }

private:
    Variant m_variant;
    ByteOrder m_order = ByteOrder::Little;
};

} // namespace reprowire::capture
