# Provokes rtps.endpoints_incompatible.
reprowire: 1
note: A QoS mismatch
idl: "struct Counter { long count; };"
steps:
  - participant: {name: listener}
  - reader: {note: It asks for more than the writer offers, topic: Count, type: Counter, reliability: reliable}
  - participant: {name: talker}
  - writer: {topic: Count, type: Counter, reliability: best_effort}
  - await: {state: discovered}
  - publish: {value: {count: {count: 1}}, cycle: 50ms}
  - expect: {note: So no sample leaves, filter: value.count, absent: true, within: 500ms}
