#pragma once

#include "core/index/row_reader.h"

#include <QWidget>

class QTabBar;

namespace reprowire::ui {

class HexView;

/// Shows the bytes of a row: one tab for the frame, and one for each message that was reassembled for it.
class BytesPanel final : public QWidget {
    Q_OBJECT
public:
    struct ByteRange {
        u8 source = 0;
        std::size_t offset = 0;
        std::size_t size = 0;
    };

    explicit BytesPanel(QWidget* parent = nullptr);

    void setSources(std::vector<index::Details::ByteSource> sources, Bytes baseline = {});
    /// Highlights the ranges, and switches to the tab that holds `group`.
    void highlight(ByteRange field, ByteRange group, std::vector<ByteRange> faults);
    ByteView highlighted() const;
    void setEditable(bool editable);

Q_SIGNALS:
    void edited(const reprowire::Bytes& bytes);
    void byteChosen(reprowire::u8 source, std::size_t offset);

private:
    void showCurrent();

    QTabBar* m_tabs;
    HexView* m_view;
    std::vector<index::Details::ByteSource> m_sources;
    Bytes m_baseline;
    ByteRange m_field;
    ByteRange m_group;
    std::vector<ByteRange> m_faults;
};

} // namespace reprowire::ui
