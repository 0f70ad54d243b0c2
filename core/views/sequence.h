#pragma once

#include "core/views/directory.h"

#include <unordered_set>

namespace reprowire::views {

/// Messages as arrows between nodes. All its texts are printable.
struct SequenceDiagram {
    struct Lifeline {
        std::string name{};
        std::string host{};
    };
    struct Arrow {
        /// A `Loss` stands for messages that are missing before the row.
        enum class Kind : u8 { Message, Answer, Unanswered, Loss };

        Kind kind = Kind::Message;
        std::size_t from = 0;
        std::size_t to = 0;
        /// These four are those of the first message, if the arrow stands for several.
        index::RowId row = 0;
        u32 frameNumber = 0;
        Nanoseconds time = 0;
        std::string text{};
        u64 count = 1;
        /// The title and the severity of the gravest finding that cites the message.
        std::string finding{};
        std::optional<analysis::Severity> severity{};

        /// One or more lines, such as "12× Offer 0x1234", with the finding or "no answer" at the end.
        std::vector<std::string> label() const;
    };
    /// Arrows that repeat earlier ones. Each kind of arrow is shown once, so their order within the period is lost.
    struct Repeats {
        std::size_t firstArrow = 0;
        std::size_t arrowCount = 0;
        analysis::Period period{};

        std::string title() const;
    };

    /// A sentence that says how many messages did not fit. It is empty if all are shown.
    std::string omissions() const;
    /// The text for a ticket or a wiki.
    std::string mermaid() const;

    std::vector<Lifeline> lifelines{};
    std::vector<Arrow> arrows{};
    std::vector<Repeats> repeats{};
    u64 omittedMessages = 0;
};

/// Makes a diagram from rows in capture order.
class SequenceBuilder {
public:
    struct Options {
        bool foldsRepeats = true;
        std::size_t mostArrows = 5000;
    };
    /// Mermaid refuses a text of more than 50,000 characters.
    static constexpr std::size_t mostExportedArrows = 250;

    SequenceBuilder(const analysis::AnalysisResult& analysisResult, Options options);

    void add(index::RowReader& reader, index::RowId id);
    SequenceDiagram finish() &&;

private:
    using Arrow = SequenceDiagram::Arrow;

    /// The lifelines of the sender and of the receiver. It is absent if there is no room for another lifeline.
    std::optional<std::pair<std::size_t, std::size_t>> endsOf(const net::Flow& flow);
    void addLosses(const Arrow& next);
    void closeRepeats();

    const analysis::AnalysisResult& m_result;
    Options m_options;
    Directory m_directory;
    std::multimap<index::RowId, std::string> m_losses;
    std::set<index::RowId> m_unanswered;
    std::vector<MessagePart> m_parts;
    std::map<std::pair<const NetworkNode*, u16>, std::size_t> m_lifelines;
    std::unordered_set<u64> m_seen;
    /// The arrows of the open repeats, by signature.
    std::unordered_map<u64, std::size_t> m_repeated;
    analysis::Period m_repeatedIn;
    SequenceDiagram m_diagram;
};

} // namespace reprowire::views
