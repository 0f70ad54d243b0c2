#pragma once

#include "core/report/deliveries.h"

namespace reprowire::report {

/// A topic or a service whose deliveries the user asks about.
struct Question {
    /// `name` may also be the name that ROS 2 shows, such as "/odom". The name of a ROS 2 service stands for both of
    /// its topics.
    static Question aboutTopic(const analysis::AnalysisResult& analysisResult, std::string_view name);
    /// `service` is an id, or a name from the definitions or from the user. `instance` may be empty.
    static Result<Question> aboutService(const analysis::AnalysisResult& analysisResult, std::string_view service,
                                         std::string_view instance);

    std::vector<analysis::FindingSubject> subjects{};
    /// What to say if there is no such delivery.
    std::string whyNone{};
};

/// The answer as text: a summary and the checklists. Without a delivery, it lists the findings that may be the reason.
std::string answerText(const ReportInput& input, const Question& question);

} // namespace reprowire::report
