#include "core/rtps/sample_decoder.h"

#include "core/rtps/payload.h"
#include "core/util/text.h"
#include "core/wire/first_problem.h"
#include "core/wire/tree_builder.h"

#include <bitset>

namespace reprowire::rtps {

namespace {

constexpr std::size_t mostPadding = 3;
const wire::U16 encapsulationId = encapsulationField(0x01);

/// Returns a sentence that says how the payload would fit, or nothing if no variant that is tried fits.
std::string remedyFor(const SampleDecoder& given, ByteView payload)
{
    SampleDecoder other = given;
    other.encoding.order = given.encoding.order == ByteOrder::Big ? ByteOrder::Little : ByteOrder::Big;
    if (other.fits(payload))
        return phrase("It would fit in the other byte order, as {}.", other.encoding.text());
    for (const int id : {0x00, 0x06, 0x08, 0x0A, 0x02}) {
        other.encoding =
            cdr::CdrEncoding::of(static_cast<u16>(id | (given.encoding.encapsulation() & 1))).value_or(given.encoding);
        other.encoding.quirks = given.encoding.quirks;
        other.encoding.keyOnly = given.encoding.keyOnly;
        if (other.fits(payload))
            return phrase("It would fit as {}, but its header says {}.", other.encoding.text(), given.encoding.text());
    }
    // Tries the same members again, but ignores the extensibility that the nested types declare.
    const auto unstated = [](const auto& self, const types::TypePtr& type) -> types::TypePtr {
        auto open = std::make_shared<types::Type>(*type);
        open->extensibility = cdr::Extensibility::Unstated;
        for (types::Member& member : open->members)
            member.type = member.type->isNumber() ? member.type : self(self, member.type);
        return open;
    };
    const SampleType open({given.type->name, unstated(unstated, given.type->type)}, nullptr);
    for (const bool final : {true, false}) {
        other = {&open, given.dialect, given.encoding};
        other.encoding.quirks = (given.encoding.quirks & ~cdr::finalByDefault) | (final ? cdr::finalByDefault : 0);
        if (other.fits(payload))
            return final ? phrase("It would fit if its nested types were final.")
                         : phrase("It would fit if its nested types were appendable.");
    }
    return {};
}

} // namespace

std::optional<cdr::CdrEncoding> encodingOf(ByteView payload)
{
    if (payload.size() < encapsulationSize)
        return std::nullopt;
    return cdr::CdrEncoding::of(wire::Cursor(payload).read(encapsulationId));
}

SampleDecoder SampleDecoder::choose(const SampleTypes& types, ByteView payload, VendorId sender, bool keyOnly)
{
    std::optional<cdr::CdrEncoding> encoding = encodingOf(payload);
    if (!encoding)
        return {};
    encoding->keyOnly = keyOnly;
    SampleDecoder first;
    for (const auto& type : types) {
        const cdr::Quirks sensitivity = type->layout().sensitivity(*encoding);
        if (sensitivity == 0 && types.size() == 1)
            return {type.get(), 0, *encoding};
        std::bitset<256> tried;
        for (const u8 dialect : cdr::dialectsOf(sender, type->layout().ofRos)) {
            SampleDecoder decoder{type.get(), dialect, *encoding};
            decoder.encoding.quirks = cdr::dialects()[dialect].quirks & sensitivity;
            const auto variant = static_cast<std::size_t>(decoder.encoding.quirks);
            if (!tried[variant] && decoder.fits(payload))
                return decoder;
            tried[variant] = true;
            first = first ? first : decoder;
        }
    }
    return first;
}

bool SampleDecoder::walk(wire::Cursor& cursor, cdr::KeyValues* key) const
{
    const cdr::CdrLayout& layout = type->layout();
    cdr::walk(cursor, layout, encoding, key);
    // XCDR1 has no DHEADER to say where the members of a newer writer end.
    const bool mayGoOn =
        !encoding.xcdr2 && layout.root->extensibility == cdr::Extensibility::Appendable && !encoding.keyOnly;
    return cursor.errorCount() == 0 && (cursor.remaining() <= mostPadding || mayGoOn);
}

bool SampleDecoder::fits(ByteView payload, cdr::KeyValues* key) const
{
    wire::Cursor cursor(clip(payload, encapsulationSize));
    return walk(cursor, key);
}

wire::Node SampleDecoder::tree(ByteView payload) const
{
    wire::TreeBuilder builder(false, wire::TreeBuilder::mostNodes);
    wire::Cursor cursor(clip(payload, encapsulationSize), &builder);
    walk(cursor);
    wire::Node root = builder.take();
    // If the payload ends inside a ROS 2 request header, there is no group of values and the root has the problem.
    wire::Node values = !builder.isCut() && root.children.back().field == type->layout().root->group
                            ? std::move(root.children.back())
                            : wire::Node{&wire::Cursor::cutOff};
    values.problems.insert(values.problems.end(), root.problems.begin(), root.problems.end());
    return values;
}

std::string SampleDecoder::explainMismatch(ByteView payload) const
{
    wire::FirstProblem problem;
    wire::Cursor cursor(clip(payload, encapsulationSize), &problem);
    if (walk(cursor))
        return {};
    const std::string cause = problem.text.empty()
                                  ? phrase("{} follow its last member.", counted(cursor.remaining(), "byte"))
                                  : problem.text + '.';
    const std::string remedy = remedyFor(*this, payload);
    return remedy.empty() ? cause : cause + ' ' + remedy;
}

} // namespace reprowire::rtps
