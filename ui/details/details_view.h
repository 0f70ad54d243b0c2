#pragma once

#include "core/chart/field_lanes.h"
#include "core/index/snapshot.h"
#include "ui/details/field_view.h"

namespace reprowire::ui {

class Document;

/// The fields of the selected row.
class DetailsView final : public FieldView {
    Q_OBJECT
public:
    DetailsView(const Document& document, BytesPanel& bytes);

Q_SIGNALS:
    /// `join` is "and" or "or" to extend the applied filter, and empty to replace it.
    void filterRequested(const QString& filter, const QString& join);
    void columnRequested(const QString& fieldName);
    void plotRequested(const reprowire::chart::PlottedField& field);

private:
    void showSelected();
    void scrollToContent();
    void addActionsOnField();

    const Document& m_document;
    BytesPanel& m_sources;
    index::Snapshot m_shown;
    std::optional<index::RowId> m_shownRow;
};

} // namespace reprowire::ui
