#include "core/views/ros_samples.h"

#include "core/util/text.h"
#include "core/wire/collector.h"

#include <cmath>

namespace reprowire::views {

namespace {

/// The members of a sample, if its type has that ROS 2 name and fits.
class RosMembers {
public:
    RosMembers(index::RowReader& reader, const Sample& sample, std::string_view typeName,
               std::initializer_list<std::string_view> members)
        : m_collector(wire::borrow(namesOf(members)))
    {
        ByteView payload = sample.payload;
        const rtps::SampleDecoder decoder =
            sample.data ? reader.typeResolver().read(*sample.data, payload) : rtps::SampleDecoder();
        if (!decoder || rtps::plainTypeName(decoder.type->name) != typeName)
            return;
        wire::Cursor cursor(clip(payload, rtps::encapsulationSize), &m_collector);
        m_isComplete = decoder.walk(cursor);
        for (std::size_t i = 0; i < members.size(); ++i)
            m_isComplete = m_isComplete && m_collector.values(i).size() == 1;
    }

    explicit operator bool() const { return m_isComplete; }
    u32 number(std::size_t member) const { return static_cast<u32>(m_collector.values(member).front().value.bits); }
    ByteView bytes(std::size_t member) const { return m_collector.values(member).front().value.bytes; }
    std::string_view text(std::size_t member) const { return beforeNul(asText(bytes(member))); }

private:
    static std::vector<wire::FieldNamePtr> namesOf(std::initializer_list<std::string_view> members)
    {
        std::vector<wire::FieldNamePtr> names;
        for (const std::string_view member : members)
            names.push_back(wire::Registry::find(fmt::format("value.{}", member)));
        return names;
    }

    wire::Collector m_collector;
    bool m_isComplete = false;
};

struct PixelFormat {
    /// The pixels of `Depth` and `FloatDepth` are spread from black to white, because their range is not known.
    enum class Kind : u8 { Channels, Depth, FloatDepth, Yuv };

    std::string_view encoding;
    Kind kind;
    u32 size;
    /// The offsets of red, green and blue in a pixel, or of Y, U and V in a pair of pixels.
    std::array<u8, 3> offsets{};
};

using enum PixelFormat::Kind;
/// A Bayer image is shown in grey.
constexpr auto pixelFormats = std::to_array<PixelFormat>({{"rgb8", Channels, 3, {0, 1, 2}},
                                                          {"bgr8", Channels, 3, {2, 1, 0}},
                                                          {"8UC3", Channels, 3, {2, 1, 0}},
                                                          {"rgba8", Channels, 4, {0, 1, 2}},
                                                          {"bgra8", Channels, 4, {2, 1, 0}},
                                                          {"8UC4", Channels, 4, {2, 1, 0}},
                                                          {"mono8", Channels, 1},
                                                          {"8UC1", Channels, 1},
                                                          {"bayer_rggb8", Channels, 1},
                                                          {"bayer_bggr8", Channels, 1},
                                                          {"bayer_gbrg8", Channels, 1},
                                                          {"bayer_grbg8", Channels, 1},
                                                          {"mono16", Depth, 2},
                                                          {"16UC1", Depth, 2},
                                                          {"32FC1", FloatDepth, 4},
                                                          {"yuv422", Yuv, 2, {1, 0, 2}},
                                                          {"uyvy", Yuv, 2, {1, 0, 2}},
                                                          {"yuv422_yuy2", Yuv, 2, {0, 1, 3}},
                                                          {"yuyv", Yuv, 2, {0, 1, 3}}});

u8 levelOf(double value)
{
    return std::isfinite(value) ? static_cast<u8>(std::lround(std::clamp(value, 0.0, 255.0))) : u8{0};
}

/// A raw image whose sizes have been checked against its data.
struct RawImage {
    const PixelFormat& format;
    u32 width;
    u32 height;
    u32 step;
    ByteOrder order;
    ByteView data;

    const u8* pixel(u32 x, u32 y) const { return &data[u64{y} * step + u64{x} * format.size]; }

    double depth(u32 x, u32 y) const
    {
        return format.kind == Depth ? static_cast<double>(load<u16>(pixel(x, y), order))
                                    : std::bit_cast<float>(load<u32>(pixel(x, y), order));
    }

