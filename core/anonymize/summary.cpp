#include "core/anonymize/summary.h"

#include "core/util/aligned_table.h"
#include "core/util/text.h"

namespace reprowire::anonymize {

namespace {

std::string_view titleOf(Summary::Kind kind)
{
    constexpr std::array titles{translatable("MAC address"), translatable("IP address"), translatable("GUID prefix"),
                                translatable("Topic"),       translatable("Type"),       translatable("Partition"),
                                translatable("Name"),        translatable("Text")};
    return translated(titles[static_cast<std::size_t>(kind)]);
}

/// "DoIP (3), UDP (1,200)"
template <class Counts>
std::string countsText(const Counts& counts)
{
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [name, count] : counts)
        parts.push_back(fmt::format("{} ({})", name, grouped(count)));
    return joined(parts, ", ");
}

std::string unknownFramesText(const Summary& summary)
{
    const std::string frames = countsText(summary.unknownFrames);
    if (!summary.keep.unknownFrames)
        return phrase("Left out, as frames of unknown protocols: {}.", frames);
    return summary.keep.payloads
               ? phrase("NOT ANONYMIZED: the contents of these frames of unknown protocols: {}.", frames)
               : phrase("Kept with blank contents, as frames of unknown protocols: {}.", frames);
}

std::string findingsText(const Summary& summary)
{
    if (!summary.whyNotCompared.empty())
        return phrase("The findings were not compared with the original: {}.", summary.whyNotCompared);
    if (!summary.lostFindings.empty())
        return phrase("The file lacks these findings of the original: {}.", countsText(summary.lostFindings));
    return summary.findings == 0
               ? phrase("The original has no findings about these messages.")
               : phrase("The file gives the same findings as the original ({}).", grouped(summary.findings));
}

} // namespace

std::string Summary::replacementsText() const
{
    std::vector<std::vector<std::string>> table{{phrase("Replaced"), phrase("Pseudonym"), phrase("Original")}};
    for (const auto& [original, pseudonym] : replacements)
        table.push_back({std::string(titleOf(original.first)), pseudonym, original.second});
    return alignedTable(table, [](std::size_t) { return false; });
}

std::string Summary::text() const
{
    std::map<Kind, u64> byKind;
    for (const auto& [original, pseudonym] : replacements)
        ++byKind[original.first];
    std::vector<std::pair<std::string_view, u64>> replaced;
    replaced.reserve(byKind.size());
    for (const auto& [kind, count] : byKind)
        replaced.emplace_back(titleOf(kind), count);

    std::vector<std::string> lines;
    if (!replaced.empty())
        lines.push_back(phrase("Replaced: {}.", countsText(replaced)));
    if (payloadBytes > 0 && !keep.payloads)
        lines.push_back(phrase("Blanked: {} of payloads.", counted(payloadBytes, "byte")));
    if (!zeroedBytes.empty())
        lines.push_back(phrase("Set to zero, because these bytes may hold anything: {}.", countsText(zeroedBytes)));
    if (!unknownFrames.empty())
        lines.push_back(unknownFramesText(*this));
    lines.push_back(phrase("Removed: comments, the names of interfaces, and all else that the file says about the "
                           "computer that captured."));
    lines.push_back(
        phrase("Kept: times, sizes, ports, VLAN ids, SOME/IP ids, DDS domains, vendors and QoS, the structure "
               "of types, standard addresses and names, and the length and punctuation of each name."));
    if (keep.names)
        lines.push_back(phrase("NOT ANONYMIZED: the names of topics, types, members, partitions and nodes."));
    if (payloadBytes > 0 && keep.payloads)
        lines.push_back(phrase("NOT ANONYMIZED: {} of payloads.", counted(payloadBytes, "byte")));
    if (malformedMessages > 0)
        lines.push_back(phrase("Look at {} before you pass the file on. They are malformed, so a number in them may "
                               "really be a few bytes of a name or a payload.",
                               counted(malformedMessages, "message")));
    if (changesPartitionMatching)
        lines.push_back(
            phrase("A partition has a wildcard inside a word, so it may match other partitions than before."));
    if (lostMessages > 0)
        lines.push_back(
            phrase("The file lacks {}, because their framing was not understood.", counted(lostMessages, "message")));
    lines.push_back(findingsText(*this));
    return joined(lines, "\n") + '\n';
}

} // namespace reprowire::anonymize
