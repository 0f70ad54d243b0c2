#include "ui/compose/field_dialogs.h"

#include "core/compose/field_yaml.h"
#include "core/compose/keys.h"
#include "core/compose/pasting.h"
#include "core/platform/file.h"
#include "core/util/text.h"
#include "core/util/time_text.h"
#include "core/wire/value_text.h"
#include "ui/common/form.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"

#include <QAction>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace reprowire::ui {

namespace {

using Kind = wire::Variation::Kind;

QLineEdit* addLine(const Form& form, const QString& label, const std::string& text, const QString& hint = {})
{
    auto* line = new QLineEdit;
    line->setMaxLength(INT_MAX);
    line->setText(toQt(text));
    line->setPlaceholderText(hint);
    line->setAccessibleName(QString(label).remove(u'&'));
    form.rows->addRow(label, line);
    return line;
}

/// The form for a variation. Its input goes through the reader of scenario files, so both accept the same values.
class VariationForm {
public:
    VariationForm(const Form& form, const wire::Node& node, const wire::Variation& known,
                  const wire::Variables& variables)
        : m_form(form), m_field(*node.field)
    {
        const std::array names{QObject::tr("Count"), QObject::tr("Step through a list"), QObject::tr("Random"),
                               QObject::tr("Time of sending"), QObject::tr("Variable")};
        for (std::size_t kind = 0; kind < names.size(); ++kind) {
            if (wire::Variation::suits(static_cast<Kind>(kind), m_field) &&
                (static_cast<Kind>(kind) != Kind::Variable || !variables.empty()))
                m_kind->addItem(names[kind], static_cast<int>(kind));
        }
        const int preferred = m_kind->findData(static_cast<int>(known.kind));
        m_kind->setCurrentIndex(preferred >= 0 ? preferred
                                               : std::max(m_kind->findData(static_cast<int>(Kind::Now)), 0));
        form.rows->addRow(QObject::tr("&How"), m_kind);
        const auto textOf = [this](std::optional<u64> bits) { return bits ? wire::plainText(m_field, {*bits}) : ""; };
        m_first = addLine(form, QObject::tr("&Start at"), compose::editTextOf(node));
        m_step = addLine(form, QObject::tr("Ste&p"), std::to_string(known.step));
        m_seed = addLine(form, QObject::tr("S&eed"), std::to_string(known.seed));
        m_from = addLine(form, QObject::tr("&Lowest"), textOf(known.from),
                         m_field.traits.wrapsTo ? QString::number(m_field.traits.wrapsTo)
                                                : QObject::tr("the field's lowest"));
        m_to = addLine(form, QObject::tr("H&ighest"), textOf(known.to), QObject::tr("the field's highest"));
        m_offset = addLine(form, QObject::tr("&Offset"), exactDurationText(known.offset));
        for (const wire::OwnedValue& value : known.values)
            m_values->appendPlainText(toQt(wire::editText(m_field, value.view())));
        m_values->setPlaceholderText(QObject::tr("One value a line"));
        form.rows->addRow(QObject::tr("&Values"), m_values);
        for (const auto& [name, value] : variables)
            m_variable->addItem(toQt(name));
        m_variable->setCurrentText(toQt(known.variable));
        form.rows->addRow(QObject::tr("&Name"), m_variable);
        QObject::connect(m_kind, &QComboBox::currentIndexChanged, m_kind, [this] { showFields(); });
        showFields();
    }

    yaml::Item item() const
    {
        yaml::Item item = yaml::Item().add("value", m_first->text().toStdString());
        yaml::Item values{yaml::Item::Kind::List};
        for (const auto& [key, line] : {std::pair("count", m_first),
                                        {"step", m_step},
                                        {"random", m_seed},
                                        {"from", m_from},
                                        {"to", m_to},
                                        {"now", m_offset}}) {
            if (!line->isHidden() && (!line->text().trimmed().isEmpty() || line->placeholderText().isEmpty()))
                item.add(key, line->text().trimmed().toStdString());
        }
        for (const QString& line : m_values->toPlainText().split(u'\n', Qt::SkipEmptyParts))
            values.push(yaml::Item::of(line.toStdString()));
        if (kind() == Kind::Variable)
            return yaml::Item::of("${" + m_variable->currentText().toStdString() + "}");
        return kind() == Kind::List ? item.add("list", values) : item;
    }

private:
    Kind kind() const { return static_cast<Kind>(m_kind->currentData().toInt()); }

    void showFields() const
    {
        const bool ranged = (kind() == Kind::Count || kind() == Kind::Random) && !wire::holdsBytes(m_field.type);
        for (const auto& [field, visible] :
             std::initializer_list<std::pair<QWidget*, bool>>{{m_first, kind() == Kind::Count},
                                                              {m_step, kind() == Kind::Count},
                                                              {m_seed, kind() == Kind::Random},
                                                              {m_from, ranged},
                                                              {m_to, ranged},
                                                              {m_offset, kind() == Kind::Now},
                                                              {m_values, kind() == Kind::List},
                                                              {m_variable, kind() == Kind::Variable}})
            m_form.show(field, visible);
    }

