#include "core/capture/blf.h"

#include "core/capture/pcapng.h"
#include "core/util/text.h"

#include <QDateTime>
#include <map>
#include <new>
#include <zlib.h>

namespace reprowire::capture {
namespace {

constexpr std::string_view logMagic = "LOGG";
constexpr std::string_view objectMagic = "LOBJ";
/// The part of the file header that is read. It ends with the start time of the log.
constexpr std::size_t headerUsed = 56;
constexpr std::size_t baseHeaderSize = 16;
/// Vector's tools write containers of 128 KiB.
constexpr std::size_t largestObject = std::size_t{64} << 20;

enum ObjectType : u32 { logContainer = 10, ethernetFrame = 71, ethernetFrameEx = 120 };

template <class T>
T numberAt(ByteView bytes, std::size_t offset)
{
    return load<T>(&bytes[offset], ByteOrder::Little);
}

/// Splits a stream of bytes, which arrives in pieces of any size, into BLF objects.
class ObjectStream {
public:
    template <class Take>
    Result<> add(ByteView bytes, const Take& take)
    {
        // Tools differ in how much padding they write after an object.
        constexpr std::size_t mostPadding = 7;
        append(m_waiting, bytes);
        ByteView rest = m_waiting;
        while (rest.size() >= baseHeaderSize) {
            const std::size_t start = asText(rest.first(mostPadding + objectMagic.size())).find(objectMagic);
            if (start == std::string_view::npos)
                return failure("no object starts where the last one ends");
            rest = rest.subspan(start);
            if (rest.size() < baseHeaderSize)
                break;
            const std::size_t size = numberAt<u32>(rest, 8);
            if (size < baseHeaderSize || size > largestObject)
                return failure("an object claims {} bytes, and the limit is {}", size, largestObject);
            if (size > rest.size())
                break;
            if (Result<> taken = take(numberAt<u32>(rest, 12), rest.first(size)); !taken)
                return taken;
            rest = rest.subspan(size);
        }
        m_waiting.erase(m_waiting.begin(), m_waiting.end() - std::ssize(rest));
        return {};
    }

    bool isInsideObject() const { return asText(m_waiting).find(objectMagic) != std::string_view::npos; }

private:
    Bytes m_waiting;
};

/// The header gives the start time by the logger's clock and names no time zone, so it is taken as local time.
Nanoseconds startOf(ByteView header)
{
    const auto part = [&](std::size_t index) { return numberAt<u16>(header, 40 + 2 * index); };
    const QDate date(part(0), part(1), part(3));
    const QTime time(part(4), part(5), part(6), part(7));
    const bool isSet = date.isValid() && time.isValid() && date.year() >= 1970 && date.year() < 2200;
    return isSet ? QDateTime(date, time).toMSecsSinceEpoch() * (second / 1000) : 0;
}

class BlfReader {
public:
    /// Appends pcapng blocks to `out`. After a failure, `out` still has the frames that came before the damage.
    Result<> add(ByteView bytes, Bytes& out)
    {
        if (m_header.size() < headerUsed) {
            const ByteView part = clip(bytes, 0, headerUsed - m_header.size());
            append(m_header, part);
            if (m_header.size() < headerUsed)
                return {};
            m_start = startOf(m_header);
            m_toSkip = std::max<std::size_t>(numberAt<u32>(m_header, 4), headerUsed) - headerUsed;
            bytes = bytes.subspan(part.size());
            pcapng::writeSectionHeader(out);
        }
        const std::size_t skipped = std::min(m_toSkip, bytes.size());
        m_toSkip -= skipped;
        const auto convert = [&](u32 type, ByteView object) { return addObject(type, object, out); };
        return m_outer
            .add(bytes.subspan(skipped),
                 [&](u32 type, ByteView object) {
                     if (type != logContainer)
                         return convert(type, object);
                     return contentOf(object).and_then([&](ByteView content) { return m_inner.add(content, convert); });
                 })
            .map_error([&](const std::string& cause) {
                return phrase("the BLF file is damaged after {}: {}", counted(m_frames, "frame"), cause);
            });
    }

