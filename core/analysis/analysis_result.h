#pragma once

#include "core/analysis/finding.h"
#include "core/analysis/lane.h"
#include "core/index/snapshot.h"
#include "core/rtps/guid.h"
#include <functional>

namespace reprowire::analysis {

using SystemNodeId = u32;
using LaneId = u32;

/// One policy of a writer beside that of a reader.
struct QosRow {
    struct Side {
        std::string text{};
        bool isDefault = false;
    };
    std::string_view policy;
    Side writer{};
    Side reader{};
    bool fails = false;
};

/// One thing in the System view.
struct SystemNode {
    enum class Kind : u8 {
        Group,
        Domain,
        Participant,
        Topic,
        Writer,
        Reader,
        Pair,
        Instance,
        Host,
        Service,
        Eventgroup,
        Subscriber,
        Method,
        Event,
        Find
    };

    Kind kind = Kind::Group;
    /// The same in every overview of a capture.
    std::string key{};
    std::string title{};
    std::string remark{};
    Properties properties{};
    /// A display filter for its messages.
    std::string filter{};
    /// Besides those of its children.
    std::vector<LaneId> lanes{};
    /// The figures of its stream, if it has one.
    Properties stream{};
    /// Worked out when asked for, since a wide system has very many pairs.
    std::function<std::vector<QosRow>()> qos{};
    /// What naming it would name, as `index::DecodeSettings::set` takes it.
    std::string nameable{};
    /// What binding a type would bind it to, as `index::DecodeSettings::bind` takes it.
    std::string bindable{};

    SystemNodeId parent = 0;
    std::vector<SystemNodeId> children{};
    /// Of the findings about it and all below it.
    std::optional<Severity> worst{};
};

/// A DDS writer and a reader on the same topic. A wide system has too many to make an item of each.
struct Pair {
    SystemNodeId topic = 0;
    rtps::Guid writer{};
    rtps::Guid reader{};
    bool matched = false;
    std::vector<std::string_view> reasons{};
    Ranges lost{};
    Ranges repaired{};
};

/// A SOME/IP request and its answer.
struct Exchange {
    RowId request = 0;
    RowId answer = 0;
};

/// What the analysis knows at one moment. It never changes, and any thread may read it.
struct AnalysisResult {
    struct Counts {
        u64 frames = 0;
        u64 rtpsMessages = 0;
        /// Without TP segments.
        u64 someIpMessages = 0;
        /// Messages whose E2E header was verified.
        u64 e2eChecked = 0;
    };
    static constexpr SystemNodeId root = 0;

    const SystemNode* find(const std::string& key) const;
    /// Calls `visit(item, depth)` for the whole tree, from the top down.
    void forEachItem(const std::function<void(const SystemNode&, std::size_t)>& visit) const;
    /// Its own and those of all below it.
    std::vector<LaneId> lanesOf(const SystemNode& item) const;
    /// The item that a lane is the history of.
    const SystemNode* ownerOf(LaneId lane) const;
    const Finding* finding(const std::string& key) const;
    /// The findings that cite a row, the gravest first.
    std::vector<const Finding*> findingsOn(RowId row) const;
    /// The answer to a request, or the request of an answer.
    std::optional<RowId> counterpartOf(RowId row) const;
    std::size_t countOf(Severity severity) const;

    Counts counts{};
    /// Why only a part of the capture was read. It is empty if nothing was left out.
    std::string incompleteReason{};
    /// The time of the first frame.
    Nanoseconds origin = 0;
    Period period{};
    /// No row from here on is referred to.
    RowId rowCount = 0;
    std::vector<SystemNode> items{1};
    std::map<std::string, SystemNodeId> itemsByKey{};
    std::vector<Lane> lanes{};
    std::vector<Pair> pairs{};
    /// The gravest first, and then in order of time.
    std::vector<Finding> findings{};
    /// Rows with the findings that cite them, sorted.
    std::vector<std::pair<RowId, u32>> citations{};
    std::shared_ptr<const index::Column<Exchange>> exchanges{};
    u32 exchangeCount = 0;
};

} // namespace reprowire::analysis
