#pragma once

#include "core/chart/plot.h"

namespace reprowire::chart {

/// Reduces events to the first, lowest, highest and last in each column of pixels.
class PixelColumns {
public:
    struct EventValue {
        const analysis::Event* event = nullptr;
        i64 value = 0;
    };
    struct Cell {
        EventValue first, low, high, last;
        u32 count = 0;
    };
    static constexpr double width = 2;

    explicit PixelColumns(const Request& request)
        : m_window(request.window),
          m_count(static_cast<std::size_t>(request.width / width) + 1),
          m_scale(static_cast<double>(m_count - 1) / static_cast<double>(m_window.length()))
    {
    }

    void add(const analysis::Event& event, i64 value)
    {
        const EventValue entry{&event, value};
        if (event.time < m_window.begin) {
            before = entry;
            return;
        }
        if (event.time > m_window.end)
            return;
        if (cells.empty())
            cells.resize(m_count);
        Cell& cell = cells[static_cast<std::size_t>(static_cast<double>(event.time - m_window.begin) * m_scale)];
        if (cell.count++ == 0)
            cell.first = cell.low = cell.high = entry;
        else if (value < cell.low.value)
            cell.low = entry;
        else if (value >= cell.high.value)
            cell.high = entry;
        cell.last = entry;
    }

    /// Calls `visit(entry)` for the events that are kept, in order of time.
    template <class Visit>
    void forEach(const Visit& visit) const
    {
        for (const Cell& cell : cells) {
            if (cell.count == 0)
                continue;
            const bool rising = cell.low.event->time <= cell.high.event->time;
            const analysis::Event* previous = nullptr;
            for (const EventValue& entry :
                 {cell.first, rising ? cell.low : cell.high, rising ? cell.high : cell.low, cell.last}) {
                if (entry.event != previous)
                    visit(entry);
                previous = entry.event;
            }
        }
    }

    /// Empty if no event lies in the window.
    std::vector<Cell> cells;
    /// The last event before the window.
    EventValue before;

private:
    Period m_window;
    std::size_t m_count;
    double m_scale;
};

} // namespace reprowire::chart
