// The importer of Reprowire's own YAML format, which resources/docs/definitions.md describes.

#include "core/types/importers.h"
#include "core/types/type_cache.h"
#include "core/wire/value_text.h"
#include "core/yaml/reader.h"
#include <utility>

namespace reprowire::types {

namespace {

using yaml::Item;
using yaml::oneOf;
using yaml::parseSwitch;
using Kind = Type::Kind;

constexpr u64 formatVersion = 1;

template <class T>
Result<T> parseAs(std::string_view text)
{
    return wire::parseUnsigned(text, std::numeric_limits<T>::max()).map([](u64 number) {
        return static_cast<T>(number);
    });
}

Layout readLayout(yaml::Reader& map)
{
    return {map.value("byte_order", oneOf<ByteOrder>({"big", "little"})),
            map.value("array_length", parseAs<u8>),
            map.value("string_length", parseAs<u8>),
            map.value("struct_length", parseAs<u8>),
            map.value("union_length", parseAs<u8>),
            map.value("selector", parseAs<u8>),
            map.value("alignment", parseAs<u8>),
            map.value("encoding", oneOf<wire::TextCoding::Encoding>({"utf8", "utf16be", "utf16le"})),
            map.value("legacy_strings", parseSwitch),
            map.value("dynamic_length", parseSwitch),
            map.value("length_covers_selector", parseSwitch),
            map.value("selector_first", parseSwitch)};
}

Result<u64> parseMask(std::string_view text)
{
    return wire::parseNumbers(text, 64).and_then([](const std::vector<u64>& bits) -> Result<u64> {
        u64 mask = 0;
        for (const u64 bit : bits)
            mask |= bit < 64 ? u64{1} << bit : 0;
        if (mask == 0 || !std::has_single_bit((mask >> std::countr_zero(mask)) + 1))
            return failure("give a bit or a range of bits, as in 1-3");
        return mask;
    });
}

/// Checks that everything in the definition of a type can be put on the wire.
Result<> checkFitsOnWire(const Type& type)
{
    const bool isInteger = type.kind == Kind::Unsigned || type.kind == Kind::Signed;
    if (!isInteger && (!type.enumerators.empty() || !type.bits.empty()))
        return failure("\"values\" and \"bits\" are allowed only for an integer type");
    const u64 beyond = type.size >= 8 ? 0 : ~u64{0} << 8 * type.size;
    for (const auto& [value, name] : type.enumerators) {
        const bool negative = type.kind == Kind::Signed && static_cast<i64>(value) < 0;
        if (((negative ? ~value : value) << (type.kind == Kind::Signed ? 1 : 0) & beyond) != 0)
            return failure("the value of {} does not fit in {}", printable(name), counted(type.size, "byte"));
    }
    for (const Type::BitRange& range : type.bits) {
        if ((range.mask & beyond) != 0)
            return failure("the bits of {} lie outside the type, which has bits 0 to {}", printable(range.name),
                           8 * type.size - 1);
    }
    for (const Member& member : type.members) {
        if (type.kind == Kind::Union &&
            u64{member.id.value_or(0)} >> 8 * std::min<u8>(type.layout.selector.value_or(4), 4) != 0)
            return failure("the id of {} does not fit in the union's selector", printable(member.name));
        if (member.optional && !type.tagged)
            return failure("{} is optional, which is allowed only in a tagged struct", printable(member.name));
    }
    if (type.most != 0 && type.least > type.most)
        return failure("\"min\" is greater than \"max\"");
    return {};
}

/// An error skips only the type, operation or service that has it, and those that use it.
class OwnFormatImporter {
public:
    OwnFormatImporter(std::string path, Definitions& to) : m_path(std::move(path)), m_to(to) {}

