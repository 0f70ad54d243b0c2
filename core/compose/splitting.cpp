#include "core/compose/splitting.h"

#include "core/compose/format_record.h"
#include "core/wire/encoder.h"

namespace reprowire::compose {

using namespace wire;

Result<std::vector<Bytes>> splitMessage(const Draft& draft, u32 size)
{
    const FormatRecord& record = recordOf(draft.format());
    if (!record.split)
        return failure("plain bytes cannot be split");
    return record.split(draft, size);
}

Result<std::vector<Bytes>> encodePieces(Node& tree, Node& carrier, const Bytes& whole, std::size_t size,
                                        const std::function<void(std::size_t, bool)>& prepare)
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

} // namespace reprowire::compose
