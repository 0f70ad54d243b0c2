#include "core/capture/save.h"

#include "core/capture/container.h"
#include "core/capture/pcapng.h"

namespace reprowire::capture {
namespace {

using namespace pcapng;

void copyBlock(Bytes& out, const Record& record)
{
    const std::size_t start = out.size();
    append(out, record.block);
    // The section's length may change, so it becomes "unknown".
    if (load<u32>(record.block.data(), record.order) == sectionHeader)
        std::fill_n(&out[start + 16], 8, 0xFF);
}

void copySectionHeader(Bytes& out, const Record& record, const std::vector<std::string>& comments)
{
    BlockWriter block(out, sectionHeader, record.order);
    block.bytes(record.block.subspan(8, 8)).number(UINT64_MAX, 8);
    forEachOption(record.options, record.order, [&](u16 code, ByteView value) {
        if (code != comment || !asText(value).starts_with(ownCommentPrefix))
            block.option(code, value);
    });
    for (const std::string& text : comments)
        block.option(comment, asBytes(text));
}

void copyWithComment(Bytes& out, const Record& record, std::string_view text)
{
    const u32 type = load<u32>(record.block.data(), record.order);
    BlockWriter block(out, type == simplePacket ? enhancedPacket : type, record.order);
    if (type == simplePacket)
        block.number(0, 4).timestamp(0).number(record.data.size(), 4).number(record.frame.originalSize, 4);
    else
        block.bytes(record.block.subspan(8, 20));
    block.bytes(record.data);
    forEachOption(record.options, record.order, [&](u16 code, ByteView value) {
        if (code != comment)
            block.option(code, value);
    });
    if (!text.empty())
        block.option(comment, asBytes(text));
}

void writeRecord(Bytes& out, const Record& record, std::string_view text)
{
    if (record.block.empty())
        writeFrame(out, record.frame, record.data, text);
    else if (record.kind == Record::Kind::Frame && text != record.comment)
        copyWithComment(out, record, text);
    else
        copyBlock(out, record);
}

void writeIfChosen(Bytes& out, Record& record, u32 frame, const SaveOptions& options)
{
    if (options.frames && !std::binary_search(options.frames->begin(), options.frames->end(), frame))
        return;
    const auto text = options.comments.find(frame);
    if (frame < options.restampedUntil) {
        record.frame.time = options.restampedTo;
        record.block = {};
    }
    writeRecord(out, record, text == options.comments.end() ? std::string_view() : text->second);
}

} // namespace

Result<u64> writePcapng(const Source& source, const SaveOptions& options, platform::OutputFile& file,
                        const std::atomic<bool>& cancel)
{
    return writePcapng(
        source, options, [&](ByteView bytes) { return file.write(bytes); }, cancel);
}

Result<u64> writePcapng(const Source& source, const SaveOptions& options, const Output& output,
                        const std::atomic<bool>& cancel)
{
    // A running capture is saved up to its latest frame.
    const std::atomic<bool> neverWait = true;
    const Result<std::unique_ptr<Container>> opened = Container::open(source, neverWait);
    if (!opened)
        return tl::make_unexpected(opened.error());
    Container& container = **opened;

    Bytes out;
    if (!container.isPcapng()) {
        writeSectionHeader(out, options.sectionComments);
        writeInterface(out, container.interfaces().front());
    }

    u32 frame = 0;
    u64 end = container.offset();
    for (Record record; !cancel && container.next(record); end = container.offset()) {
        if (record.kind == Record::Kind::Other) {
            if (end == 0 && !options.sectionComments.empty())
                copySectionHeader(out, record, options.sectionComments);
            else
                copyBlock(out, record);
            continue;
        }
        if (frame == options.frameCount)
            break;
        writeIfChosen(out, record, frame, options);
        ++frame;
        if (out.size() < 1 << 20)
            continue;
        if (const Result<> written = output(out); !written)
            return tl::make_unexpected(written.error());
        out.clear();
    }
    if (cancel)
        return failure("saving was cancelled");
    if (frame < options.frameCount) {
        const Result<> read = source.file().checkReads();
        return read ? failure("the open file has changed on disk, so nothing was saved")
                    : tl::make_unexpected(read.error());
    }
    return output(out).map([&] { return end; });
}

} // namespace reprowire::capture
