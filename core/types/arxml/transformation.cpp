#include "core/types/arxml/transformation.h"

#include <utility>

namespace reprowire::types::arxml {

namespace {

using Change = std::function<Result<TypePtr>(const TypePtr&)>;

/// The names of the prototypes from the argument down to the selected one.
std::vector<std::string_view> namesIn(const Element& selection)
{
    std::vector<std::string_view> names;
    for (const std::string_view role : {"ROOT-", "CONTEXT-", "TARGET-"}) {
        selection.node().find_node([&](pugi::xml_node node) {
            const Element reference(node);
            const std::string_view tag = reference.tag();
            if (tag.starts_with(role) &&
                (tag.ends_with("DATA-PROTOTYPE-REF") || tag.find("ELEMENT-REF") != std::string_view::npos) &&
                !reference.text().empty())
                names.push_back(reference.text());
            return false;
        });
    }
    names.erase(std::unique(names.begin(), names.end()), names.end());
    for (std::string_view& path : names)
        path.remove_prefix(path.rfind('/') + 1);
    return names;
}

Result<TypePtr> changedAt(const TypePtr& outer, std::span<const std::string_view> names, const Change& change)
{
    if (names.empty())
        return change(outer);
    Type type = *outer;
    const bool isArray = type.kind == Type::Kind::Array;
    const auto member = isArray ? type.members.begin() : std::ranges::find(type.members, names.front(), &Member::name);
    if (member == type.members.end())
        return failure("its transformation properties name the element {}, which {} does not have",
                       printable(names.front()), type.text());
    // The element of an array has a name only in some kinds of data types.
    const std::vector<Member>& inner = member->type->members;
    const bool namesInnerMember = isArray && std::ranges::find(inner, names.front(), &Member::name) != inner.end();
    return changedAt(member->type, names.subspan(namesInnerMember ? 0 : 1), change)
        .and_then([&](const TypePtr& changed) {
            member->type = changed;
            return finish(std::move(type));
        });
}

Result<TypePtr> withOwnSettings(Type type, const Layout& settings)
{
    using enum Type::Kind;
    const std::map<Type::Kind, std::optional<u8>> widths{{Array, settings.arrayLength},
                                                         {String, settings.stringLength},
                                                         {Struct, settings.structLength},
                                                         {Union, settings.unionLength}};
    if (const auto width = widths.find(type.kind);
        width != widths.end() && width->second && (width->second != 0 || type.size != 0 || type.kind >= Struct))
        type.length = width->second;
    type.layout = type.layout.with({.order = settings.order,
                                    .selector = settings.selector,
                                    .encoding = settings.encoding,
                                    .legacyStrings = settings.legacyStrings,
                                    .dynamicLength = settings.dynamicLength});
    if (type.size == 0 && (type.kind == Array || type.kind == String))
        type.paddedTo = settings.alignment.value_or(1);
    return finish(std::move(type));
}

Member octetsNamed(std::string name, u64 bits)
{
    return {std::move(name),
            arrayOf(basicType("uint8"), {.size = static_cast<u32>((bits + 7) / 8), .length = 0}).value()};
}

} // namespace

Layout layoutOf(const Element& properties)
{
    // The Classic platform has these tags in the plural.
    const auto width = [&](const std::string& what) {
        return narrowed<u8>(std::max(properties["SIZE-OF-" + what + "-FIELD"].number(),
                                     properties["SIZE-OF-" + what + "-FIELDS"].number()));
    };
    const auto flag = [&](std::string_view tag) {
        return properties[tag] ? std::optional(properties[tag].isTrue()) : std::nullopt;
    };
    Layout layout{.arrayLength = width("ARRAY-LENGTH"),
                  .stringLength = width("STRING-LENGTH"),
                  .structLength = width("STRUCT-LENGTH"),
                  .unionLength = width("UNION-LENGTH"),
                  .selector = width("UNION-TYPE-SELECTOR"),
                  .legacyStrings = flag("IMPLEMENTS-LEGACY-STRING-SERIALIZATION"),
                  .dynamicLength = flag("IS-DYNAMIC-LENGTH-FIELD-SIZE")};
    if (const Element order = properties["BYTE-ORDER"])
        layout.order = order.text() == "MOST-SIGNIFICANT-BYTE-LAST" ? ByteOrder::Little : ByteOrder::Big;
    if (const u64 bits = properties["ALIGNMENT"].number().value_or(0); bits >= 8)
        layout.alignment = narrowed<u8>(bits / 8);
    if (properties["STRING-ENCODING"].text().starts_with("UTF-16"))
        layout.encoding = layout.order == ByteOrder::Little ? wire::TextCoding::Encoding::Utf16Le
                                                            : wire::TextCoding::Encoding::Utf16Be;
    else if (properties["STRING-ENCODING"].text() == "UTF-8")
        layout.encoding = wire::TextCoding::Encoding::Utf8;
    return layout;
}

Result<TypePtr> withElementProperties(const TypePtr& arguments, const Element& selection, const Element& properties,
                                      ElementIndex& index, DataTypes& types)
{
    const std::vector<std::string_view> names = namesIn(selection);
    // The properties may be for an argument of the other direction.
    if (!names.empty() &&
        std::ranges::find(arguments->members, names.front(), &Member::name) == arguments->members.end() &&
        selection.find("ROOT-DATA-PROTOTYPE-REF"))
        return arguments;
    if (names.empty())
        return failure("it has transformation properties for an element that the file does not name");
    const Element reference = properties["TRANSFORMATION-PROPS-REF"] ? properties["TRANSFORMATION-PROPS-REF"]
                                                                     : properties["SOMEIP-TRANSFORMATION-PROPS-REF"];
    const Result<Element> settings = reference ? index.require(reference) : Element();
    if (!settings)
        return tl::make_unexpected(settings.error());
    return changedAt(arguments, names, [&](const TypePtr& plain) -> Result<TypePtr> {
        Type type = *plain;
        const Element base = properties.find("BASE-TYPE-REF");
        if (base && type.isNumber()) {
            Result<TypePtr> represented = types.baseType(base);
            if (!represented)
                return represented;
            type.kind = (*represented)->kind;
            type.size = (*represented)->size;
            type.bitCount = (*represented)->bitCount;
        } else if (base) {
            const bool isWide = index.target(base)["BASE-TYPE-ENCODING"].text().starts_with("UTF-16");
            type.layout.encoding = isWide ? wire::TextCoding::Encoding::Utf16Be : wire::TextCoding::Encoding::Utf8;
        }
        return withOwnSettings(std::move(type), layoutOf(*settings));
    });
}

Result<Protection> protectionOf(const Element& profile, const Element& user)
{
    const std::map<std::string_view, u8> profiles{{"PROFILE_01", 1},  {"PROFILE_02", 2},  {"PROFILE_04", 4},
                                                  {"PROFILE_05", 5},  {"PROFILE_06", 6},  {"PROFILE_07", 7},
                                                  {"PROFILE_11", 11}, {"PROFILE_22", 22}, {"PROFILE_44", 4}};
    const std::map<std::string_view, Protection::IdMode> modes{{"ALTERNATING-8-BIT", Protection::IdMode::Alternating},
                                                               {"LOWER-8-BIT", Protection::IdMode::Low},
                                                               {"LOWER-12-BIT", Protection::IdMode::Nibble}};
    const auto known = profiles.find(profile["PROFILE-NAME"].text());
    if (known == profiles.end())
        return failure("its E2E profile \"{}\" is not supported", printable(profile["PROFILE-NAME"].text()));
    const auto bits = [&](std::string_view tag, u32 otherwise) {
        return u32{narrowed<u16>(profile[tag].number()).value_or(static_cast<u16>(otherwise))};
    };
    // The protected data starts with the last 8 bytes of the SOME/IP header, if the transformer shifts these.
    const u32 shifted = bits("UPPER-HEADER-BITS-TO-SHIFT", known->second == 2 ? 0 : 64);
    const u32 position = bits("CRC-OFFSET", bits("OFFSET", shifted));
    if (shifted != 64 && (shifted != 0 || known->second != 2))
        return failure("its E2E header lies inside the SOME/IP header, because UPPER-HEADER-BITS-TO-SHIFT is not 64");
    Protection protection{.profile = known->second,
                          .start = 16 - shifted / 8,
                          .offset = position / 8,
                          .counterBit = static_cast<i32>(bits("COUNTER-OFFSET", position + 8) - position),
                          .nibbleBit = static_cast<i32>(bits("DATA-ID-NIBBLE-OFFSET", position + 12) - position),
                          .largestStep = narrowed<u32>(profile["MAX-DELTA-COUNTER"].number()).value_or(0)};
    if (const auto mode = modes.find(profile["DATA-ID-MODE"].text()); mode != modes.end())
        protection.mode = mode->second;
    const std::vector<Element> ids = user["DATA-ID"] ? std::vector{user["DATA-ID"]} : user["DATA-IDS"].children();
    const bool needsList = protection.profile == 2 || protection.profile == 22;
    if (ids.empty() || (needsList && ids.size() != protection.dataIds.size()))
        return failure("its E2E protection lacks its Data IDs");
    protection.dataId = narrowed<u32>(ids.front().number()).value_or(0);
    if (needsList)
        std::ranges::transform(ids, protection.dataIds.begin(),
                               [](const Element& id) { return narrowed<u8>(id.number()).value_or(0); });
    return protection;
}

Result<TypePtr> withAuthenticator(const TypePtr& arguments, Authenticator authenticator)
{
    constexpr u64 mostBits = 4096;
    if (arguments->tagged || authenticator.codeBits == 0 || authenticator.codeBits > mostBits ||
        authenticator.freshnessBits > mostBits)
        return failure("it is secured, and the file does not say where its authenticator starts");
    Type type = *arguments;
    // If the freshness value ends inside a byte, the two are shown together.
    if (authenticator.freshnessBits > 0 && authenticator.freshnessBits % 8 == 0)
        type.members.push_back(octetsNamed("freshness", std::exchange(authenticator.freshnessBits, 0)));
    type.members.push_back(octetsNamed("authenticator", authenticator.freshnessBits + authenticator.codeBits));
    return finish(std::move(type));
}

Result<> checkOptionalMembers(const Type& type)
{
    for (const Member& member : type.members) {
        if (member.optional && !type.tagged)
            return failure("{} is optional, but no TLV-DATA-ID-DEFINITION gives it a Data ID", printable(member.name));
        if (Result<> inner = checkOptionalMembers(*member.type); !inner)
            return inner;
    }
    return {};
}

} // namespace reprowire::types::arxml
