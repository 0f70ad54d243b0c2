#include "core/analysis/dds/findings.h"
#include "core/analysis/dds/reporter.h"
#include "core/util/text.h"

namespace reprowire::analysis::dds {
namespace {

struct UnmatchedTopic {
    explicit UnmatchedTopic(const TrackedEndpoint* from) : endpoint(from)
    {
        std::string_view name = from->announcement->topic;
        name.remove_prefix(name.starts_with("rt/") ? 3 : 0);
        for (const char letter : name) {
            if (letter != '/')
                plain += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
        }
        std::copy_if(plain.begin(), plain.end(), std::back_inserter(letters),
                     [](char letter) { return letter < '0' || letter > '9'; });
    }

    const TrackedEndpoint* endpoint;
    /// The topic name in lower case, without slashes and without the prefix of ROS 2.
    std::string plain;
    /// The same name without its digits.
    std::string letters;
};

bool isOneEditApart(std::string_view left, std::string_view right)
{
    const auto [stop, otherStop] = std::mismatch(left.begin(), left.end(), right.begin(), right.end());
    const std::string_view a(stop, left.end());
    const std::string_view b(otherStop, right.end());
    const auto after = [](std::string_view text, std::size_t count) {
        return text.substr(std::min(count, text.size()));
    };
    const bool swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0] && after(a, 2) == after(b, 2);
    return after(a, 1) == after(b, 1) || after(a, 1) == b || a == after(b, 1) || swapped;
}

/// The hashes of the name, and of the name without each of its characters. Two names that are at most one edit apart
/// share one of them.
std::vector<u64> variantsOf(std::string_view name)
{
    constexpr u64 base = 0x9E37'79B9'7F4A'7C15;
    std::vector<u64> ofStarts{0};
    for (const char letter : name)
        ofStarts.push_back(ofStarts.back() * base + static_cast<u8>(letter) + 1);
    std::vector<u64> variants{ofStarts.back()};
    u64 weight = 1;
    for (std::size_t i = name.size(); i > 0; --i, weight *= base)
        variants.push_back(ofStarts.back() + (ofStarts[i - 1] - ofStarts[i]) * weight);
    return variants;
}

/// Returns nothing if the two topics are not meant to be the same.
std::optional<TopicNearMiss::Difference> differenceOf(const UnmatchedTopic& writer, const UnmatchedTopic& reader)
{
    using enum TopicNearMiss::Difference;
    const rtps::Announcement& written = *writer.endpoint->announcement;
    const rtps::Announcement& read = *reader.endpoint->announcement;
    if (writer.plain == reader.plain) {
        if (written.topic == read.topic)
            return {};
        if (equalIgnoringCase(written.topic, read.topic))
            return LetterCase;
        return written.topic.starts_with("rt/") != read.topic.starts_with("rt/") ? RosPrefix : Slash;
    }
    // One participant often has related topics, such as InputA and InputB.
    if (!isOneEditApart(writer.plain, reader.plain) || writer.letters == reader.letters ||
        writer.endpoint->owner == reader.endpoint->owner)
        return {};
    const bool requestAndReply = (written.topic.starts_with("rq/") && read.topic.starts_with("rr/")) ||
                                 (written.topic.starts_with("rr/") && read.topic.starts_with("rq/"));
    return requestAndReply || written.type != read.type ? std::nullopt : std::optional(OneCharacter);
}

} // namespace

void checkNearMisses(DdsReporter& reporter, const std::vector<const TrackedEndpoint*>& writers,
                     const std::vector<const TrackedEndpoint*>& readers)
{
    if (writers.empty() || readers.empty())
        return;
    const std::vector<UnmatchedTopic> wanted(readers.begin(), readers.end());
    std::vector<std::pair<u64, std::size_t>> variants;
    for (std::size_t i = 0; i < wanted.size(); ++i) {
        for (const u64 variant : variantsOf(wanted[i].plain))
            variants.emplace_back(variant, i);
    }
    std::ranges::sort(variants);
    for (const UnmatchedTopic& offered : std::vector<UnmatchedTopic>(writers.begin(), writers.end())) {
        reporter.builder.throwIfCancelled();
        std::set<std::size_t> similar;
        for (const u64 variant : variantsOf(offered.plain)) {
            for (const auto& entry :
                 std::ranges::equal_range(variants, variant, {}, &std::pair<u64, std::size_t>::first))
                similar.insert(entry.second);
        }
        for (const std::size_t other : similar) {
            const auto difference = differenceOf(offered, wanted[other]);
            if (!difference)
                continue;
            const TrackedEndpoint& writer = *offered.endpoint;
            const TrackedEndpoint& reader = *wanted[other].endpoint;
            Evidence evidence;
            evidence.add(writer.announced);
            evidence.cite(reader.announced.row);
            Finding& finding = reporter.builder.add(TopicNearMiss{&reporter.recordOf(reader), *difference},
                                                    &reporter.recordOf(writer), evidence, reader.guid.text());
            finding.subject.reader = reader.guid;
        }
    }
}

} // namespace reprowire::analysis::dds
