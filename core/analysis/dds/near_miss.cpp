#include "core/analysis/dds/near_miss.h"

#include "core/analysis/rules.h"
#include "core/util/text.h"

namespace reprowire::analysis::dds {
namespace {

struct Candidate {
    explicit Candidate(const Endpoint* from) : endpoint(from)
    {
        std::string_view name = from->said->topic;
        name.remove_prefix(name.starts_with("rt/") ? 3 : 0);
        for (const char letter : name) {
            if (letter != '/')
                plain += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
        }
        std::copy_if(plain.begin(), plain.end(), std::back_inserter(letters),
                     [](char letter) { return letter < '0' || letter > '9'; });
    }

    const Endpoint* endpoint;
    /// Without case, slashes and ROS 2's prefix.
    std::string plain;
    /// And without digits.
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

/// Empty if the two are not meant to be the same.
std::string_view differenceOf(const Candidate& writer, const Candidate& reader)
{
    const rtps::Announcement& written = *writer.endpoint->said;
    const rtps::Announcement& read = *reader.endpoint->said;
    if (writer.plain == reader.plain) {
        if (written.topic == read.topic)
            return {};
        return equalIgnoringCase(written.topic, read.topic)                        ? "letter case"
               : written.topic.starts_with("rt/") != read.topic.starts_with("rt/") ? "ROS 2's prefix"
                                                                                   : "a slash";
    }
    // One participant often has siblings such as InputA and InputB.
    if (!isOneEditApart(writer.plain, reader.plain) || writer.letters == reader.letters ||
        writer.endpoint->owner == reader.endpoint->owner)
        return {};
    const bool twoWaysOfAService = (written.topic.starts_with("rq/") && read.topic.starts_with("rr/")) ||
                                   (written.topic.starts_with("rr/") && read.topic.starts_with("rq/"));
    return twoWaysOfAService || written.type != read.type ? "" : "one character";
}

} // namespace

void judgeNearMisses(DdsReporter& reporter, const std::vector<const Endpoint*>& writers,
                     const std::vector<const Endpoint*>& readers)
{
    // Only names of nearly the same length are compared.
    const auto candidatesOf = [](const std::vector<const Endpoint*>& endpoints) {
        std::multimap<std::size_t, Candidate> candidates;

        for (const Endpoint* endpoint : endpoints) {
            Candidate candidate(endpoint);
            candidates.emplace(candidate.plain.size() + 1, std::move(candidate));
        }
        return candidates;
    };
    const auto wanted = candidatesOf(readers);
    for (const auto& [length, offered] : candidatesOf(writers)) {
        for (auto other = wanted.lower_bound(length - 1); other != wanted.end() && other->first <= length + 1;
             ++other) {
            const std::string_view difference = differenceOf(offered, other->second);
            if (difference.empty())
                continue;
            const Endpoint& writer = *offered.endpoint;
            const Endpoint& reader = *other->second.endpoint;
            Evidence evidence;
            evidence.add(writer.announced);
            evidence.cite(reader.announced.row);
            reporter.builder.add(
                {&rule::topicNearMiss,
                 phrase("{} writes \"{}\" and {} reads \"{}\". The names differ only by {}, so they never meet.",
                        reporter.placeOf(writer), printable(writer.said->topic), reporter.placeOf(reader),
                        printable(reader.said->topic), translated(difference)),
                 evidence, keyOf(writer), subjectOf(writer, &reader)});
        }
    }
}

} // namespace reprowire::analysis::dds
