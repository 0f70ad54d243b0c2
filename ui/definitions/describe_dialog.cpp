#include "ui/definitions/describe_dialog.h"

#include "core/compose/defined.h"
#include "core/platform/file.h"
#include "ui/common/form.h"
#include "ui/common/style.h"
#include "ui/common/text.h"
#include "ui/common/views.h"

#include <QFile>
#include <QLabel>
#include <QPlainTextEdit>
#include <QSplitter>
#include <QTextStream>

namespace reprowire::ui {

QString describePayload(ByteView message, const QString& path, QWidget* parent)
{
    Form form(QObject::tr("Describe the Payload"), parent);
    QFile file(path);
    auto* text =
        new QPlainTextEdit(!path.isEmpty() && file.open(QFile::ReadOnly) ? QTextStream(&file).readAll()
                                                                         : toQt(compose::firstDescriptionOf(message)));
    text->setAccessibleName(QObject::tr("Description"));
    text->moveCursor(QTextCursor::End);
    auto* reading = new QPlainTextEdit;
    reading->setAccessibleName(QObject::tr("Reading"));
    reading->setReadOnly(true);
    auto* sides = new QSplitter;
    for (QPlainTextEdit* side : {text, reading}) {
        side->setFont(fixedFont());
        side->setTabChangesFocus(true);
        sides->addWidget(side);
    }
    QLabel* mistake = plainLabel();
    mistake->setWordWrap(true);
    setTone(mistake, Tone::Error);
    sides->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    form.rows->addRow(sides);
    form.rows->addRow(mistake);
    form.explain(
        QObject::tr("One argument a line, as in  speed: float32,  name: string,  samples: {array: uint16}  or  "
                    "position: {struct: {x: sint32, y: sint32}}. The manual's Definitions page has all keys."));
    form.buttons->setStandardButtons(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    form.resize(960, 560);
    const auto read = [&] {
        const Result<std::string> result = compose::readByDescription(text->toPlainText().toStdString(), message);
        mistake->setText(result ? QString() : sentence(result.error()));
        reading->setEnabled(result.has_value());
        if (result)
            reading->setPlainText(toQt(*result));
    };
    QObject::connect(text, &QPlainTextEdit::textChanged, &form, read);
    read();

    QString saved;
    form.run([&]() -> Result<> {
        const QString to = path.isEmpty() ? askSavePath(&form, QObject::tr("Save the Definition"), "payloads.yaml",
                                                        QObject::tr("Definitions (*.yaml *.yml)"))
                                          : path;
        if (to.isEmpty())
            return failure("Not saved yet: it needs a file.");
        return platform::writeWhole(to.toStdString(), text->toPlainText().toStdString()).map([&] { saved = to; });
    });
    return saved;
}

} // namespace reprowire::ui
