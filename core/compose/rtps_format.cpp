#include "core/compose/rtps_format.h"

#include "core/compose/samples.h"
#include "core/compose/splitting.h"
#include "core/compose/value_edits.h"
#include "core/rtps/sample.h"
#include "core/rtps/summary.h"
#include "core/wire/encoder.h"

namespace reprowire::compose {

using namespace wire;

namespace {

void walkRtpsDraft(Cursor& cursor, const MessageFormat& format)
{
    rtps::ComposerContext editing{index::LoadedDefinitions::ddsTypesOf(format.loadedDefinitions), format.typeChoices};
    rtps::walkMessage(cursor, nullptr, {.editing = &editing});
}

/// A draft has no capture, so the only names in its summary are those that the message itself announces.
std::string summarizeRtpsDraft(const MessageFormat& /*format*/, ByteView bytes)
{
    rtps::DiscoveryDatabase announced;
    rtps::Visit learn([&](const rtps::Submessage& submessage, const rtps::Receiver&) {
        if (submessage.announcement)
            announced.learn(submessage, {});
    });
    Cursor firstPass(bytes);
    rtps::walkMessage(firstPass, &learn);
    rtps::Summary line(announced);
    Cursor secondPass(bytes);
    rtps::walkMessage(secondPass, &line);
    return line.take();
}

/// The submessages before the DATA are sent with every fragment, and those after it are sent with the last fragment.
Result<std::vector<Bytes>> fragmentsOf(const Draft& draft, u32 size)
{
    const Node whole = draft.tree();
    const std::vector<Path> payloads = findAll(whole, "rtps.payload");
    if (payloads.empty())
        return failure("only a DATA with a payload can be split into DATA_FRAGs");
    Bytes sample;
    appendBytes(whole.at(payloads.front()), sample);
    const std::size_t position = payloads.front().at(1);
    const Node* isKey = findFirst(whole.at({0, position}), "rtps.flag.data.serialized_key");
    Node tree = withValue(draft, {0, position, 0}, "DATA_FRAG").value_or(draft).tree();
    std::vector<Node>& submessages = tree.children.front().children;
    Node& data = submessages[position];
    Node* carrier = findFirst(data, "rtps.data_frag.data");
    if (!carrier || sample.empty())
        return failure("the DATA is incomplete, so it cannot be split");
    assign(*findFirst(data, "rtps.sm.flags"), findFirst(data, "rtps.flag.data_frag.serialized_key")->field,
           {isKey ? isKey->bits : 0});
    findFirst(data, "rtps.data_frag.size")->bits = std::min<std::size_t>(size, sample.size());
    findFirst(data, "rtps.data_frag.sample_size")->bits = sample.size();
    Node& number = *findFirst(data, "rtps.data_frag.number");
    const auto later = submessages.begin() + static_cast<std::ptrdiff_t>(position) + 1;
    const std::vector<Node> trailing(later, submessages.end());
    submessages.erase(later, submessages.end());
    return encodePieces(tree, *carrier, sample, size, [&](std::size_t offset, bool isLast) {
        number.bits = offset / size + 1;
        if (isLast)
            submessages.insert(submessages.end(), trailing.begin(), trailing.end());
    });
}

MessageFormat withSampleTypes(ByteView message, const PayloadTypes& types)
{
    return types.sampleFormats.messageFormatOf(
        message, [&](const rtps::Submessage& data) { return types.typeResolver.readForEditing(data); });
}

} // namespace

FormatRecord rtpsFormat()
{
    return {.format = Format::Rtps,
            .key = "rtps",
            .protocol = index::Protocol::Rtps,
            .linkTemplate = "DATA",
            .walk = walkRtpsDraft,
            .summarize = summarizeRtpsDraft,
            .split = fragmentsOf,
            .withPayloadTypes = withSampleTypes,
            .rememberChoices = [](const Node& tree,
                                  MessageFormat& format) { format.typeChoices = rtps::typeChoicesOf(tree); },
            .marksAbsentMembers = true};
}

} // namespace reprowire::compose