    Result<> finish() const
    {
        if (m_header.size() < headerUsed || m_toSkip > 0 || m_outer.isInsideObject() || m_inner.isInsideObject())
            return failure("the BLF file is cut short after {}", counted(m_frames, "frame"));
        if (m_frames == 0)
            return failure("the BLF file has no Ethernet frame among its {}", counted(m_objects, "object"));
        return {};
    }

private:
    Result<ByteView> contentOf(ByteView container)
    {
        enum Method : u16 { stored = 0, deflated = 2 };
        constexpr std::size_t headerSize = 32;
        if (container.size() < headerSize)
            return failure("a container is shorter than its header");
        const ByteView content = container.subspan(headerSize);
        const u16 method = numberAt<u16>(container, 16);
        uLongf size = numberAt<u32>(container, 24);
        if (method == stored)
            return content;
        if (method != deflated)
            return failure("a container has the unknown compression {}", method);
        if (size > largestObject)
            return failure("a container claims {} bytes, and the limit is {}", size, largestObject);
        m_unpacked.resize(size);
        const int status = uncompress(m_unpacked.data(), &size, content.data(), content.size());
        if (status == Z_MEM_ERROR)
            throw std::bad_alloc();
        if (status != Z_OK)
            return failure("a container cannot be unpacked");
        return ByteView(m_unpacked).first(size);
    }

    Result<> addObject(u32 type, ByteView object, Bytes& out)
    {
        // All three kinds of object header have their flags and their time at the same offsets. Both kinds of frame
        // object have this many bytes of fields before the frame's data.
        constexpr std::size_t fixedSize = 32;
        ++m_objects;
        if (type != ethernetFrame && type != ethernetFrameEx)
            return {};
        const ByteView body = clip(object, std::max<std::size_t>(numberAt<u16>(object, 4), fixedSize));
        if (body.size() < fixedSize || body.size() - fixedSize < numberAt<u16>(body, 22))
            return failure("an Ethernet frame is longer than its object");

        m_frame.clear();
        if (type == ethernetFrame) {
            append(m_frame, body.subspan(8, 6));
            append(m_frame, body.first(6));
            if (const u16 tagType = numberAt<u16>(body, 18); tagType != 0)
                appendNumber(m_frame, u32{tagType} << 16 | numberAt<u16>(body, 20), 4, ByteOrder::Big);
            appendNumber(m_frame, numberAt<u16>(body, 16), 2, ByteOrder::Big);
        }
        append(m_frame, body.subspan(fixedSize, numberAt<u16>(body, 22)));

        const u64 tick = numberAt<u32>(object, 16) == 1 ? 10'000 : 1;
        const u16 channel = numberAt<u16>(body, type == ethernetFrame ? 6 : 4);
        // A channel may be a whole network, and a flag then says that the port of the hardware is given too.
        const bool hasPort = type == ethernetFrameEx && (numberAt<u16>(body, 2) & 2) != 0;
        const std::string name =
            hasPort ? fmt::format("ETH-{}-{}", channel, numberAt<u16>(body, 6)) : fmt::format("ETH-{}", channel);
        const auto [known, isNew] = m_interfaces.try_emplace(name, static_cast<u32>(m_interfaces.size()));
        if (isNew)
            pcapng::writeInterface(out, {.linkType = 1, .name = name});
        pcapng::writeFrame(
            out,
            {.time = static_cast<Nanoseconds>(static_cast<u64>(m_start) + numberAt<u64>(object, 24) * tick),
             .originalSize = static_cast<u32>(m_frame.size()),
             .interface = known->second},
            m_frame);
        ++m_frames;
        return {};
    }

    Bytes m_header;
    std::size_t m_toSkip = 0;
    Nanoseconds m_start = 0;
    ObjectStream m_outer;
    /// An object may begin in one container and end in another.
    ObjectStream m_inner;
    std::map<std::string, u32> m_interfaces;
    u64 m_objects = 0;
    u64 m_frames = 0;
    Bytes m_unpacked;
    Bytes m_frame;
};

class BlfInput final : public Input {
public:
    explicit BlfInput(std::unique_ptr<Input> input) : m_input(std::move(input)) {}

    Result<> copyTo(const Output& output, const std::atomic<bool>& stop) override
    {
        std::optional<BlfReader> reader;
        bool isFirst = true;
        Bytes converted;
        const auto convert = [&](ByteView bytes) {
            if (std::exchange(isFirst, false) && isBlf(bytes))
                reader.emplace();
            if (!reader)
                return output(bytes);
            converted.clear();
            const Result<> read = reader->add(bytes, converted);
            return output(converted).and_then([&] { return read; });
        };
        return m_input->copyTo(convert, stop).and_then([&] { return reader && !stop ? reader->finish() : Result<>(); });
    }

    std::optional<double> progress() const override { return m_input->progress(); }

private:
    std::unique_ptr<Input> m_input;
};

} // namespace

bool isBlf(ByteView head)
{
    return asText(head).starts_with(logMagic);
}

std::unique_ptr<Input> convertBlf(std::unique_ptr<Input> input)
{
    return std::make_unique<BlfInput>(std::move(input));
}

} // namespace reprowire::capture
