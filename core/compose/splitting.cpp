#include "core/compose/splitting.h"

#include "core/compose/value_edits.h"
#include "core/rtps/submessage.h"
#include "core/wire/encoder.h"

namespace reprowire::compose {

using namespace wire;

namespace {

/// Encodes the tree with each piece of `whole` in `carrier`, after `prepare(offset, isLast)`.
template <class Prepare>
Result<std::vector<Bytes>> encodePieces(Node& tree, Node& carrier, const Bytes& whole, std::size_t size,
                                        const Prepare& prepare)
{
    std::vector<Bytes> pieces;
    for (std::size_t offset = 0; offset < whole.size() || pieces.empty(); offset += size) {
        const ByteView piece = clip(whole, offset, size);
        carrier.bytes.assign(piece.begin(), piece.end());
        prepare(offset, offset + size >= whole.size());
        if (const Result<> encoded = encode(tree, pieces.emplace_back()); !encoded)
            return tl::make_unexpected(encoded.error());
    }
    return pieces;
}

Result<std::vector<Bytes>> segmentsOf(const Draft& draft, u32 size)
{
    if (size % 16 != 0)
        return failure("a TP segment holds a multiple of 16 bytes, such as {}", std::max(size / 16 * 16, 16U));
    // Segments carry bytes, whatever the definition makes of them.
    const Draft plain =
        draft.messageFormat().loadedDefinitions ? Draft::decode(Format::SomeIp, draft.bytes()).value_or(draft) : draft;
    Node tree = withNamed(plain, "someip.messagetype.tp", "1").value_or(draft).tree();
    Node* word = findFirst(tree, "someip.tp");
    Node* payload = findFirst(tree, "someip.payload");
    if (tree.children.size() != 1 || !word || !payload)
        return failure("only one whole message of a known type can be split into TP segments");
    const Field* offsetBits = findFirst(*word, "someip.tp.offset")->field;
    const Field* moreBit = findFirst(*word, "someip.tp.flags.more_segments")->field;
    return encodePieces(tree, *payload, Bytes(payload->bytes), size, [&](std::size_t offset, bool isLast) {
        assign(*word, offsetBits, {offset});
        assign(*word, moreBit, {isLast ? 0U : 1U});
    });
}

/// What comes before the DATA goes with every fragment, and what comes after it with the last.
Result<std::vector<Bytes>> fragmentsOf(const Draft& draft, u32 size)
{
    const Node whole = draft.tree();
    const std::vector<Path> payloads = findAll(whole, "rtps.payload");
    if (payloads.empty())
        return failure("only a DATA with a payload can be split into DATA_FRAGs");
    Bytes sample;
    appendBytes(whole.at(payloads.front()), sample);
    const std::size_t place = payloads.front().at(1);
    const Node* isKey = findFirst(whole.at({0, place}), "rtps.flag.data.serialized_key");
    Node tree = withValue(draft, {0, place, 0}, "DATA_FRAG").value_or(draft).tree();
    std::vector<Node>& submessages = tree.children.front().children;
    Node& data = submessages[place];
    Node* carrier = findFirst(data, "rtps.data_frag.data");
    if (!carrier || sample.empty())
        return failure("the DATA is not whole, so it cannot be split");
    assign(*findFirst(data, "rtps.sm.flags"), findFirst(data, "rtps.flag.data_frag.serialized_key")->field,
           {isKey ? isKey->bits : 0});
    findFirst(data, "rtps.data_frag.size")->bits = std::min<std::size_t>(size, sample.size());
    findFirst(data, "rtps.data_frag.sample_size")->bits = sample.size();
    Node& number = *findFirst(data, "rtps.data_frag.number");
    const auto later = submessages.begin() + static_cast<std::ptrdiff_t>(place) + 1;
    const std::vector<Node> trailing(later, submessages.end());
    submessages.erase(later, submessages.end());
    return encodePieces(tree, *carrier, sample, size, [&](std::size_t offset, bool isLast) {
        number.bits = offset / size + 1;
        if (isLast)
            submessages.insert(submessages.end(), trailing.begin(), trailing.end());
    });
}

} // namespace

Result<std::vector<Bytes>> splitMessage(const Draft& draft, u32 size)
{
    if (draft.format() == Format::Bytes)
        return failure("plain bytes cannot be split");
    return draft.format() == Format::SomeIp ? segmentsOf(draft, size) : fragmentsOf(draft, size);
}

} // namespace reprowire::compose
