#include "core/analysis/dds/findings.h"
#include "core/analysis/dds/reporter.h"

namespace reprowire::analysis::dds {

void reportSampleContents(DdsReporter& reporter, const TrackedEndpoint& writer)
{
    constexpr std::size_t mostListed = 100;
    const SampleContents& samples = writer.samples;
    EndpointRecord& record = reporter.recordOf(writer);
    if (samples.type)
        record.typeOrigin = samples.type->origin.file.empty() ? "" : samples.type->origin.text();
    record.instanceCount = samples.instances.size();
    record.instanceLimitReached = record.instanceCount == SampleContents::mostInstances;
    std::copy_n(samples.instances.begin(), std::min(record.instanceCount, mostListed),
                std::back_inserter(record.instances));
    if (samples.mismatches)
        reporter.builder.add(SampleMismatch{samples.type->name, samples.firstMismatch}, &record, samples.mismatches);
}

} // namespace reprowire::analysis::dds
