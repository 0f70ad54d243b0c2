// The user tables of Wireshark's SOME/IP dissector. Each is a file with one line of quoted cells for each entry.

#include "core/types/importers.h"
#include "core/types/type_cache.h"

#include <QRegularExpression>

#include <filesystem>

namespace reprowire::types {

namespace {

enum Table : u8 {
    Parameters,
    BaseTypes,
    Strings,
    Arrays,
    Structs,
    Unions,
    Typedefs,
    Enums,
    Bitfields,
    Services,
    Methods,
    Eventgroups
};

struct TableFormat {
    std::string_view fileName;
    /// One letter for each column: x is a hex number, d a decimal one, b a boolean and t text. A capital letter marks a
    /// column that older versions of Wireshark lack.
    std::string_view columns;
};

/// In the order of `Table`. The tables of types stand at the number by which other tables refer to them.
constexpr auto tableFormats = std::to_array<TableFormat>({
    {"SOMEIP_parameter_list", "xxdxBddtdx"},
    {"SOMEIP_parameter_base_types", "xttbdd"},
    {"SOMEIP_parameter_strings", "xttbddbd"},
    {"SOMEIP_parameter_arrays", "xtdxdTddddd"},
    {"SOMEIP_parameter_structs", "xtddBddtdx"},
    {"SOMEIP_parameter_unions", "xtdddddtdx"},
    {"SOMEIP_parameter_typedefs", "xtdx"},
    {"SOMEIP_parameter_enums", "xtdxdxt"},
    {"SOMEIP_parameter_bitfields", "xtdddt"},
    {"SOMEIP_service_identifiers", "xt"},
    {"SOMEIP_method_event_identifiers", "xxt"},
    {"SOMEIP_eventgroup_identifiers", "xxt"},
});

const TableFormat* tableFormatOf(std::string_view fileName)
{
    const auto* found = std::ranges::find_if(
        tableFormats, [&](const TableFormat& format) { return equalIgnoringCase(format.fileName, fileName); });
    return found == tableFormats.end() ? nullptr : found;
}

struct Entry {
    Origin origin;
    std::vector<std::string> texts{};
    /// A boolean is 0 or 1, and text is 0.
    std::vector<u64> numbers{};

