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
    // Only names of nearly the same length are compared.
    const auto candidatesOf = [](const std::vector<const TrackedEndpoint*>& endpoints) {
        std::multimap<std::size_t, UnmatchedTopic> candidates;

        for (const TrackedEndpoint* endpoint : endpoints) {
            UnmatchedTopic candidate(endpoint);
            candidates.emplace(candidate.plain.size() + 1, std::move(candidate));
        }
        return candidates;
    };
    const auto wanted = candidatesOf(readers);
    for (const auto& [length, offered] : candidatesOf(writers)) {
        for (auto other = wanted.lower_bound(length - 1); other != wanted.end() && other->first <= length + 1;
             ++other) {
            const auto difference = differenceOf(offered, other->second);
            if (!difference)
                continue;
            const TrackedEndpoint& writer = *offered.endpoint;
            const TrackedEndpoint& reader = *other->second.endpoint;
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
