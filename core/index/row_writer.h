#pragma once

#include "core/index/observer.h"
#include "core/index/recognizer.h"
#include "core/index/row_grouper.h"

namespace reprowire::index {

/// What the parts of the indexer share: the current frame, and the way to add a row for it.
class RowWriter {
public:
    RowWriter(Store& into, Observer& listener, DecodeRules rules, Overlap overlapRule)
        : store(into),
          observer(listener),
          recognizer(std::move(rules)),
          overlap(overlapRule),
          m_window(into.source->file())
    {
    }

    /// Fills in a new row for a message of the current frame. The row is stored only by `add`.
    void locate(Row& row, Protocol protocol, const net::Located& message, std::size_t missing);
    /// Notes a submessage or a message of the next row, which decides that row's group.
    template <class Part>
    void notePart(const Part& part)
    {
        if (store.grouper)
            store.grouper->add(part);
    }
    /// `brokenRule` is empty unless the row is malformed.
    void add(Row&& row, std::string_view brokenRule);
    /// Does `locate` and `add` in one step, which is faster.
    void add(Protocol protocol, const net::Located& message, std::size_t missing, std::string_view brokenRule,
             bool completesSample = false);
    AssemblyId assemble(Assembly::Kind kind, net::ExtentView extents, std::size_t missing = 0);
    /// Replaces the content of `into` with the bytes of the extents.
    void load(net::ExtentView extents, Bytes& into);

    Store& store;
    Observer& observer;
    Recognizer recognizer;
    const Overlap overlap;
    FrameContext context;

private:
    void complete(Row& row, std::string_view brokenRule);

    capture::FileWindow m_window;
};

} // namespace reprowire::index
