#include "core/analysis/dds/policies.h"

#include "core/rtps/qos_kinds.h"
#include "core/rtps/ros.h"
#include "core/util/text.h"
#include "core/util/time_text.h"

#include <fnmatch.h>

namespace reprowire::analysis::dds {
namespace {

using rtps::Qos;
using rtps::vendor::Family;
using Side = QosRow::Side;
using Names = std::vector<std::string>;
namespace kinds = rtps::kinds;

Family familyOf(const Party& party)
{
    return rtps::vendor::familyOf(party.vendor);
}

std::string kindText(const wire::ValueNames& names, u64 kind)
{
    const auto found =
        std::find_if(names.begin(), names.end(), [&](const wire::ValueName& name) { return name.value == kind; });
    return found == names.end() ? phrase("kind {}", kind) : std::string(found->name);
}

std::string limitText(Nanoseconds duration)
{
    return duration == never ? translated("infinite") : durationText(duration);
}

/// A value is labelled as the default also where a stack sends it without being told to.
template <class T, class Show>
Side side(const std::optional<T>& value, const T& fallback, const Show& show)
{
    return {show(value.value_or(fallback)), value.value_or(fallback) == fallback};
}

Side kindSide(const std::optional<u32>& kind, const wire::ValueNames& names, u32 fallback = 0)
{
    return side(kind, fallback, [&](u32 value) { return kindText(names, value); });
}

Side limitSide(const std::optional<Nanoseconds>& duration, Nanoseconds fallback)
{
    return side(duration, fallback, limitText);
}

Names partitionsOf(const Qos& qos)
{
    return qos.partitions && !qos.partitions->empty() ? *qos.partitions : Names{""};
}

std::vector<i16> representationsOf(const Qos& qos)
{
    return qos.representations && !qos.representations->empty() ? *qos.representations : std::vector<i16>{0};
}

Side showType(const Party& party, bool /*isWriter*/)
{
    const std::string ros = rtps::ros::typeName(party.said.type);
    return {printable(ros.empty() ? party.said.type : ros)};
}

Side showPartitions(const Party& party, bool /*isWriter*/)
{
    const Names names = partitionsOf(party.said.qos);
    return {fmt::format("\"{}\"", printable(joined(names, "\", \""))), names == Names{""}};
}

Side showLiveliness(const Party& party, bool /*isWriter*/)
{
    return side(party.said.qos.liveliness, {}, [](const Qos::Liveliness& value) {
        return phrase("{}, lease {}", kindText(kinds::liveliness, value.kind), limitText(value.lease));
    });
}

Side showPresentation(const Party& party, bool /*isWriter*/)
{
    return side(party.said.qos.presentation, {}, [](const Qos::Presentation& value) {
        return kindText(kinds::presentation, value.scope) + (value.coherent ? ", coherent" : "") +
               (value.ordered ? ", ordered" : "");
    });
}

Side showRepresentations(const Party& party, bool /*isWriter*/)
{
    Names names;
    for (const i16 kind : representationsOf(party.said.qos))
        names.push_back(kindText(kinds::representation, static_cast<u16>(kind)));
    return {joined(names, ", "), !party.said.qos.representations};
}

Side showHistory(const Party& party, bool /*isWriter*/)
{
    // It is no part of discovery, and only Cyclone is known to send it whenever it differs.
    if (!party.said.qos.history && familyOf(party) != Family::Cyclone)
        return {translated("not announced")};
    return side(party.said.qos.history, {}, [](const Qos::History& value) {
        return kindText(kinds::history, value.kind) + (value.kind == 0 ? fmt::format(" {}", value.depth) : "");
    });
}

bool keepsLiveliness(const Qos& writer, const Qos& reader)
{
    const Qos::Liveliness offered = writer.liveliness.value_or(Qos::Liveliness{});
    const Qos::Liveliness wanted = reader.liveliness.value_or(Qos::Liveliness{});
    return offered.kind >= wanted.kind && offered.lease <= wanted.lease;
}

bool keepsPresentation(const Qos& writer, const Qos& reader)
{
    const Qos::Presentation offered = writer.presentation.value_or(Qos::Presentation{});
    const Qos::Presentation wanted = reader.presentation.value_or(Qos::Presentation{});
    return offered.scope >= wanted.scope && offered.coherent >= wanted.coherent && offered.ordered >= wanted.ordered;
}

bool keepsRepresentation(const Qos& writer, const Qos& reader)
{
    if (!writer.representations && !reader.representations)
        return true;
    const std::vector<i16> accepted = representationsOf(reader);
    return std::find(accepted.begin(), accepted.end(), representationsOf(writer).front()) != accepted.end();
}

struct Policy {
    std::string_view reason;
    std::string_view label;
    Side (*show)(const Party& party, bool isWriter);
    /// Null for those that do not match by a plain comparison.
    bool (*holds)(const Qos& writer, const Qos& reader) = nullptr;
    bool fastDdsChecks = true;
};

// clang-format off
constexpr auto policies = std::to_array<Policy>({
    {"type", "Type", showType},
    {"keyedness", "Key", [](const Party& p, bool) { return Side{rtps::entity::isKeyed(p.guid.entity) ? translated("keyed") : translated("keyless")}; }},
    {"partition", "Partition", showPartitions},
    {"reliability", "Reliability",
     [](const Party& p, bool isWriter) { return kindSide(p.said.qos.reliability, kinds::reliability, isWriter ? Qos::reliable : Qos::bestEffort); },
     [](const Qos& w, const Qos& r) { return w.reliability != Qos::bestEffort || r.reliability.value_or(0) < Qos::reliable; }},
    {"durability", "Durability", [](const Party& p, bool) { return kindSide(p.said.qos.durability, kinds::durability); },
     [](const Qos& w, const Qos& r) { return w.durability.value_or(0) >= r.durability.value_or(0); }},
    {"deadline", "Deadline", [](const Party& p, bool) { return limitSide(p.said.qos.deadline, never); },
     [](const Qos& w, const Qos& r) { return w.deadline.value_or(never) <= r.deadline.value_or(never); }},
    {"latency_budget", "Latency budget", [](const Party& p, bool) { return limitSide(p.said.qos.latencyBudget, 0); },
     [](const Qos& w, const Qos& r) { return w.latencyBudget.value_or(0) <= r.latencyBudget.value_or(0); }, false},
    {"liveliness", "Liveliness", showLiveliness, keepsLiveliness},
    {"ownership", "Ownership", [](const Party& p, bool) { return kindSide(p.said.qos.ownership, kinds::ownership); },
     [](const Qos& w, const Qos& r) { return w.ownership.value_or(0) == r.ownership.value_or(0); }},
    {"destination_order", "Destination order",
     [](const Party& p, bool) { return kindSide(p.said.qos.destinationOrder, kinds::destinationOrder); },
     [](const Qos& w, const Qos& r) { return w.destinationOrder.value_or(0) >= r.destinationOrder.value_or(0); }},
    {"presentation", "Presentation", showPresentation, keepsPresentation, false},
    {"data_representation", "Data representation", showRepresentations, keepsRepresentation, false},
    {"", "History", showHistory},
    {"", "Lifespan", [](const Party& p, bool isWriter) { return isWriter ? limitSide(p.said.qos.lifespan, never) : Side{}; }},
    {"", "Time-based filter", [](const Party& p, bool isWriter) { return isWriter ? Side{} : limitSide(p.said.qos.minimumSeparation, 0); }},
});
// clang-format on

bool namesMeet(const std::string& left, const std::string& right, Family family)
{
    const auto isPattern = [](const std::string& name) { return name.find_first_of("*?") != std::string::npos; };
    if (family == Family::FastDds && (left.empty() || right.empty()))
        return left == right;
    if (isPattern(left) && isPattern(right) && family != Family::FastDds)
        return left == right && family == Family::Cyclone;
    return left == right || fnmatch(left.c_str(), right.c_str(), 0) == 0 ||
           fnmatch(right.c_str(), left.c_str(), 0) == 0;
}

bool sharePartition(const Qos& writer, const Qos& reader, Family family)
{
    if (!writer.partitions && !reader.partitions)
        return true;
    const Names theirs = partitionsOf(reader);
    for (const std::string& name : partitionsOf(writer)) {
        if (std::any_of(theirs.begin(), theirs.end(),
                        [&](const std::string& other) { return namesMeet(name, other, family); }))
            return true;
    }
    return false;
}

bool typesAgree(const Party& writer, const Party& reader, const Conduct& conduct)
{
    const bool sameName = writer.said.type == reader.said.type;
    const auto usesXTypes = [](const Party& party) {
        return familyOf(party) != Family::FastDds && party.minimalType != 0;
    };
    if (!usesXTypes(writer) || !usesXTypes(reader))
        return sameName;
    // Whether different types are assignable shows in what the stacks then do.
    return writer.minimalType == reader.minimalType || conduct.readerAccepts || conduct.writerAccepts ||
           (sameName && !conduct.visible);
}

} // namespace

std::vector<Conflict> conflictsOf(const Party& writer, const Party& reader, const Conduct& conduct)
{
    const Qos& offered = writer.said.qos;
    const Qos& wanted = reader.said.qos;
    std::vector<Conflict> conflicts;
    if (!typesAgree(writer, reader, conduct))
        conflicts.push_back({"type"});
    if (rtps::entity::isKeyed(writer.guid.entity) != rtps::entity::isKeyed(reader.guid.entity))
        conflicts.push_back({"keyedness"});
    const Conflict partition{"partition", !sharePartition(offered, wanted, familyOf(writer)),
                             !sharePartition(offered, wanted, familyOf(reader)),
                             !sharePartition(offered, wanted, Family::Other)};
    if (partition.writerRefuses || partition.readerRefuses || partition.breaksStandard)
        conflicts.push_back(partition);
    for (const Policy& policy : policies) {
        const auto checks = [&](const Party& party) {
            return policy.fastDdsChecks || familyOf(party) != Family::FastDds;
        };
        if (policy.holds && !policy.holds(offered, wanted))
            conflicts.push_back({policy.reason, checks(writer), checks(reader)});
    }
    for (Conflict& conflict : conflicts) {
        conflict.writerRefuses = conflict.writerRefuses && !conduct.writerAccepts;
        conflict.readerRefuses = conflict.readerRefuses && !conduct.readerAccepts;
    }
    return conflicts;
}

std::string explain(const Conflict& conflict, const Party& writer, const Party& reader)
{
    const Policy& policy = *std::find_if(policies.begin(), policies.end(),
                                         [&](const Policy& known) { return known.reason == conflict.reason; });
    const auto value = [&](const Party& party, bool isWriter) {
        const Side shown = policy.show(party, isWriter);
        return shown.text + (shown.isDefault ? translated(" (the default)") : "");
    };
    std::string name(policy.reason);
    std::replace(name.begin(), name.end(), '_', ' ');
    if (policy.holds)
        return phrase("the reader asks for {} {}, the writer offers {}", name, value(reader, false),
                      value(writer, true));
    if (policy.reason == "keyedness")
        return phrase("the writer's type is {}, the reader's is {}", value(writer, true), value(reader, false));
    if (policy.reason == "type" && writer.said.type == reader.said.type)
        return phrase("both name the type {}, but their definitions of it differ", value(writer, true));
    return phrase("the writer's {} is {}, the reader's is {}", name, value(writer, true), value(reader, false));
}

std::vector<QosRow> compareQos(const Party* writer, const Party* reader, const std::vector<Conflict>& conflicts)
{
    std::vector<QosRow> rows;
    for (const Policy& policy : policies) {
        rows.push_back({policy.label, writer ? policy.show(*writer, true) : Side{},
                        reader ? policy.show(*reader, false) : Side{},
                        std::any_of(conflicts.begin(), conflicts.end(),
                                    [&](const Conflict& conflict) { return conflict.reason == policy.reason; })});
    }
    std::stable_partition(rows.begin(), rows.end(), [](const QosRow& row) { return row.fails; });
    return rows;
}

bool isReliable(const rtps::Announcement& endpoint, bool isWriter)
{
    return endpoint.qos.reliability.value_or(isWriter ? Qos::reliable : Qos::bestEffort) >= Qos::reliable;
}

} // namespace reprowire::analysis::dds
