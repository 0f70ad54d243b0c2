#pragma once

#include "core/anonymize/secret.h"
#include "core/anonymize/summary.h"

namespace reprowire::anonymize {

/// Gives each text one pseudonym of the same length, so that no length, offset or TCP sequence number changes. Letters
/// and digits are replaced. Punctuation, letter case and the words that DDS and ROS 2 define stay.
class NamePseudonyms {
public:
    NamePseudonyms(const Secret& secret, Summary& summary) : m_secret(secret), m_summary(summary) {}

    /// In these three, a word has the same pseudonym in any name, so that namespaces stay.
    std::string ofTopic(std::string_view topic);
    std::string ofType(std::string_view type);
    std::string ofName(std::string_view name);
    /// Words that start alike still do, so that "sens*" still matches "sensors".
    std::string ofPartition(std::string_view partition);
    /// For host names, paths and other free text. Two different texts have unrelated pseudonyms.
    std::string ofText(std::string_view text);

    /// Makes the pseudonym of `other` differ from that of `topic` in the same place as the two names do.
    void keepSimilar(const std::string& topic, const std::string& other);
    /// A minimal TypeObject has hashes in place of member names. Those of these names become the hashes of their
    /// pseudonyms, so that the type can still be compared with a complete one.
    void addMemberName(const std::string& name);
    u32 ofNameHash(u32 hash);

private:
    std::string scrambledTopic(std::string_view topic) const;
    template <class Make>
    std::string remembered(Summary::Kind kind, std::string_view original, const Make& make);

    Secret m_secret;
    Summary& m_summary;
    std::map<std::pair<Summary::Kind, std::string>, std::string> m_known;
    std::map<std::string, std::string, std::less<>> m_similarTopics;
    std::map<u32, std::string> m_memberNames;
};

} // namespace reprowire::anonymize