    void read(const Item& root)
    {
        std::span<const Item> services;
        const bool isValid = attempt(root, [&](yaml::Mistakes& mistakes) {
            yaml::Reader map(&root, mistakes);
            if (map.value("reprowire_types", parseAs<u64>) != formatVersion)
                mistakes.add(root, phrase("this release reads only files that start with \"reprowire_types: {}\"",
                                          formatVersion));
            m_types = mistakes.entriesOf(map.take("types"));
            services = mistakes.entriesOf(map.take("services"));
            for (const Item& macro : mistakes.entriesOf(map.take("idl_macros")))
                m_to.idlMacros += fmt::format("#define {} {}\n", macro.key, mistakes.textOf(macro));
            map.finish();
        });
        for (const Item& type : isValid ? m_types : std::span<const Item>())
            attempt(type, [&](yaml::Mistakes& mistakes) {
                m_to.types.push_back({type.key, named(type, type.key, mistakes), {m_path, type.line}});
            });
        for (const Item& service : isValid ? services : std::span<const Item>())
            attempt(service, [&](yaml::Mistakes& mistakes) { readService(service, mistakes); });
        std::erase_if(m_to.types, [](const Definitions::Named& one) { return !one.type; });
    }

private:
    bool attempt(const Item& item, const std::function<void(yaml::Mistakes&)>& work)
    {
        yaml::Mistakes mistakes;
        work(mistakes);
        if (mistakes.any())
            m_to.skipped.push_back({{m_path, mistakes.line()},
                                    item.key.empty() || mistakes.text().starts_with(item.key + ':')
                                        ? mistakes.text()
                                        : fmt::format("{}: {}", printable(item.key), mistakes.text())});
        return !mistakes.any();
    }

    static TypePtr checked(const Result<TypePtr>& type, const Item& item, yaml::Mistakes& mistakes)
    {
        if (!type)
            mistakes.add(item, type.error());
        return type.value_or(nullptr);
    }

    TypePtr named(const Item& use, const std::string& name, yaml::Mistakes& mistakes)
    {
        auto own = std::ranges::find(m_types, name, &Item::key);
        if (own == m_types.end())
            own = std::ranges::find_if(m_types, [&](const Item& type) { return equalIgnoringCase(type.key, name); });
        if (own == m_types.end()) {
            const TypePtr basic = basicType(name);
            return checked(basic ? Result<TypePtr>(basic) : failure("there is no type named {}", printable(name)), use,
                           mistakes);
        }
        return checked(m_cache.get(&*own, own->key,
                                   [&]() -> Result<TypePtr> {
                                       const Member member = readMember(*own, mistakes);
                                       if (!member.type)
                                           return failure("it needs {}, which was skipped", printable(own->key));
                                       Type type = *member.type;
                                       type.name = own->key;
                                       return finish(std::move(type));
                                   }),
                       use, mistakes);
    }

    /// Returns null after an error.
    TypePtr readBase(const Item& item, yaml::Reader& map, yaml::Mistakes& mistakes)
    {
        if (const Item* alias = map.take("type"))
            return readMember(*alias, mistakes).type;
        if (const Item* element = map.take("array")) {
            const TypePtr type = readMember(*element, mistakes).type;
            return type ? checked(arrayOf(type), item, mistakes) : nullptr;
        }
        if (const Item* members = map.take("struct"))
            return readStruct(members, false, mistakes);
        if (const Item* members = map.take("union"))
            return readStruct(members, true, mistakes);
        map.finish();
        mistakes.add(item, phrase("give one of the keys type, array, struct and union, as in {{array: uint8}}"));
        return nullptr;
    }

    TypePtr readStruct(const Item* map, bool isUnion, yaml::Mistakes& mistakes)
    {
        std::vector<Member> members;
        for (const Item& entry : mistakes.entriesOf(map)) {
            members.push_back(readMember(entry, mistakes));
            if (!members.back().type)
                return nullptr;
            if (isUnion && !members.back().id)
                members.back().id = members.size();
        }
        const Result<TypePtr> type = isUnion ? finish({.kind = Kind::Union, .members = members}) : structOf(members);
        return checked(type, map ? *map : Item(), mistakes);
    }