    u8 bytesAt(std::size_t column) const { return static_cast<u8>(std::min<u64>(numbers[column] / 8, UINT8_MAX)); }
    u8 alignmentAt(std::size_t column) const { return std::max(bytesAt(column), u8{1}); }
};

Result<Entry> entryOf(const QString& line, std::string_view columns, Origin origin)
{
    static const QRegularExpression quoted(R"x("([^"]*)")x");
    QStringList cells;
    for (QRegularExpressionMatchIterator match = quoted.globalMatch(line); match.hasNext();)
        cells.append(match.next().captured(1));
    Entry entry{std::move(origin)};
    const bool lacksText = std::cmp_less(cells.size(), columns.size());
    for (const char column : columns) {
        const QString word = cells.value(0).trimmed().toUpper();
        const bool isAbsent = (column == 'B' && word != "TRUE" && word != "FALSE") || (column == 'T' && lacksText);
        if (!isAbsent && cells.isEmpty())
            return failure("it has too few columns");
        const std::string cell = isAbsent ? "" : cells.takeFirst().toStdString();
        bool isValid = true;
        entry.texts.push_back(unescape(cell).value_or(cell));
        entry.numbers.push_back(column == 'x' || column == 'd' ? word.toULongLong(&isValid, column == 'x' ? 16 : 10)
                                                               : !isAbsent && (word == "TRUE" || word == "1"));
        if (!isValid)
            return failure("\"{}\" is not a number", printable(cell));
    }
    return entry;
}

/// The tables of one folder.
class WiresharkProfile {
public:
    explicit WiresharkProfile(Definitions& to) : m_to(to) {}

    void read(const SourceFile& source, const TableFormat& format)
    {
        const auto table = static_cast<Table>(&format - tableFormats.data());
        int number = 0;
        for (const QString& line : QString::fromStdString(source.text).split(u'\n')) {
            const Origin origin{source.path, ++number};
            if (line.trimmed().isEmpty() || line.trimmed().startsWith(u'#'))
                continue;
            m_to.check(entryOf(line, format.columns, origin).map([&](Entry entry) {
                const std::vector<u64>& ids = entry.numbers;
                const std::ptrdiff_t keySize = table == Parameters ? 4 : table > Services ? 2 : 1;
                m_tables[table][{ids.begin(), ids.begin() + keySize}].push_back(std::move(entry));
            }),
                       origin, translated("a line"));
        }
    }

    void import()
    {
        for (const Table table : {Structs, Unions, Typedefs, Enums, Bitfields}) {
            for (const auto& [id, entries] : m_tables[table]) {
                const Entry& first = entries.front();
                m_to.check(typeOf(table, id[0]).map([&](const TypePtr& type) {
                    m_to.types.push_back({first.texts[1], type, first.origin});
                }),
                           first.origin, first.texts[1]);
            }
        }
        for (const auto& [key, entries] : m_tables[Parameters])
            addMessage(key, entries);
        for (const auto& [key, entries] : m_tables[Methods]) {
            if (key[0] <= UINT16_MAX && key[1] <= UINT16_MAX && !m_described.contains(key))
                operationOf(serviceOf(key[0], std::nullopt, entries.front().origin), key[1], entries.front().origin);
        }
        for (const auto& [key, entries] : m_tables[Services])
            serviceOf(key[0], std::nullopt, entries.front().origin);
        for (const auto& [key, entries] : m_tables[Eventgroups])
            serviceOf(key[0], std::nullopt, entries.front().origin).eventgroups[static_cast<u16>(key[1])] =
                entries.front().texts[2];
        for (auto& [key, service] : m_services)
            m_to.services.push_back(std::move(service));
    }

private:
    using Key = std::vector<u64>;
    using Entries = std::vector<Entry>;

    std::string nameIn(Table table, const Key& key)
    {
        const auto found = m_tables[table].find(key);
        return found == m_tables[table].end() ? "" : found->second.front().texts.back();
    }

    /// Without a major version, any entry of that service will do.
    Service& serviceOf(u64 id, std::optional<u8> major, const Origin& origin)
    {
        if (const auto known = m_services.lower_bound({id, std::nullopt});
            !major && known != m_services.end() && known->first.first == id)
            return known->second;
        return m_services
            .try_emplace(
                {id, major},
                Service{.name = nameIn(Services, {id}), .id = static_cast<u16>(id), .major = major, .origin = origin})
            .first->second;
    }

    Operation& operationOf(Service& service, u64 id, const Origin& origin)
    {
        constexpr u16 firstEvent = 0x8000;
        if (const auto known = std::ranges::find(service.operations, id, &Operation::id);
            known != service.operations.end())
            return *known;
        const std::string name = nameIn(Methods, {service.id, id});
        return service.operations.emplace_back(
            Operation{.name = name.empty() ? fmt::format("0x{:04x}", id) : name,
                      .kind = id >= firstEvent ? Operation::Kind::Event : Operation::Kind::Method,
                      .id = static_cast<u16>(id),
                      .origin = origin});
    }

    void addMessage(const Key& key, const Entries& entries)
    {
        enum MessageType : u8 { Request = 0, FireAndForget = 1, Notification = 2, Response = 0x80, Error = 0x81 };
        constexpr u64 segmentFlag = 0x20;
        const Entry& first = entries.front();
        const u64 type = key[3] & ~segmentFlag;
        if (key[0] > UINT16_MAX || key[1] > UINT16_MAX || key[2] > UINT8_MAX ||
            (type > Notification && type != Response && type != Error))
            return m_to.check(failure("its ids, version or message type are out of range"), first.origin,
                              first.texts[7]);
        m_described.insert({key[0], key[1]});
        Operation& operation =
            operationOf(serviceOf(key[0], static_cast<u8>(key[2]), first.origin), key[1], first.origin);
        if (type != Response && type != Error)
            operation.kind = type == Request        ? Operation::Kind::Method
                             : type == Notification ? Operation::Kind::Event
                                                    : Operation::Kind::FireAndForget;
        const Result<TypePtr> arguments = structFrom(entries, {});
        if (arguments)
            (type == Error ? operation.error : type <= FireAndForget ? operation.in : operation.out) = *arguments;
        else
            operation.notDecoded = arguments.error();
        m_to.check(arguments.map([](const TypePtr&) {}), first.origin, operation.name);
    }

    /// Parameter lists, structs and unions have the position, the name and the type of a member in the same columns.
    Result<std::vector<Member>> membersOf(Entries entries)
    {
        std::ranges::stable_sort(entries, {}, [](const Entry& entry) { return entry.numbers[6]; });
        std::vector<Member> members;
        for (const Entry& entry : entries) {
            const Result<TypePtr> type = typeOf(entry.numbers[8], entry.numbers[9]);
            if (!type)
                return tl::make_unexpected(type.error());
            members.push_back({entry.texts[7], *type, narrowed<u32>(entry.numbers[6])});
        }
        return members;
    }

    /// The position of a tagged member is its Data ID.
    Result<TypePtr> structFrom(const Entries& entries, Type type)
    {
        type.tagged = entries.front().numbers[4] != 0;
        return membersOf(entries).and_then([&](std::vector<Member> members) -> Result<TypePtr> {
            if (!type.tagged && members.size() != entries.front().numbers[5])
                return failure("it should have {}, but the table has {}", counted(entries.front().numbers[5], "member"),
                               members.size());
            for (Member& member : members) {
                const Type& inner = *member.type;
                if (!type.tagged && inner.length == 0 && inner.size == 0 && inner.kind == Type::Kind::Array)
                    return failure("the array {} has neither a length field nor a fixed size", printable(member.name));
                member.optional = type.tagged;
                member.id = type.tagged ? member.id : std::nullopt;
                if (type.tagged && inner.length > 0)
                    member.taggedWidth = inner.length;
                // Wireshark takes a string without a length field as one of the largest size.
                if (!type.tagged && inner.length == 0 && inner.kind == Type::Kind::String) {
                    auto fixed = std::make_shared<Type>(inner);
                    fixed->size = std::max(inner.size, inner.least);
                    member.type = std::move(fixed);
                }
            }
            type.members = std::move(members);
            return finish(std::move(type));
        });
    }

    Result<TypePtr> typeOf(u64 table, u64 id)
    {
        if (table < BaseTypes || table > Bitfields)
            return failure("{} is not one of the parameter types 1 to 8", table);
        const auto found = m_tables[table].find({id});
        if (found == m_tables[table].end())
            return failure("the table {} has no entry {:x}", tableFormats[table].fileName, id);
        return m_cache.get({table, id}, found->second.front().texts[1],
                           [&] { return build(static_cast<Table>(table), found->second); });
    }

    Result<TypePtr> build(Table table, const Entries& entries)
    {
        const Entry& first = entries.front();
        switch (table) {
        case BaseTypes: return baseType(first);
        case Strings: return string(first);
        case Arrays: return array(entries);
        case Structs:
            return structFrom(entries,
                              {.name = first.texts[1], .length = first.bytesAt(2), .paddedTo = first.alignmentAt(3)});
        case Unions:
            return membersOf(entries).and_then([&](std::vector<Member> members) {
                return finish({.kind = Type::Kind::Union,
                               .name = first.texts[1],
                               .members = std::move(members),
                               .length = first.bytesAt(2),
                               .layout = {.selector = first.bytesAt(3)},
                               .paddedTo = first.alignmentAt(4)});
            });
        case Bitfields: {
            Type type{.kind = Type::Kind::Unsigned, .name = first.texts[1], .size = first.bytesAt(2)};
            for (const Entry& bit : entries)
                type.bits.push_back({bit.texts[5], u64{1} << bit.numbers[4] % 64});
            return finish(std::move(type));
        }
        default: break;
        }
        return typeOf(first.numbers[2], first.numbers[3]).and_then([&](const TypePtr& base) {
            Type type = *base;
            for (const Entry& value : table == Enums ? entries : Entries()) {
                type.name = value.texts[1];
                type.enumerators.emplace_back(value.numbers[5], value.texts[6]);
            }
            return finish(std::move(type));
        });
    }

    static Result<TypePtr> baseType(const Entry& entry)
    {
        const TypePtr basic = basicType(entry.texts[2]);
        if (!basic || !basic->isNumber() || entry.numbers[4] != u64{8} * basic->size ||
            entry.numbers[5] != entry.numbers[4])
            return failure("the base type {} with {} bits is not supported", printable(entry.texts[2]),
                           entry.numbers[5]);
        Type type = *basic;
        type.layout.order = entry.numbers[3] != 0 ? ByteOrder::Big : ByteOrder::Little;
        return finish(std::move(type));
    }

    /// The tables do not say whether a string has a byte order mark and a terminator, so neither is required.
    static Result<TypePtr> string(const Entry& entry)
    {
        using enum wire::TextCoding::Encoding;
        const u32 most = narrowed<u32>(entry.numbers[4]).value_or(0);
        const bool isWide = equalIgnoringCase(entry.texts[2], "utf-16");
        return finish({.kind = Type::Kind::String,
                       .size = entry.numbers[3] == 0 && entry.numbers[5] == 0 ? most : 0,
                       .least = most,
                       .length = entry.bytesAt(5),
                       .layout = {.encoding = !isWide                 ? Utf8
                                              : entry.numbers[6] != 0 ? Utf16Be
                                                                      : Utf16Le,
                                  .legacyStrings = true},
                       .paddedTo = entry.alignmentAt(7)});
    }

    Result<TypePtr> array(Entries dimensions)
    {
        std::ranges::stable_sort(dimensions, std::greater(), [](const Entry& entry) { return entry.numbers[6]; });
        Result<TypePtr> type = typeOf(dimensions.front().numbers[2], dimensions.front().numbers[3]);
        for (const Entry& dimension : dimensions) {
            const bool isFixed = dimension.numbers[7] == dimension.numbers[8] && dimension.numbers[9] == 0;
            type = type.and_then([&](const TypePtr& element) {
                return arrayOf(element, {.size = isFixed ? narrowed<u32>(dimension.numbers[8]).value_or(UINT32_MAX) : 0,
                                         .length = dimension.bytesAt(9),
                                         .paddedTo = dimension.alignmentAt(10)});
            });
        }
        return type;
    }

    Definitions& m_to;
    std::array<std::map<Key, Entries>, tableFormats.size()> m_tables;
    TypeCache<std::pair<u64, u64>> m_cache;
    std::map<std::pair<u64, std::optional<u8>>, Service> m_services;
    /// The service and method ids that have a parameter list.
    std::set<Key> m_described;
};

} // namespace

bool isWiresharkTable(std::string_view fileName)
{
    return tableFormatOf(fileName) != nullptr;
}

void importWiresharkTables(const std::vector<SourceFile>& sources, Definitions& to)
{
    std::map<std::filesystem::path, WiresharkProfile> profiles;
    for (const SourceFile& source : sources) {
        const std::filesystem::path path(source.path);
        const std::string name = path.filename();
        if (const TableFormat* format = tableFormatOf(name.substr(0, name.find('.'))))
            profiles.try_emplace(path.parent_path(), to).first->second.read(source, *format);
    }
    for (auto& [folder, profile] : profiles)
        profile.import();
}

} // namespace reprowire::types
