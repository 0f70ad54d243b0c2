#pragma once

#include "core/index/observer.h"

namespace reprowire::index {

/// What the parts of the indexer share: the current place, and the way to add a row there.
class RowWriter {
public:
    RowWriter(Store& into, Observer& listener) : store(into), observer(listener), m_window(into.source->file()) {}

    /// A row for a message of the current frame, which `add` then takes.
    Row locate(Protocol protocol, const net::Located& message, std::size_t missing);
    void add(Row row, std::string_view brokenRule);
    AssemblyId assemble(Assembly::Kind kind, net::ExtentView extents, std::size_t missing = 0);
    void load(net::ExtentView extents, Bytes& into);

    Store& store;
    Observer& observer;
    FrameContext place;

private:
    capture::FileWindow m_window;
};

} // namespace reprowire::index