    std::array<u8, 3> color(u32 x, u32 y, double deepest) const
    {
        const auto [first, second, third] = format.offsets;
        if (format.kind == Channels)
            return {pixel(x, y)[first], pixel(x, y)[second], pixel(x, y)[third]};
        if (format.kind != Yuv) {
            const u8 grey = levelOf(255 * depth(x, y) / deepest);
            return {grey, grey, grey};
        }
        // These are the factors of BT.601.
        const double luma = 1.164 * (pixel(x, y)[first] - 16);
        const double u = pixel(x & ~1U, y)[second] - 128;
        const double v = pixel(x & ~1U, y)[third] - 128;
        return {levelOf(luma + 1.596 * v), levelOf(luma - 0.392 * u - 0.813 * v), levelOf(luma + 2.017 * u)};
    }

    RosImage converted() const
    {
        const u32 stride = (std::max(width, height) - 1) / RosImage::largestSide + 1;
        RosImage image{(width - 1) / stride + 1, (height - 1) / stride + 1};
        const auto forEachPixel = [&](const auto& visit) {
            for (u32 y = 0; y < image.height; ++y) {
                for (u32 x = 0; x < image.width; ++x)
                    visit(x * stride, y * stride);
            }
        };
        double deepest = 0;
        if (format.kind == Depth || format.kind == FloatDepth)
            forEachPixel(
                [&](u32 x, u32 y) { deepest = std::isfinite(depth(x, y)) ? std::max(deepest, depth(x, y)) : deepest; });
        forEachPixel([&](u32 x, u32 y) { append(image.bytes, color(x, y, deepest)); });
        image.caption = fmt::format("{} × {}, {}", width, height, format.encoding);
        return image;
    }
};

} // namespace

bool isRosSample(index::RowReader& reader, const Sample& sample)
{
    if (!sample.data)
        return false;
    const rtps::SampleTypes& types = reader.typeResolver().typesOf(*sample.data);
    return !types.empty() && types.front()->layout().ofRos;
}

std::optional<RosLogEntry> rosLogEntryOf(index::RowReader& reader, const Sample& sample)
{
    constexpr std::array levels{"UNSET", "DEBUG", "INFO", "WARN", "ERROR", "FATAL"};
    constexpr u32 warn = 30;
    constexpr u32 error = 40;
    const RosMembers log(reader, sample, "rcl_interfaces::msg::Log", {"level", "name", "msg"});
    if (!log)
        return std::nullopt;
    const u32 level = log.number(0);
    const std::string name =
        level % 10 == 0 && level / 10 < levels.size() ? levels.at(level / 10) : std::to_string(level);
    RosLogEntry entry{fmt::format("[{}] {}: {}", name, printable(log.text(1)), printable(trimmed(log.text(2))))};
    if (level >= warn)
        entry.severity = level >= error ? analysis::Severity::Error : analysis::Severity::Warning;
    return entry;
}

std::optional<Result<RosImage>> rosImageOf(index::RowReader& reader, const Sample& sample)
{
    if (const RosMembers file(reader, sample, "sensor_msgs::msg::CompressedImage", {"format", "data"}); file)
        return RosImage{.bytes = {file.bytes(1).begin(), file.bytes(1).end()}, .caption = printable(file.text(0))};
    const RosMembers image(reader, sample, "sensor_msgs::msg::Image",
                           {"width", "height", "step", "is_bigendian", "data", "encoding"});
    if (!image)
        return std::nullopt;
    const auto* format = std::ranges::find(pixelFormats, image.text(5), &PixelFormat::encoding);
    if (format == pixelFormats.end())
        return Result<RosImage>(failure("images with the encoding \"{}\" cannot be shown", printable(image.text(5))));
    const RawImage raw{*format,
                       image.number(0),
                       image.number(1),
                       image.number(2),
                       image.number(3) != 0 ? ByteOrder::Big : ByteOrder::Little,
                       image.bytes(4)};
    if (raw.width == 0 || raw.height == 0 || raw.step < u64{raw.width} * format->size ||
        raw.data.size() < u64{raw.step} * raw.height || (format->kind == Yuv && raw.width % 2 != 0))
        return Result<RosImage>(failure("the image has {}, which does not fit {} × {} pixels of {} with a step of {}",
                                        counted(raw.data.size(), "byte"), raw.width, raw.height, format->encoding,
                                        raw.step));
    return raw.converted();
}

} // namespace reprowire::views