    const Form& m_form;
    const wire::Field& m_field;
    QComboBox* m_kind = new QComboBox;
    QLineEdit* m_first = nullptr;
    QLineEdit* m_step = nullptr;
    QLineEdit* m_seed = nullptr;
    QLineEdit* m_from = nullptr;
    QLineEdit* m_to = nullptr;
    QLineEdit* m_offset = nullptr;
    QPlainTextEdit* m_values = new QPlainTextEdit;
    QComboBox* m_variable = new QComboBox;
};

} // namespace

std::optional<compose::Draft> askVariation(const compose::Draft& draft, const wire::Path& path,
                                           const wire::Variables& variables, QWidget* parent)
{
    const wire::Node tree = draft.tree();
    const wire::Node& node = tree.at(path);
    const wire::Node& leaf = tree.at(compose::leafPathOf(tree, path));
    Form form(QObject::tr("Vary %1").arg(toQt(node.label())), parent);
    form.rows->setSizeConstraint(QLayout::SetFixedSize);
    const VariationForm fields(form, node, leaf.variation ? *leaf.variation : wire::Variation(), variables);
    form.explain(
        QObject::tr("The value changes each time the message is sent. Each run starts again with the first value."));
    std::optional<compose::Draft> varied;
    form.run([&]() -> Result<> {
        yaml::Mistakes mistakes;
        const wire::Node read = compose::readField(*node.field, fields.item(), mistakes, variables);
        if (mistakes.any())
            return failure("{}", mistakes.text());
        varied = withVariation(draft, path, *read.variation,
                               {node.field->mask ? node.field->extract(read.bits) : read.bits, read.bytes});
        return {};
    });
    return varied;
}

std::optional<Bytes> askBytes(const wire::Node& leaf, QWidget* parent)
{
    enum Source : int { hex, text, file, fill };
    constexpr std::size_t mostShown = 1 << 16;
    Form form(toQt(leaf.label()), parent);
    auto* source = new QComboBox;
    source->addItems({QObject::tr("Hex"), QObject::tr("Text"), QObject::tr("A file"), QObject::tr("A fill pattern")});
    form.rows->addRow(QObject::tr("&From"), source);
    auto* digits = new QPlainTextEdit(leaf.bytes.size() <= mostShown ? toQt(toHex(leaf.bytes, " ")) : "");
    digits->setFont(fixedFont());
    digits->setMinimumWidth(widthOfLetters(*digits, 52));
    auto* words = new QPlainTextEdit;
    words->setPlaceholderText(QObject::tr("Sent as UTF-8, with no terminator"));
    form.rows->addRow(digits);
    form.rows->addRow(words);
    QLineEdit* path = addLine(form, QObject::tr("&Path"), "", QObject::tr("Its bytes are copied into the scenario"));
    QObject::connect(path->addAction(icon("open"), QLineEdit::TrailingPosition), &QAction::triggered, path,
                     [&] { path->setText(QFileDialog::getOpenFileName(&form)); });
    QLineEdit* pattern =
        addLine(form, QObject::tr("Pa&ttern"), "count", QObject::tr("Bytes in hex, or the word count for 00 01 02 …"));
    QLineEdit* size = addLine(form, QObject::tr("&Size"), std::to_string(leaf.bytes.size()));
    const auto showFields = [&] {
        for (const auto& [field, owner] : std::initializer_list<std::pair<QWidget*, int>>{
                 {digits, hex}, {words, text}, {path, file}, {pattern, fill}, {size, fill}})
            form.show(field, source->currentIndex() == owner);
    };
    QObject::connect(source, &QComboBox::currentIndexChanged, &form, showFields);
    source->setCurrentIndex(leaf.bytes.size() <= mostShown ? hex : fill);
    showFields();
    const auto read = [&]() -> Result<Bytes> {
        const std::string typed = (source->currentIndex() == hex ? digits : words)->toPlainText().toStdString();
        switch (source->currentIndex()) {
        case hex: return trimmed(typed).empty() ? Bytes() : compose::parsePasted(typed);
        case text: return Bytes(typed.begin(), typed.end());
        case file:
            return platform::readWhole(QFileInfo(path->text()).absoluteFilePath().toStdString(),
                                       compose::Draft::largestSize);
        default: return compose::filled(pattern->text().toStdString(), size->text().toStdString());
        }
    };
    std::optional<Bytes> chosen;
    form.run([&] { return read().map([&](Bytes bytes) { chosen = std::move(bytes); }); });
    return chosen;
}

} // namespace reprowire::ui