    Member readMember(const Item& item, yaml::Mistakes& mistakes)
    {
        if (item.kind != Item::Kind::Map)
            return {item.key, named(item, mistakes.textOf(item), mistakes)};
        yaml::Reader map(&item, mistakes);
        const TypePtr base = readBase(item, map, mistakes);
        if (!base)
            return {item.key, nullptr};
        Type type = *base;
        type.size = type.isNumber() ? type.size : map.value("size", parseAs<u32>).value_or(type.size);
        type.least = map.value("min", parseAs<u32>).value_or(type.least);
        type.most = map.value("max", parseAs<u32>).value_or(type.most);
        if (const std::optional<u8> length = map.value("length", parseAs<u8>))
            type.length = length;
        type.tagged = type.kind == Kind::Struct && map.value("tagged", parseSwitch).value_or(type.tagged);
        type.allowsNull = map.value("null_allowed", parseSwitch).value_or(type.allowsNull);
        type.layout = type.layout.with(readLayout(map));
        for (const Item& value : mistakes.entriesOf(map.take("values")))
            type.enumerators.emplace_back(mistakes.valueOf(value, wire::parseInteger).value_or(0), value.key);
        for (const Item& bits : mistakes.entriesOf(map.take("bits")))
            type.bits.push_back({bits.key, mistakes.valueOf(bits, parseMask).value_or(1)});
        Member member{item.key, nullptr, map.value("id", parseAs<u32>),
                      map.value("optional", parseSwitch).value_or(false)};
        map.finish();
        if (const Result<> fits = checkFitsOnWire(type); !fits)
            mistakes.add(item, fits.error());
        member.type = mistakes.any() ? nullptr : checked(finish(std::move(type)), item, mistakes);
        return member;
    }

    static std::optional<Protection> readProtection(const Item* item, yaml::Mistakes& mistakes)
    {
        if (!item)
            return std::nullopt;
        yaml::Reader map(item, mistakes);
        Protection protection{map.value("profile", parseAs<u8>).value_or(0),
                              map.value("data_id", parseAs<u32>).value_or(0)};
        const Bytes ids = map.value("data_ids", parseHex).value_or(Bytes(protection.dataIds.size()));
        protection.dataIds = toArray<16>(ids);
        protection.mode = map.value("mode", oneOf<Protection::IdMode>({"both", "alt", "low", "nibble"}))
                              .value_or(Protection::IdMode::Both);
        protection.start = map.value("start", parseAs<u16>).value_or(protection.profile == 2 ? 16 : 8);
        protection.offset = map.value("offset", parseAs<u16>).value_or(16 - std::min(protection.start, 16U));
        protection.counterBit = map.value("counter_bit", parseAs<u16>).value_or(8);
        protection.nibbleBit = map.value("nibble_bit", parseAs<u16>).value_or(12);
        protection.bigEndianCrc = map.value("crc_order", oneOf<ByteOrder>({"big", "little"})) == ByteOrder::Big;
        protection.largestStep = map.value("max_step", parseAs<u32>).value_or(0);
        map.finish();
        constexpr std::array<u8, 8> profiles{1, 2, 4, 5, 6, 7, 11, 22};
        if (std::find(profiles.begin(), profiles.end(), protection.profile) == profiles.end())
            mistakes.add(*item, phrase("the E2E profile must be 1, 2, 4, 5, 6, 7, 11 or 22, as in {{profile: 4}}"));
        if (ids.size() != protection.dataIds.size())
            mistakes.add(*item, phrase("data_ids must have 16 bytes, but has {}", ids.size()));
        if (protection.dataId > UINT16_MAX && protection.profile != 4 && protection.profile != 7)
            mistakes.add(*item, phrase("the data_id of profile {} must fit in 16 bits", protection.profile));
        return protection;
    }

    static std::set<u16> readEventgroups(const Item& list, const Service& service, yaml::Mistakes& mistakes)
    {
        std::set<u16> ids;
        for (const Item& item : list.kind == Item::Kind::List ? mistakes.listOf(list) : std::span(&list, 1)) {
            const std::string name = mistakes.textOf(item);
            const auto named =
                std::ranges::find_if(service.eventgroups, [&](const auto& group) { return group.second == name; });
            ids.insert(named != service.eventgroups.end() ? named->first
                                                          : mistakes.valueOf(item, parseAs<u16>).value_or(0));
        }
        return ids;
    }

