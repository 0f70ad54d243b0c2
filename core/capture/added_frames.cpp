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
            if (const Result<u64> copied = writePcapng(*source, m_options, output, stop); !copied)
                throw std::runtime_error(copied.error());
        }
        return output(m_section);
    }

    bool isListening() const override { return false; }

private:
    std::shared_ptr<const Source> m_source;
    const SaveOptions m_options;
    const Bytes m_section;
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
