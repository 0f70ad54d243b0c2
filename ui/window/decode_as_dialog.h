#pragma once

#include "core/index/decode_rule.h"

#include <QDialog>

class QTableWidget;

namespace reprowire::ui {

class DecodeAsDialog final : public QDialog {
    Q_OBJECT
public:
    /// A new rule starts from the destination port of `flow`.
    DecodeAsDialog(const index::DecodeRules& rules, const net::Flow& flow, QWidget* parent);

    index::DecodeRules rules() const;

private:
    void addRow(const index::DecodeRule& rule);

    QTableWidget* m_table;
};

} // namespace reprowire::ui
