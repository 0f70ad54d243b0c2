# Provokes rtps.loss_repaired.
reprowire: 1
note: A withheld sample and its repair
idl: "struct Counter { long count; };"
steps:
  - participant: {name: listener}
  - reader: {topic: Count, type: Counter}
  - participant: {name: talker}
  - writer: {topic: Count, type: Counter}
  - await: {state: matched}
  - fault: {note: The third sample is lost once, match: value.count == 3, drop: true}
  - publish: {value: {count: {count: 1}}, times: 5, every: 50ms}
  - expect: {note: The reader asks for it and the writer sends it again, filter: value.count == 3}
  - await: {peer: listener, state: received, count: 5}
