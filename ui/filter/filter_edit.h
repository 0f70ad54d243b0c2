#pragma once

#include "core/filter/filter.h"

#include <QLineEdit>

class QCompleter;
class QStandardItemModel;

namespace reprowire::ui {

class Document;

/// The line in which a display filter is typed. It completes names, and underlines what is wrong.
class FilterEdit final : public QLineEdit {
    Q_OBJECT
public:
    explicit FilterEdit(const Document& document, QWidget* parent = nullptr);

    /// Puts the text in the line, and applies it if it is valid.
    void apply(const QString& filter);
    /// The filter that was last applied, which may differ from the text in the line.
    const QString& applied() const { return m_applied; }

    /// `join` is "and" or "or" to extend the applied filter, and empty to replace it.
    void extend(const QString& test, const QString& join);

Q_SIGNALS:
    void filterChanged(const reprowire::filter::Filter& filter);
    /// Empty when the text is valid.
    void problemChanged(const QString& problem);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    /// While the completions are shown, the Tab key belongs to them.
    bool focusNextPrevChild(bool next) override;

private:
    void check();
    void offer();
    void insertOffer(const QString& offered);

    const Document& m_document;
    QStandardItemModel* m_offers;
    QCompleter* m_completer;
    qsizetype m_wordStart = 0;
    QString m_applied;
    std::optional<filter::FilterError> m_error;
};

} // namespace reprowire::ui
