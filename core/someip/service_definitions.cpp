#include "core/someip/service_definitions.h"

#include "core/someip/compatibility.h"
#include "core/util/text.h"
#include "core/wire/first_problem.h"

#include <set>
#include <utility>

namespace reprowire::someip {

using types::Operation;
using types::Type;

namespace {

const Type* argumentsOf(const Operation& operation, const Header& header)
{
    switch (header.kind()) {
    case MessageType::Request:
    case MessageType::FireAndForget: return operation.in.get();
    case MessageType::Notification: return operation.isEvent() ? operation.out.get() : nullptr;
    case MessageType::Response: return operation.isEvent() ? nullptr : operation.out.get();
    case MessageType::Error: return operation.error.get();
    }
    return nullptr;
}

/// Removes the leading numbers that only reserve `room` bytes for an E2E header, and subtracts their size from `room`.
Type withoutRoom(Type type, std::size_t& room)
{
    while (room > 0 && type.kind == Type::Kind::Struct && !type.members.empty()) {
        types::Member& first = type.members.front();
        if (first.type->kind == Type::Kind::Struct)
            first.type = std::make_shared<Type>(withoutRoom(*first.type, room));
        if (!first.type->isNumber() || first.type->size > room)
            break;
        room -= first.type->size;
        type.members.erase(type.members.begin());
    }
    return type;
}

Type argumentsBehind(const Type& arguments, const types::Protection* protection)
{
    std::size_t room =
        protection && protection->ofVsomeip && leadsPayload(*protection) ? e2eHeaderSize(*protection) : 0;
    Type rest = withoutRoom(arguments, room);
    return room == 0 ? rest : arguments;
}

/// Returns the number of bytes after the last argument, or nothing if the payload does not fit the layout.
std::optional<std::size_t> fit(const ServiceDefinitions::Choice& choice, const PayloadLayout& layout, ByteView message,
                               wire::Listener* listener = nullptr)
{
    wire::Cursor cursor(message, listener);
    cursor.read(wire::Cursor::extra, headerSize + (choice.e2e ? choice.e2e->size() : 0));
    walkValues(cursor, layout);
    return cursor.errorCount() == 0 ? std::optional(cursor.remaining()) : std::nullopt;
}

} // namespace

ServiceDefinitions::ServiceDefinitions(types::Definitions definitions)
    : m_definitions(std::move(definitions)), m_conflicts(m_definitions.conflicts)
{
    std::set<const Type*> seen;
    for (const char* name : {"e2e", "crc", "counter", "counter_byte", "length", "data_id"})
        m_memberNames.addNumber(name);
    for (types::Service& service : m_definitions.services) {
        for (Operation& operation : std::exchange(service.operations, {})) {
            const Result<> sound = types::finish({.layout = operation.layout}).map([](const types::TypePtr&) {});
            m_definitions.check(sound, operation.origin, operation.name);
            std::ignore = service.add(std::move(operation), sound);
        }
        // A name from a file that defines methods is preferred to an application's name from a vsomeip file.
        if (!service.name.empty() &&
            (!m_names.contains(service.id) || std::ranges::any_of(service.operations, &Operation::isDescribed)))
            m_names[service.id] = service.name;
        for (const Operation& operation : service.operations) {
            m_entries[{service.id, operation.id}].push_back({&service, &operation});
            for (const std::optional<types::Protection>& protection : operation.protections) {
                if (protection)
                    addE2eHeader(*protection);
            }
            for (const types::TypePtr& side : {operation.in, operation.out, operation.error}) {
                if (side)
                    m_memberNames.addMembersOf(*side, seen);
            }
        }
    }
    for (auto& [key, entries] : m_entries) {
        const auto isOnlyNamed = [](const OperationMatch& entry) { return !entry.operation->isDescribed(); };
        if (!std::ranges::all_of(entries, isOnlyNamed))
            std::erase_if(entries, isOnlyNamed);
        noteConflicts(entries);
    }
    for (const auto& [key, protection] : m_definitions.protections)
        addE2eHeader(protection);
}

void ServiceDefinitions::addE2eHeader(const types::Protection& protection)
{
    if (leadsPayload(protection))
        m_e2e.emplace(&protection, std::make_shared<E2eHeader>(protection));
}

const E2eHeader* ServiceDefinitions::e2eHeaderOf(const types::Protection* protection) const
{
    const auto found = m_e2e.find(protection);
    return found == m_e2e.end() ? nullptr : found->second.get();
}

std::string_view ServiceDefinitions::serviceName(u16 service) const
{
    const auto found = m_names.find(service);
    return found == m_names.end() ? "" : found->second;
}

std::string_view ServiceDefinitions::operationName(u16 service, u16 id) const
{
    const auto found = m_entries.find({service, id});
    return found == m_entries.end() ? std::string_view() : found->second.front().operation->name;
}

std::string_view ServiceDefinitions::eventgroupName(u16 service, u16 group) const
{
    for (const types::Service& one : m_definitions.services) {
        if (const auto found = one.id == service ? one.eventgroups.find(group) : one.eventgroups.end();
            found != one.eventgroups.end() && !found->second.empty())
            return found->second;
    }
    return {};
}

const types::Protection* ServiceDefinitions::protectionOf(const Header& header) const
{
    const auto found = m_entries.find({header.service, header.method});
    if (found == m_entries.end())
        return protectionOf(nullptr, header);
    const auto ofVersion = std::ranges::find_if(
        found->second, [&](const OperationMatch& entry) { return entry.service->major == header.interfaceVersion; });
    return protectionOf((ofVersion == found->second.end() ? found->second.front() : *ofVersion).operation, header);
}

const types::Protection* ServiceDefinitions::protectionOf(const Operation* operation, const Header& header) const
{
    if (header.kind() == MessageType::Error)
        return nullptr;
    const std::size_t side = header.isAnswer() || header.kind() == MessageType::Notification ? 1 : 0;
    if (const std::optional<types::Protection>* own = operation ? &operation->protections[side] : nullptr; own && *own)
        return &**own;
    const auto found = m_definitions.protections.find({header.service, header.method});
    return found == m_definitions.protections.end() ? nullptr : &found->second;
}

ServiceDefinitions::Choice ServiceDefinitions::choose(const Header& header, ByteView message) const
{
    Choice best{{}, nullptr, e2eHeaderOf(protectionOf(nullptr, header))};
    const auto found = m_entries.find({header.service, header.method});
    if (found == m_entries.end())
        return best;
    // The ranking prefers the right major version, then a payload that fits, and then one with no bytes left over.
    int bestRank = -1;
    for (const OperationMatch& entry : found->second) {
        const types::Protection* protection = protectionOf(entry.operation, header);
        Choice choice{entry, layoutOf(*entry.operation, header), e2eHeaderOf(protection),
                      entry.service->major.value_or(header.interfaceVersion) != header.interfaceVersion,
                      entry.operation->notDecoded};
        if (protection && !choice.e2e && choice.notDecoded.empty())
            choice.notDecoded = "its E2E header is not at the start of the payload";
        const bool tried = choice.layout && found->second.size() > 1 && !message.empty();
        const std::optional<std::size_t> left = tried ? fit(choice, *choice.layout, message) : std::nullopt;
        if (const int rank =
                (choice.ofOtherVersion ? 0 : 8) + (choice.layout ? 4 : 0) + (left ? 2 : 0) + (left == 0 ? 1 : 0);
            rank > bestRank) {
            bestRank = rank;
            best = choice;
        }
    }
    // A server that fails may leave the results out.
    if (header.returnCode != 0 && message.size() == headerSize)
        best = {{best.service, best.operation}};
    return best;
}

std::string ServiceDefinitions::mismatchOf(const Choice& choice, ByteView message)
{
    if (!choice.layout || fit(choice, *choice.layout, message))
        return {};
    if (choice.e2e && message.size() < headerSize + choice.e2e->size())
        return "The payload is shorter than its E2E header";
    wire::FirstProblem problem;
    fit(choice, *choice.layout, message, &problem);
    return problem.text;
}

std::string ServiceDefinitions::problemOf(const Choice& choice, const Header& header, ByteView message) const
{
    const std::optional<std::size_t> left = choice.layout ? fit(choice, *choice.layout, message) : 0;
    if (!left)
        return mismatchOf(choice, message);
    if (*left == 0 || fit(choice, *layoutOf(*choice.operation, header, true), message) != 0)
        return {};
    return fmt::format("The length of an array is too small, so {} are left over", counted(*left, "byte"));
}

std::string_view ServiceDefinitions::remedyFor(const Choice& choice, const Header& header, ByteView message) const
{
    static constexpr std::array variants{
        SettingsVariant{.text = translatable("in the other byte order"), .swapsOrder = true},
        SettingsVariant{.text = translatable("if strings had no byte order mark and no terminator"),
                        .legacyStrings = true},
        SettingsVariant{.text = translatable("if array lengths counted elements and not bytes"),
                        .countsElements = true},
        SettingsVariant{.text = translatable("with length fields of 8 bits"), .lengthWidth = 1},
        SettingsVariant{.text = translatable("with length fields of 16 bits"), .lengthWidth = 2},
        SettingsVariant{.text = translatable("with length fields of 32 bits"), .lengthWidth = 4},
        SettingsVariant{.text = translatable("if structs had no length field"), .structLength = 0},
        SettingsVariant{.text = translatable("if structs had a length field of 32 bits"), .structLength = 4},
        SettingsVariant{.text = translatable("if structs had a length field of 16 bits"), .structLength = 2}};
    const Type arguments =
        argumentsBehind(*argumentsOf(*choice.operation, header), protectionOf(choice.operation, header));
    for (const SettingsVariant& variant : variants) {
        if (fit(choice, *layoutFor(arguments, choice.operation->layout, variant), message) == 0)
            return variant.text;
    }
    return {};
}

const PayloadLayout* ServiceDefinitions::layoutOf(const Operation& operation, const Header& header,
                                                  bool countsElements) const
{
    const Type* arguments = argumentsOf(operation, header);
    const types::Protection* protection = protectionOf(&operation, header);
    if (!arguments || (protection && !leadsPayload(*protection)))
        return nullptr;
    const std::lock_guard lock(m_mutex);
    std::shared_ptr<const PayloadLayout>& layout = m_layouts[{&operation, arguments, countsElements}];
    if (!layout)
        layout =
            layoutFor(argumentsBehind(*arguments, protection), operation.layout, {.countsElements = countsElements});
    return layout.get();
}

void ServiceDefinitions::noteConflicts(const std::vector<OperationMatch>& entries)
{
    for (auto later = entries.begin() + 1; later != entries.end(); ++later) {
        const auto first = std::find_if(entries.begin(), later, [&](const OperationMatch& one) {
            return one.service->major == later->service->major;
        });
        if (first != later && !later->operation->isAlternative && later->operation->isDescribed() &&
            !differencesOf(*first->operation, *later->operation).empty()) {
            m_conflicts.push_back(
                {later->operation->origin,
                 fmt::format(
                     "{} (0x{:04x} 0x{:04x}) is defined differently in {}; each message takes the one that fits it",
                     printable(later->operation->name), later->service->id, later->operation->id,
                     first->operation->origin.text())});
        }
    }
}

} // namespace reprowire::someip
