#pragma once

#include "core/analysis/delivery.h"
#include "core/analysis/lane.h"
#include "core/analysis/system_tree.h"

#include <functional>
#include <map>
#include <unordered_map>

namespace reprowire::analysis {

/// A request and its answer, of SOME/IP or of a ROS 2 service.
struct Exchange {
    RowId request = 0;
    RowId answer = 0;
};

/// What the analysis knows at one moment. It never changes, and any thread may read it.
struct AnalysisResult {
    struct Counts {
        u64 frames = 0;
        u64 rtpsMessages = 0;
        /// TP segments are not counted.
        u64 someIpMessages = 0;
        /// Messages whose E2E header was verified.
        u64 e2eChecked = 0;
    };
    static constexpr SystemNodeId root = 0;

    DisplayNames names() const { return {settings, origin}; }

    const Finding* finding(const std::string& key) const;
    /// The sentences of a finding as one paragraph, in the user's language.
    std::string textOf(const Finding& finding) const;
    /// "There are 12 similar findings, about /a, /b, ..." It is empty if the finding has no repeats.
    std::string repeatsOf(const Finding& finding) const;
    /// The same, and also the number of the finding's consequences.
    std::string foldedUnder(const Finding& finding) const;
    /// The findings that cite a row, the gravest first.
    std::vector<const Finding*> findingsOn(RowId row) const;
    std::size_t countOf(Severity severity) const;

    const Delivery* delivery(const std::string& key) const;
    /// The failed deliveries come first, and then those that cannot be judged. See `Delivery::isAbout`.
    std::vector<const Delivery*> deliveriesAbout(const std::vector<FindingSubject>& subjects) const;
    /// The number of deliveries that are not listed, of the topics and services of these subjects. A subject that has
    /// neither stands for all of them.
    u64 omittedDeliveriesAbout(const std::vector<FindingSubject>& subjects) const;
    /// These two give what the step's finding has, if a finding decides the step.
    std::string textOf(const Delivery& delivery, const DeliveryStep& step) const;
    const std::vector<RowId>& rowsOf(const DeliveryStep& step) const;

    /// The answer to a request, or the request of an answer.
    std::optional<RowId> counterpartOf(RowId row) const;

    const SystemNode* find(const std::string& key) const;
    /// Calls `visit(node, depth)` for the whole tree, from the top down.
    void forEachNode(const std::function<void(const SystemNode&, std::size_t)>& visit) const;
    /// The lanes of the node and of all nodes below it.
    std::vector<LaneId> lanesOf(const SystemNode& node) const;
    /// The node whose history the lane shows.
    const SystemNode* ownerOf(LaneId lane) const;

    Counts counts{};
    /// Why only a part of the capture was read. It is empty if nothing was left out.
    std::string incompleteReason{};
    /// The time of the first frame.
    Nanoseconds origin = 0;
    Period period{};
    /// The result refers only to rows below this number.
    RowId rowCount = 0;
    /// The user's names and definitions at the time of the analysis.
    index::DecodeSettings settings{};
    std::shared_ptr<const SystemRecords> records = std::make_shared<SystemRecords>();
    std::vector<Lane> lanes{};
    /// See `arrangeFindings` for the order.
    std::vector<Finding> findings{};
    std::unordered_map<std::string, u32> findingsByKey{};
    std::vector<Delivery> deliveries{};
    /// The numbers of the deliveries that are not listed because the capture has too many, by topic or service.
    std::map<std::pair<std::optional<std::string>, std::optional<u16>>, u64> omittedDeliveries{};
    /// See `ExtractNote`.
    bool isExtract = false;
    /// The identities of the warnings and errors that the original of an extract had, and that its frames do not show.
    std::set<std::string> onlyInOriginal{};
    /// Pairs of a row and the index of a finding that cites it, sorted.
    std::vector<std::pair<RowId, u32>> citations{};
    std::shared_ptr<const index::Column<Exchange>> exchanges{};
    u32 exchangeCount = 0;

    /// The tree of the System view, which `buildSystemTree` derives from the records.
    std::vector<SystemNode> nodes{1};
    std::map<std::string, SystemNodeId> nodesByKey{};
};

/// Fills in `findingsByKey` and `citations`.
void indexFindings(AnalysisResult& result);
/// Adds findings that need more than the trackers, such as those of requirements. Add their nodes first.
void addFindings(AnalysisResult& result, std::vector<Finding> more);

} // namespace reprowire::analysis
