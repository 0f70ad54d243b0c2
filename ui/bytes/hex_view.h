#pragma once

#include "core/util/bytes.h"

#include <QAbstractScrollArea>

namespace reprowire::ui {

/// Shows bytes as hex and as text. Only the visible lines are drawn.
class HexView final : public QAbstractScrollArea {
    Q_OBJECT
public:
    struct Span {
        std::size_t offset = 0;
        std::size_t size = 0;

        bool contains(std::size_t byte) const { return byte - offset < size; }
    };
    struct Marks {
        Span field{};
        Span group{};
        std::vector<Span> faults{};
    };

    explicit HexView(QWidget* parent = nullptr);

    /// The caller keeps both buffers alive while they are shown. Bytes that differ from `baseline` are highlighted.
    void setBytes(ByteView bytes, ByteView baseline = {});
    /// Highlights the ranges, and scrolls to the field. If there is no field, it scrolls to the group.
    void setMarks(Marks marks);
    /// Digits overwrite, Insert adds a byte, Delete and Backspace remove one, and Paste inserts hex.
    void setEditable(bool editable) { m_editable = editable; }
    ByteView bytes() const { return m_bytes; }
    const Marks& marks() const { return m_marks; }
    /// The rectangle of a byte's two hex digits, in viewport coordinates.
    QRectF cellOf(std::size_t offset) const;

    QSize sizeHint() const override;

Q_SIGNALS:
    void byteChosen(std::size_t offset);
    /// The user has edited the bytes. The view does not change until the owner calls `setBytes`.
    void edited(const reprowire::Bytes& bytes);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool event(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void layOut();
    bool editBy(const QKeyEvent& key);
    void replace(std::size_t offset, std::size_t count, ByteView with, std::size_t caret);
    void moveCaret(std::size_t digit);
    void paintByte(QPainter& painter, std::size_t offset) const;
    QRectF letterOf(std::size_t offset) const;
    int offsetDigits() const { return m_bytes.size() > 0x10000 ? 8 : 4; }
    /// The width of a line of `perLine` bytes, in characters.
    double widthFor(int perLine) const { return offsetDigits() + 4 + 4.0 * perLine + perLine / 8.0; }
    int visibleLines() const;

    ByteView m_bytes;
    ByteView m_baseline;
    Marks m_marks;
    bool m_editable = false;
    /// The caret's position, counted in hex digits. It may be behind the last digit.
    std::size_t m_caret = 0;
    int m_perLine = 16;
    double m_letter = 1;
    int m_line = 1;
};

} // namespace reprowire::ui
