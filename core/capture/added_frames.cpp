#include "core/capture/added_frames.h"

#include "core/capture/pcapng.h"
#include "core/capture/save.h"

#include <stdexcept>

namespace reprowire::capture {

namespace {

constexpr std::string_view discoverInterfaceName = "Reprowire Discover";

class ExtendedInput final : public Input {
public:
    ExtendedInput(std::shared_ptr<const Source> source, SaveOptions options, Bytes section)
        : m_source(std::move(source)), m_options(std::move(options)), m_section(std::move(section))
    {
    }

    Result<> copyTo(const Output& output, const std::atomic<bool>& stop) override
    {
        // The original is released here, so that its temporary file does not outlast the copying.
        if (const std::shared_ptr<const Source> source = std::move(m_source)) {
            const auto copy = [&](ByteView blocks) {
                follow(blocks);
                return output(blocks);
            };
            if (const Result<u64> copied = writePcapng(*source, m_options, copy, stop); !copied)
                throw std::runtime_error(copied.error());
        }
        return output(m_order == ByteOrder::Little ? sectionAsContinuation() : m_section);
    }

    bool isListening() const override { return false; }

private:
    /// Notes the byte order and the interfaces of the last section.
    void follow(ByteView blocks)
    {
        while (!blocks.empty()) {
            if (load<u32>(blocks.data(), ByteOrder::Little) == pcapng::sectionHeader) {
                const bool isLittle = load<u32>(&blocks[8], ByteOrder::Little) == pcapng::byteOrderMagic;
                m_order = isLittle ? ByteOrder::Little : ByteOrder::Big;
                m_interfaceCount = 0;
            }
            const ByteOrder order = m_order.value_or(ByteOrder::Little);
            m_interfaceCount += load<u32>(blocks.data(), order) == pcapng::interfaceDescription ? 1U : 0U;
            blocks = clip(blocks, load<u32>(&blocks[4], order));
        }
    }

    /// Wireshark 4.0 gives the frames of a second section the interfaces of the first, so the frames join the last one.
    Bytes sectionAsContinuation() const
    {
        const auto sizeAt = [](const u8* block) { return load<u32>(block + 4, ByteOrder::Little); };
        Bytes blocks(m_section.begin() + sizeAt(m_section.data()), m_section.end());
        for (std::size_t at = 0; at < blocks.size(); at += sizeAt(&blocks[at])) {
            if (load<u32>(&blocks[at], ByteOrder::Little) != pcapng::enhancedPacket)
                continue;
            for (std::size_t i = 0; i < sizeof(u32); ++i)
                blocks[at + 8 + i] = static_cast<u8>(m_interfaceCount >> 8 * i);
        }
        return blocks;
    }

    std::shared_ptr<const Source> m_source;
    const SaveOptions m_options;
    const Bytes m_section;
    /// It is absent until a section has been copied.
    std::optional<ByteOrder> m_order;
    u32 m_interfaceCount = 0;
};

} // namespace

bool isOfDiscover(const Interface& interface)
{
    return interface.name.find(discoverInterfaceName) != std::string::npos;
}

Bytes sectionOf(const AddedFrames& frames, Nanoseconds time)
{
    Bytes out;
    pcapng::writeSectionHeader(out);
    append(out, blocksOf(frames, time, {}));
    return out;
}

Bytes blocksOf(const AddedFrames& frames, Nanoseconds time, const std::vector<Interface>& interfaces)
{
    Bytes out;
    const auto index = static_cast<u32>(std::ranges::find_if(interfaces, isOfDiscover) - interfaces.begin());
    if (index == interfaces.size())
        pcapng::writeInterface(out, {.linkType = 1, .name = std::string(discoverInterfaceName)});
    for (const AddedFrame& frame : frames)
        pcapng::writeFrame(out,
                           {.time = time, .originalSize = static_cast<u32>(frame.bytes.size()), .interface = index},
                           frame.bytes, frame.comment);
    return out;
}

std::unique_ptr<Input> followedBy(std::shared_ptr<const Source> source, u32 frameCount,
                                  std::map<u32, std::string> comments, Bytes section)
{
    return std::make_unique<ExtendedInput>(
        std::move(source), SaveOptions{.frameCount = frameCount, .comments = std::move(comments)}, std::move(section));
}

} // namespace reprowire::capture
