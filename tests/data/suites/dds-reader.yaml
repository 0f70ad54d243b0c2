# A simulated reader for the suite dds-reader, and for each test a fault that the test must find.
# tests/support/suite_verdicts.h describes the format.
settings:
  topic: Speed
  type: Speed
  domain: ${domain}
  address: ${tester}
  device: ${device}
  payload: 0102030405060708090a0b0c0d0e0f10
  fragment_size: 8
  silence: 400ms
  expiry_time: 3500ms
healthy:
  - participant: {domain: "${domain}", address: "${device}"}
  - reader: {topic: Speed, type: Speed, keyed: false}
faults:
  A HEARTBEAT without the final flag is answered:
    of: received
    match: topic == Speed and rtps.sm.id == HEARTBEAT and rtps.sm.rdEntityId == 0
    set: {rtps.flag.final: 1}
  A missing sample is requested after a little-endian HEARTBEAT:
    {match: topic == Speed and rtps.bitmap.word, set: {rtps.bitmap.word: 0}}
  A missing sample is requested after a big-endian HEARTBEAT: &only_little_endian
    {of: received, match: rtps.flag.endianness == 0, drop: true}
  A missing sample is requested after a HEARTBEAT with the final flag:
    {of: received, match: topic == Speed and rtps.flag.final == 1, drop: true}
  A missing sample is requested after a HEARTBEAT with an unknown flag:
    {of: received, match: rtps.sm.flags & 0x80, drop: true}
  The count of ACKNACKs rises: {match: topic == Speed and rtps.bitmap.word, set: {rtps.acknack.count: 100}}
  The request for 1,000 missing samples is valid:
    {match: rtps.bitmap.num_bits == 256, set: {rtps.bitmap.num_bits: 1000}}
  Samples that the writer no longer has are given up:
    {of: received, match: rtps.heartbeat.firstSN == 3, set: {rtps.heartbeat.firstSN: 1}}
  Sequence numbers may have more than 32 bits: {match: rtps.bitmap.base > 0xffffffff, set: {rtps.bitmap.base: 5}}
  Samples in a little-endian DATA are acknowledged:
    {of: received, match: topic == Speed and rtps.sm.writerSN == 2, drop: true}
  Samples in a big-endian DATA are acknowledged: *only_little_endian
  A lost sample is requested, and its repair is acknowledged: &ignores_loss
    {of: received, match: rtps.heartbeat.lastSN == 3, set: {rtps.heartbeat.firstSN: 3}}
  Samples in the wrong order are kept or requested again:
    {match: topic == Speed and rtps.bitmap.base == 3, set: {rtps.bitmap.base: 4}}
  A duplicate does not count as a new sample:
    {of: received, match: rtps.sm.wrEntityId == 0x103 and rtps.sm.id == DATA, skip: 1, set: {rtps.sm.writerSN: 2}}
  An acknowledged sample is not requested again:
    {match: topic == Speed and rtps.bitmap.base == 3, skip: 3, set: {rtps.bitmap.base: 2}}
  Unknown parameters in the inline QoS are skipped: &refuses_parameter
    {of: received, match: rtps.param.id == 0x3f7e, drop: true}
  The samples of a little-endian GAP are not requested:
    {of: received, match: rtps.sm.id == GAP, set: {rtps.bitmap.base: +1}}
  The samples of a big-endian GAP are not requested: *only_little_endian
  The samples in the set of a GAP are not requested:
    {of: received, match: rtps.sm.id == GAP, set: {rtps.bitmap.word: 0}}
  A GAP for all readers is taken: {of: received, match: rtps.sm.id == GAP and rtps.sm.rdEntityId == 0, drop: true}
  A GAP does not hide an earlier loss: {of: received, match: rtps.sm.id == GAP, set: {rtps.gap.start: 1}}
  A sample in fragments is acknowledged: {of: received, match: rtps.sm.id == DATA_FRAG, drop: true}
  The loss of fragment 1 is repaired: {match: rtps.sm.id == NACK_FRAG, set: {rtps.fragment_number.base32: +1}}
  The loss of fragment 2 is repaired: {match: rtps.sm.id == NACK_FRAG, set: {rtps.bitmap.base: 2}}
  An unknown submessage is skipped: {of: received, match: rtps.sm.id == 0x7e, drop: true}
  A submessage of another vendor is skipped: {of: received, match: rtps.sm.id == 0xfe, drop: true}
  An empty PAD does not end the message: &refuses_length_0
    {of: received, match: rtps.sm.octetsToNextHeader == 0, drop: true}
  A last submessage with the length 0 is taken: *refuses_length_0
  Added bytes at the end of a submessage are skipped:
    {of: received, match: rtps.sm.id == GAP and rtps.sm.octetsToNextHeader == 16, drop: true}
  A message of a later minor version is taken: {of: received, match: rtps.version.minor > 5, drop: true}
  A message of a later major version is ignored:
    {of: received, match: rtps.version.major == 3, set: {rtps.version.major: 2}}
  A submessage for another participant is ignored:
    {of: received, match: rtps.sm.id == GAP, set: {rtps.guidPrefix.dst: "000000000000000000000000"}}
  A submessage for another reader is ignored: {of: received, match: rtps.sm.id == GAP, set: {rtps.sm.rdEntityId: 0}}
  # A fault cannot repair these messages. So the reader acts as if it had taken the GAP.
  A submessage that is longer than its message is ignored: *ignores_loss
  The rest of a message is ignored after a HEARTBEAT with a negative first number: &repairs_heartbeat
    {of: received, match: rtps.sm.id == GAP and rtps.sm.id == HEARTBEAT, set: {rtps.heartbeat.firstSN: 1}}
  The rest of a message is ignored after a HEARTBEAT whose last number is too low: *repairs_heartbeat
  A writer with unknown parameters is matched: *refuses_parameter
  A writer with an unknown parameter that must be understood is not matched:
    - await: {state: matched, within: 30s}
    - send: {via: participant, times: forever, every: 50ms, rtps: {submessages: [ACKNACK: {writer: 0x203}]}}
  A writer that renews its lease of 2s is kept:
    {of: received, match: "ip.src == ${tester} and rtps.sm.wrEntityId == 0x000100c2", skip: 4, drop: true}
  A writer is forgotten after its lease of 2s:
    {of: received, match: rtps.participant_lease_duration, set: {rtps.participant_lease_duration: 100s}}
