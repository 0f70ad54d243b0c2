#include "core/rtps/cdr/walk.h"

#include "core/rtps/cdr/headers.h"
#include "core/util/text.h"
#include "core/wire/value_source.h"

#include <utility>

namespace reprowire::rtps::cdr {

using namespace wire;
using Kind = CdrPart::Kind;

namespace {

const Group rosHeader{"dds.ros", "Request header"};
const Number<u64> rosClient{"dds.ros.client", "Client", FieldType::Hex, {.caption = Caption::Summary}};
const Number<i64> rosNumber{
    "dds.ros.sequence_number", "Sequence number", FieldType::Signed, {.caption = Caption::Summary, .initial = 1}};

/// Passes the default values of a missing member to another listener, as generated fields.
class DefaultValueForwarder final : public Listener {
public:
    DefaultValueForwarder(Listener& to, std::size_t offset) : m_to(to), m_offset(offset) {}

    Interest interest() const override { return everything; }
    void open(const Field& group, std::size_t /*offset*/, ByteView reach) override
    {
        m_to.open(group, m_offset, reach);
    }
    void close(std::size_t /*offset*/) override { m_to.close(m_offset); }
    void leaf(const Field& field, const Leaf& leaf) override
    {
        if (field.traits.role != Role::None)
            m_to.leaf(field, {.offset = m_offset, .value = leaf.value, .generated = true});
    }

private:
    Listener& m_to;
    std::size_t m_offset;
};

class CdrWalk {
public:
    CdrWalk(Cursor& cursor, const CdrEncoding& encoding, KeyValues* key, std::size_t origin)
        : m_cursor(cursor),
          m_encoding(encoding),
          m_key(key),
          m_whole(cursor.data()),
          m_origin(origin),
          // Empty structs take no bytes, so the bytes alone do not bound the work.
          m_stepsLeft(cursor.reshaping() ? 1'000'000 : 10'000 + 32 * cursor.remaining())
    {
    }

    void top(const CdrLayout& layout)
    {
        const auto group = m_cursor.group(*layout.root->group);
        m_openEnded = !m_encoding.xcdr2 && layout.root->extensibility == Extensibility::Appendable;
        aggregate(*layout.root, isFlat() ? Extensibility::Final : m_encoding.top);
    }

private:
    enum class MemberFraming : u8 { None, Optional, Member };

    bool goesOn() const { return !m_stopped && !m_cursor.failed(); }
    bool isFlat() const { return m_encoding.keyOnly && m_encoding.has(flatKeys); }
    bool counts(const CdrPart& member) const { return member.inKey || !m_encoding.keyOnly; }
    std::size_t alignmentOf(std::size_t size) const { return std::min<std::size_t>(size, m_encoding.xcdr2 ? 4 : 8); }
    std::size_t paddingBefore(std::size_t size) const
    {
        return (m_origin - m_cursor.position()) & (alignmentOf(size) - 1);
    }

    void stop(const Field& field, std::string_view reason)
    {
        if (goesOn())
            m_cursor.refuse(field, reason);
        m_stopped = true;
    }

    void align(std::size_t size, bool beforeElements = false, bool hasElements = true)
    {
        const std::size_t padding = hasElements ? std::min(paddingBefore(size), m_cursor.remaining()) : 0;
        if (padding > 0 || (m_encoding.editable && size > 1))
            m_cursor.read(paddingTo(alignmentOf(size), beforeElements), padding);
    }

    /// The aligned word that comes next, or 0 if there is none.
    template <class T>
    T peek(std::size_t ahead = 0) const
    {
        const ByteView bytes = clip(m_cursor.unread(), paddingBefore(4) + ahead, sizeof(T));
        return bytes.size() == sizeof(T) ? load<T>(bytes.data(), m_encoding.order) : T{0};
    }

    void keep(const CdrPart& part, const Field* field, Value value)
    {
        if (m_key && part.inKey)
            m_key->push_back({&part, field, value});
    }

    const Field& fieldOf(const CdrPart& number, bool held) const
    {
        if (number.fourBytes[0] && m_encoding.has(fourByteCharacters))
            return *number.fourBytes[held];
        return held ? *number.held : *number.number;
    }

    MemberFraming framingOf(const CdrPart& member) const
    {
        return member.absent ? MemberFraming::Optional : MemberFraming::None;
    }

    const Field& nodeOf(const CdrPart& part, MemberFraming framing) const
    {
        return part.kind == Kind::Number && framing == MemberFraming::None ? fieldOf(part, false) : *part.group;
    }

    /// Returns the value if the member is a number, and otherwise 0.
    u64 member(const CdrPart& part, MemberFraming framing)
    {
        constexpr u32 deepest = 200;
        if (m_stepsLeft-- == 0 || m_depth == deepest) {
            stop(nodeOf(part, framing),
                 m_depth == deepest ? "The value is nested more than 200 deep" : "The type calls for too many fields");
            return 0;
        }
        if (part.kind == Kind::Number && framing == MemberFraming::None) {
            align(fieldOf(part, false).width);
            return number(part, false);
        }
        const auto group = m_cursor.group(*part.group);
        u64 value = 0;
        ++m_depth;
        if (framing == MemberFraming::Optional && m_encoding.xcdr2)
            m_cursor.require(m_cursor.read(presenceFlags[1]) <= 1, presenceFlags[1], "A presence flag is 0 or 1");
        if (framing == MemberFraming::Member || (framing == MemberFraming::Optional && !m_encoding.xcdr2))
            behindHeader(&part, [&] { value = content(part); });
        else
            value = content(part);
        --m_depth;
        return value;
    }

    /// `part` is null for a member that the type lacks.
    template <class Inner>
    void behindHeader(const CdrPart* part, const Inner& inner)
    {
        align(4);
        const Field* length = nullptr;
        const u64 size = m_encoding.xcdr2 ? emHeader(part, length) : parameterHeader(part, length);
        const auto limit = m_cursor.limit(size, *length);
        const std::size_t outer = std::exchange(m_origin, m_encoding.xcdr2 ? m_origin : m_cursor.position());
        inner();
        m_origin = m_encoding.has(keepsOrigin) ? m_origin : outer;
    }

    u64 emHeader(const CdrPart* part, const Field*& length)
    {
        constexpr std::array<u64, 3> elementSizes{1, 4, 8};
        length = part ? part->emHeader : &anyEmHeader;
        const u32 code = lengthCode.of(m_cursor.readAny(*length));
        if (code != separateLength)
            return code < separateLength ? u64{1} << code : 4 + peek<u32>() * elementSizes[code - separateLength - 1];
        length = &nextInt;
        return m_cursor.read(nextInt);
    }

    u64 parameterHeader(const CdrPart* part, const Field*& length)
    {
        length = &parameterLengths[m_encoding.has(keepsOrigin)];
        if (parameterNumber.of(m_cursor.readAny(part ? *part->parameterId : anyParameterId)) != extendedParameter)
            return m_cursor.readAny(*length);
        m_cursor.read(extensionLength);
        m_cursor.readAny(part ? *part->longId : anyLongId);
        length = &longLengths[m_encoding.has(keepsOrigin)];
        return m_cursor.readAny(*length);
    }

    u64 content(const CdrPart& part)
    {
        switch (part.kind) {
        case Kind::Number: align(fieldOf(part, true).width); return number(part, true);
        case Kind::LongDouble:
            align(part.size);
            bytes(part, coded(part, x87LongDouble), part.size);
            break;
        case Kind::String: string(part); break;
        case Kind::WideString: wideString(part); break;
        case Kind::Octets: octets(part); break;
        case Kind::Array: delimited(part.delimited[m_encoding.has(fewerDelimiters)], [&] { array(part); }); break;
        case Kind::Struct:
        case Kind::Union: aggregate(part, extensibilityOf(part)); break;
        }
        return 0;
    }

    Extensibility extensibilityOf(const CdrPart& part) const
    {
        if (part.extensibility != Extensibility::Unstated && !isFlat())
            return part.extensibility;
        return m_encoding.has(finalByDefault) || isFlat() ? Extensibility::Final : Extensibility::Appendable;
    }

    u64 number(const CdrPart& part, bool held)
    {
        const Field& field = fieldOf(part, held);
        const u64 bits = m_cursor.readAny(field);
        if (part.isEnum && field.nameOf(bits).empty())
            m_cursor.reject(field, fmt::format("{} is no value of the enum", static_cast<i64>(bits)));
        m_cursor.require(field.type != FieldType::Flag || bits <= 1, field, "A boolean is 0 or 1");
        keep(part, &field, {bits});
        return bits;
    }

    const Octets& coded(const CdrPart& part, Quirk quirk) const
    {
        return *part.bytes[(m_encoding.has(quirk) ? 2U : 0U) + (m_encoding.order == ByteOrder::Little ? 1U : 0U)];
    }

    ByteView bytes(const CdrPart& part, const Octets& field, u64 size)
    {
        const ByteView read = m_cursor.read(field, size);
        keep(part, &field, {0, read});
        return read;
    }

    /// Reads a length and checks it against the bound. The length counts `perUnit` for each element, and `spare` more
    /// for a terminator.
    u32 length(const CdrPart& part, const U32& field, u32 spare, u32 perUnit = 1)
    {
        align(4);
        const u32 count = m_cursor.read(field);
        if (part.most != 0 && count > u64{part.most} * perUnit + spare)
            m_cursor.reject(field, fmt::format("It holds {}, and its bound is {}", grouped((count - spare) / perUnit),
                                               grouped(part.most)));
        keep(part, nullptr, {count});
        return count;
    }

    void octets(const CdrPart& part)
    {
        // The default of an absent array takes memory that no byte of the sample accounts for.
        const std::size_t steps = m_cursor.reshaping() && !m_encoding.editable ? part.size / 4 : 0;
        if (steps > m_stepsLeft)
            return stop(*part.group, "The type calls for too many fields");
        m_stepsLeft -= steps;
        bytes(part, *part.bytes[0], part.size ? part.size : length(part, byteCount, 0));
    }

    void string(const CdrPart& part)
    {
        const ByteView letters = bytes(part, *part.bytes[0], length(part, byteCount, 1));
        m_cursor.require(letters.empty() || letters.back() == 0, *part.bytes[0], "A string must end in a NUL");
    }

    void wideString(const CdrPart& part)
    {
        const bool four = m_encoding.has(fourByteCharacters);
        const bool counts = m_encoding.has(countsWideCharacters);
        const Octets& field = coded(part, fourByteCharacters);
        // Connext has a NUL after four-byte characters.
        const u64 size =
            counts ? u64{length(part, characterCounts[four], four)} * (four ? 4 : 2) : length(part, byteCount, 0, 2);
        m_cursor.require(bytes(part, field, size).size() % 2 == 0, field, "A wide string has an even count of bytes");
    }

    template <class Inner>
    void delimited(bool needed, const Inner& inner)
    {
        if (!needed || !m_encoding.xcdr2)
            return inner();
        align(4);
        const auto limit = m_cursor.limit(m_cursor.read(dHeader), dHeader);
        inner();
    }

    void array(const CdrPart& part)
    {
        const CdrPart& element = *part.parts.front();
        const Field& item = nodeOf(element, MemberFraming::None);
        u32 left = part.size ? part.size : length(part, elementCount, 0);
        const bool numbers = element.kind == Kind::Number;
        if (part.size == 0 && !m_cursor.reshaping() && left > m_cursor.remaining() + m_cursor.missing() &&
            element.kind != Kind::Struct)
            return stop(elementCount, fmt::format("It claims {}, and {} are left", counted(left, "element"),
                                                  counted(m_cursor.remaining(), "byte")));
        if (numbers)
            align(item.width, true, left > 0);
        // The listener does not want these numbers, and any value of them is valid.
        if (numbers && !m_cursor.wants(item) && !element.isEnum && !element.inKey && item.type != FieldType::Flag &&
            u64{left} * item.width <= m_cursor.remaining()) {
            m_cursor.skip(u64{left} * item.width);
            return;
        }
        constexpr u32 shownAtFirst = 100;
        const bool folds = m_cursor.listener() && m_cursor.listener()->folds() && !element.inKey;
        for (u32 index = 0;
             goesOn() && (m_cursor.nextCounted(item, left) || (m_cursor.reshaping() && index < part.size)); ++index) {
            if (!numbers)
                member(element, MemberFraming::None);
            else if (m_stepsLeft-- == 0)
                stop(item, "The type calls for too many fields");
            else
                number(element, false);
            if (folds && index + 1 == shownAtFirst && left > shownAtFirst)
                fold(element, shownAtFirst, left);
        }
    }

    void elements(const CdrPart& element, u32 count)
    {
        for (u32 i = 0; i < count && goesOn(); ++i)
            member(element, MemberFraming::None);
    }

    /// Reports the remaining elements as folds. It stops before a fold that would hide an error.
    void fold(const CdrPart& element, u32 first, u32& left)
    {
        constexpr u32 mostFolded = 1000;
        if (!m_kept)
            m_kept = std::make_shared<Bytes>(m_whole.begin(), m_whole.end());
        // A fold may be opened after the type is unloaded, so it keeps the owner of `element` alive.
        const DescriptorOwnerPtr owner = nodeOf(element, MemberFraming::None).keepAlive();
        while (left > 0) {
            const u32 count = std::min(left, mostFolded);
            const std::size_t start = m_cursor.position();
            Cursor ahead = m_cursor.subCursor(m_cursor.unread(), nullptr);
            CdrWalk trial(ahead, m_encoding, nullptr, m_origin);
            trial.elements(element, count);
            if (ahead.errorCount() > 0 || ahead.failed() || ahead.position() == start)
                return;
            const std::size_t size = ahead.position() - start;
            m_cursor.listener()->fold(foldedElements, {start, size, {u64{first} << 32 | count}},
                                      [kept = m_kept, start, size, count, &element, owner, encoding = m_encoding,
                                       origin = m_origin](Listener& listener) {
                                          Cursor cursor = Cursor(*kept).subCursor(clip(*kept, start, size), &listener);
                                          cursor.setOrder(encoding.order);
                                          CdrWalk(cursor, encoding, nullptr, origin).elements(element, count);
                                      });
            m_cursor.skip(size);
            m_origin = trial.m_origin;
            first += count;
            left -= count;
        }
    }

    void aggregate(const CdrPart& part, Extensibility extensibility)
    {
        const bool isMutable = extensibility == Extensibility::Mutable;
        const bool mayEnd = extensibility == Extensibility::Appendable ? m_encoding.xcdr2 : m_openEnded && m_depth == 0;
        delimited(extensibility != Extensibility::Final, [&] {
            if (part.kind == Kind::Union)
                alternative(part, isMutable);
            else if (!isMutable)
                membersInOrder(part, mayEnd);
            else if (m_cursor.reshaping())
                membersOfValueSource(part);
            else
                membersById(part);
            if (isMutable && !m_encoding.xcdr2 && goesOn()) {
                const auto group = m_cursor.group(listEnd);
                align(4);
                m_cursor.require(parameterNumber.of(m_cursor.read(listEndId)) == lastParameter, listEndId,
                                 "The members must end with the id 0x3f02");
                m_cursor.read(parameterLengths[0]);
            }
        });
    }

    void alternative(const CdrPart& part, bool isMutable)
    {
        const MemberFraming framing = isMutable ? MemberFraming::Member : MemberFraming::None;
        // A scenario file may name the member and leave out the discriminator.
        std::size_t named = part.parts.size();
        if (m_cursor.reshaping() && !m_cursor.has(nodeOf(*part.discriminators.back(), framing))) {
            for (named = 0; named < part.parts.size() && !m_cursor.has(nodeOf(*part.parts[named], framing));)
                ++named;
        }
        const u64 label = member(*part.discriminators[named], framing);
        auto chosen = std::find_if(part.parts.begin(), part.parts.end(), [&](const CdrPart* one) {
            return std::find(one->labels.begin(), one->labels.end(), label) != one->labels.end();
        });
        if (chosen == part.parts.end())
            chosen = std::find_if(part.parts.begin(), part.parts.end(), std::mem_fn(&CdrPart::isDefault));
        if (chosen != part.parts.end() && goesOn())
            member(**chosen, framing);
    }

    /// Whether the sample ends before this member, as it does if the writer has an older version of the type.
    bool endsBefore(const CdrPart& next) const
    {
        const std::size_t left = m_cursor.remaining();
        const bool onlyPadding =
            !m_encoding.xcdr2 && left <= paddingBefore(4) && (next.kind != Kind::Number || next.size > 2);
        return !m_cursor.reshaping() && !m_cursor.incomplete() && m_cursor.missing() == 0 && (left == 0 || onlyPadding);
    }

    bool isPresent(const CdrPart& optional) const
    {
        if (m_cursor.reshaping())
            return m_cursor.has(*optional.group);
        if (m_encoding.xcdr2)
            return m_cursor.remaining() > 0 && m_cursor.unread()[0] != 0;
        return parameterNumber.of(peek<u16>()) == extendedParameter ? peek<u32>(8) != 0 : peek<u16>(2) != 0;
    }

    void membersInOrder(const CdrPart& part, bool mayEnd)
    {
        const std::vector<const CdrPart*> key =
            m_encoding.keyOnly ? keyMembersOf(part, isFlat() && m_encoding.xcdr2) : std::vector<const CdrPart*>();
        for (const CdrPart* one : m_encoding.keyOnly ? key : part.parts) {
            if (!goesOn())
                return;
            if (mayEnd && endsBefore(*one)) {
                missing(part, *one);
            } else if (!one->absent || isPresent(*one)) {
                member(*one, framingOf(*one));
            } else if (const auto group = m_cursor.group(*one->absent); m_encoding.xcdr2) {
                m_cursor.read(presenceFlags[0]);
            } else {
                behindHeader(one, [] {});
            }
        }
    }

    void membersOfValueSource(const CdrPart& part)
    {
        for (const CdrPart* one : part.parts) {
            if (counts(*one) && goesOn() && (!one->absent || m_cursor.has(*one->group)))
                member(*one, MemberFraming::Member);
            else if (counts(*one) && goesOn())
                missing(part, *one);
        }
        while (m_cursor.more(unknownMember))
            unknown();
    }

    void membersById(const CdrPart& part)
    {
        boost::container::small_vector<bool, 64> seen(part.parts.size());
        while (goesOn() && m_cursor.more(unknownMember, paddingBefore(4) + 4)) {
            const u32 header = m_encoding.xcdr2 ? peek<u32>() : peek<u16>();
            const u32 number = (m_encoding.xcdr2 ? memberId : parameterNumber).of(header);
            if (!m_encoding.xcdr2 && number == lastParameter)
                break;
            const bool extended = !m_encoding.xcdr2 && number == extendedParameter;
            const u32 id = extended ? memberId.of(peek<u32>(4)) : number;
            const auto found =
                std::find_if(part.parts.begin(), part.parts.end(), [&](const CdrPart* one) { return one->id == id; });
            if (found != part.parts.end()) {
                seen[static_cast<std::size_t>(found - part.parts.begin())] = true;
                member(**found, MemberFraming::Member);
                continue;
            }
            unknown();
            if (m_encoding.xcdr2 ? mustUnderstand.in(header)
                                 : parameterMustUnderstand.in(header) && !extended && id != ignoredParameter)
                m_cursor.reject(unknownMember,
                                fmt::format("The member with the id {} must be understood, and the type has none", id));
        }
        for (std::size_t i = 0; i < seen.size(); ++i) {
            if (!seen[i] && counts(*part.parts[i]) && goesOn() && !m_cursor.incomplete())
                missing(part, *part.parts[i]);
        }
    }

    void unknown()
    {
        const auto group = m_cursor.group(unknownMember);
        behindHeader(nullptr, [&] { m_cursor.rest(unknownData); });
    }

    /// A reader takes the default for a member that the sample lacks.
    void missing(const CdrPart& holder, const CdrPart& part)
    {
        if (part.absent) {
            const auto group = m_cursor.group(*part.absent);
            return;
        }
        const Field& field = nodeOf(part, MemberFraming::None);
        if (part.inKey)
            m_cursor.reject(*holder.group, fmt::format("The key member {} is missing", field.label));
        if (m_encoding.editable || !m_cursor.listener())
            return;
        const Node nothing;
        TreeValueSource valueSource(nothing);
        DefaultValueForwarder defaults(*m_cursor.listener(), m_cursor.position());
        Cursor cursor(valueSource, defaults);
        CdrWalk walk(cursor, m_encoding, nullptr, 0);
        walk.m_stepsLeft = m_stepsLeft;
        walk.member(part, MemberFraming::None);
        m_stepsLeft = walk.m_stopped ? 0 : walk.m_stepsLeft;
        m_cursor.expect(false, field, "The sample lacks this member, so a reader takes its default");
    }

    Cursor& m_cursor;
    const CdrEncoding m_encoding;
    KeyValues* m_key;
    ByteView m_whole;
    /// The position that alignment counts from.
    std::size_t m_origin;
    std::size_t m_stepsLeft;
    u32 m_depth = 0;
    bool m_stopped = false;
    /// XCDR1 has no DHEADER, so only the outermost type can be seen to end early.
    bool m_openEnded = false;
    /// These bytes belong to folded elements, which are walked only when the user unfolds them.
    std::shared_ptr<const Bytes> m_kept;
};

} // namespace

void walk(Cursor& cursor, const CdrLayout& layout, const CdrEncoding& encoding, KeyValues* key)
{
    const std::size_t origin = cursor.position();
    cursor.setOrder(encoding.order);
    if (encoding.has(requestHeader) && (layout.quirks & requestHeader) != 0) {
        const auto group = cursor.group(rosHeader);
        cursor.read(rosClient);
        cursor.read(rosNumber);
    }
    CdrWalk(cursor, encoding, key, origin).top(layout);
}

} // namespace reprowire::rtps::cdr
