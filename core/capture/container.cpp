#include "core/capture/container.h"

#include "core/capture/pcap_reader.h"
#include "core/capture/pcapng_reader.h"
#include "core/util/text.h"

namespace reprowire::capture {

Result<std::unique_ptr<Container>> Container::open(const Source& source, const std::atomic<bool>& cancel)
{
    std::array<u8, 4> magic{};
    if (!source.waitFor(magic.size(), cancel)) {
        if (const std::string reason = source.endReason(); !reason.empty())
            return tl::make_unexpected(reason);
        if (source.available() == 0)
            return failure("the file is empty");
        return failure("the file has only {}, which is too short for a capture", counted(source.available(), "byte"));
    }
    source.file().readAt(0, magic);
    if (const Result<> read = source.file().checkReads(); !read)
        return tl::make_unexpected(read.error());

    std::unique_ptr<Container> container;
    if (load<u32>(magic.data(), ByteOrder::Big) == pcapng::sectionHeader)
        container = std::make_unique<PcapngReader>(source, cancel);
    else if (const PcapReader::Variant* variant = PcapReader::variantOf(magic))
        container = std::make_unique<PcapReader>(source, cancel, *variant);
    else
        return failure("this is not a pcap, pcapng or BLF capture: it starts with {} (\"{}\")", toHex(magic, " "),
                       printable(asText(magic)));
    if (!container->damage().empty())
        return failure("{}", container->damage());
    return container;
}

bool Container::damaged(std::string_view cause)
{
    m_damage = phrase("the file is damaged at byte {}: {}", m_offset, cause);
    return false;
}

void Container::endEarly(std::size_t wanted)
{
    m_damage = m_source.endReason();
    const u64 left = m_source.available() - m_offset;
    if (!m_damage.empty() || m_cancel || left == 0)
        return;
    if (left >= wanted)
        m_damage = phrase("the file cannot be read at byte {}", m_offset);
    else
        m_damage = phrase("the file is cut short: the record at byte {} needs {}, but only {} are left", m_offset,
                          counted(wanted, "byte"), left);
}

} // namespace reprowire::capture
