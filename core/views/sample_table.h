#pragma once

#include "core/views/directory.h"
#include "core/views/ros_samples.h"

namespace reprowire::views {

/// Samples as a table with one line each. If all are of one type, each member has a column.
struct SampleTable {
    struct Column {
        enum class Kind : u8 { Time, Stream, From, Number, Member, AllValues };

        bool isPlottable() const { return kind == Kind::Member && isNumber; }
        bool operator==(const Column&) const = default;

        Kind kind = Kind::Time;
        /// The title is printable and translated. For a member it is the path.
        std::string title{};
        std::string fieldName{};
        bool isNumber = false;
    };
    struct Line {
        struct Cell {
            std::string text{};
            std::string exactText{};
        };

        std::vector<Cell> cells{};
        /// Only the warnings and errors of a ROS 2 log have a severity.
        std::optional<analysis::Severity> severity{};
    };
    struct Traits {
        /// All samples are of one topic or event.
        bool isUniform = false;
        bool hasSeveralSenders = false;
    };

    /// Decodes lines. Only one thread may use it, and the table must outlive it.
    class Reader {
    public:
        explicit Reader(const SampleTable& table) : m_table(table), m_rows(table.snapshot) {}

        Line lineAt(std::size_t position);
        /// See `rosImageOf`.
        std::optional<Result<RosImage>> imageAt(std::size_t position);

    private:
        friend struct SampleTable;
        void visit(std::size_t position, const std::function<void(const Sample&)>& use);
        std::string textOf(const Sample& sample, Column::Kind kind);

        const SampleTable& m_table;
        index::RowReader m_rows;
        std::optional<Directory> m_directory;
    };

    static SampleTable of(const index::Snapshot& snapshot,
                          std::shared_ptr<const analysis::AnalysisResult> analysisResult, index::SamplePlaces places,
                          Traits traits);

    /// The first sample in that row or after it.
    std::optional<std::size_t> positionOf(index::RowId row) const;

    index::Snapshot snapshot{};
    std::shared_ptr<const analysis::AnalysisResult> analysisResult{};
    index::SamplePlaces places{};
    std::vector<Column> columns{};
    /// The samples are of one type, which no definition describes.
    bool lacksType = false;
};

} // namespace reprowire::views
