#pragma once

#include "core/capture/container.h"
#include "core/capture/pcapng.h"

namespace reprowire::capture {

class PcapngReader final : public Container {
public:
    PcapngReader(const Source& source, const std::atomic<bool>& cancel);

    bool next(Record& record) override;
    bool isPcapng() const override { return true; }

private:
    /// The timestamp format and the drop counters of one interface of the current section.
    struct SectionInterface {
        u32 index = 0;
        u8 resolution = 6;
        i64 offsetSeconds = 0;
        u64 dropsBetweenFrames = 0;
        u64 dropsInStatistics = 0;

        Nanoseconds timeOf(u64 ticks) const;
    };

    bool readSection(ByteView body);
    bool readInterface(ByteView body);
    bool readStatistics(ByteView body);
    bool readPacket(ByteView body, u32 type, Record& record);
    bool readSimplePacket(ByteView body, Record& record);
    void countDrops(SectionInterface& described, u64 betweenFrames, u64 inStatistics);

    ByteOrder m_order = ByteOrder::Little;
    std::vector<SectionInterface> m_sectionInterfaces;
    Nanoseconds m_lastTime = 0;
};

} // namespace reprowire::capture