    void readOperation(const Item& item, std::string_view list, const Layout& layout, Service& service,
                       yaml::Mistakes& mistakes)
    {
        yaml::Reader map(&item, mistakes);
        Operation operation{.name = item.key, .layout = layout.with(readLayout(map)), .origin = {m_path, item.line}};
        checked(finish({.layout = operation.layout}), item, mistakes);
        const std::optional<Protection> protection = readProtection(map.take("e2e"), mistakes);
        const std::size_t before = service.operations.size();
        if (list != "methods") {
            operation.cycle = map.value("cycle", parseDuration);
            if (const Item* groups = map.take("eventgroups"))
                operation.eventgroups = readEventgroups(*groups, service, mistakes);
        }
        if (list == "fields") {
            const Item* type = map.take("type");
            const TypePtr value = readMember(type ? *type : Item{.line = item.line}, mistakes).type;
            const std::array ids{map.value("getter", parseAs<u16>), map.value("setter", parseAs<u16>),
                                 map.value("notifier", parseAs<u16>)};
            map.finish();
            if (!mistakes.any())
                checked(service.addField(operation, value, ids).map([] { return TypePtr(); }), item, mistakes);
        } else {
            readCall(item, map, list == "events", operation, mistakes);
            if (!mistakes.any())
                service.operations.push_back(std::move(operation));
        }
        for (std::size_t i = before; protection && i < service.operations.size(); ++i)
            service.operations[i].protections.fill(protection);
    }

    /// This is only a note, because files with such arguments are valid in version 1 of the format.
    void noteOptionalWithoutTag(const Operation& operation)
    {
        for (const TypePtr& arguments : {operation.in, operation.out, operation.error}) {
            if (!arguments || arguments->tagged)
                continue;
            for (const Member& argument : arguments->members) {
                if (argument.optional)
                    m_to.notes.push_back(
                        {operation.origin, phrase("{}: the argument {} cannot be optional without a tag, so it is "
                                                  "always expected; give each argument an id",
                                                  printable(operation.name), printable(argument.name))});
            }
        }
    }

    void readCall(const Item& item, yaml::Reader& map, bool isEvent, Operation& operation, yaml::Mistakes& mistakes)
    {
        const std::optional<u16> id = map.value("id", parseAs<u16>);
        operation.id = id.value_or(0);
        if (isEvent)
            operation.kind = Operation::Kind::Event;
        else if (map.value("fire_and_forget", parseSwitch).value_or(false))
            operation.kind = Operation::Kind::FireAndForget;
        operation.in = isEvent ? nullptr : readStruct(map.take("in"), false, mistakes);
        operation.out = readStruct(map.take("out"), false, mistakes);
        if (const Item* error = isEvent ? nullptr : map.take("error"))
            operation.error = readStruct(error, false, mistakes);
        if (map.value("tagged", parseSwitch).value_or(false)) {
            for (TypePtr* side : {&operation.in, &operation.out})
                *side =
                    *side ? checked(finish({.members = (*side)->members, .tagged = true}), item, mistakes) : nullptr;
        }
        noteOptionalWithoutTag(operation);
        map.finish();
        if (!id)
            mistakes.add(item, phrase("a method or an event needs an id, as in \"id: 0x8001\""));
    }

    void readService(const Item& item, yaml::Mistakes& mistakes)
    {
        yaml::Reader map(&item, mistakes);
        const std::optional<u16> id = map.value("id", parseAs<u16>);
        Service service{item.key, id.value_or(0), map.value("major", parseAs<u8>),
                        map.value("minor", parseAs<u32>).value_or(0)};
        service.origin = {m_path, item.line};
        const Layout layout = readLayout(map);
        for (const Item& group : mistakes.entriesOf(map.take("eventgroups")))
            service.eventgroups[mistakes.valueOf(group, parseAs<u16>).value_or(0)] = group.key;
        for (const std::string_view list : {"methods", "events", "fields"}) {
            for (const Item& operation : mistakes.entriesOf(map.take(list)))
                attempt(operation, [&](yaml::Mistakes& own) { readOperation(operation, list, layout, service, own); });
        }
        map.finish();
        if (!id)
            mistakes.add(item, phrase("a service needs an id, as in \"id: 0x1234\""));
        // A mistyped key may be one that changes the layout.
        if (!mistakes.any())
            m_to.services.push_back(std::move(service));
    }

    std::string m_path;
    Definitions& m_to;
    std::span<const Item> m_types;
    TypeCache<const Item*> m_cache;
};

} // namespace

void importOwn(const SourceFile& source, Definitions& to)
{
    if (const Result<Item> root = yaml::parse(source.text))
        OwnFormatImporter(source.path, to).read(*root);
    else
        to.skipFile({source.path}, root.error());
}

} // namespace reprowire::types
