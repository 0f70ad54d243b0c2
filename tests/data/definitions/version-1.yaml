reprowire_types: 1
types:
  Zone:
    tagged: true
    struct:
      level: {type: uint8, id: 1}
      name: {type: string, id: 2, optional: true}
services:
  Climate:
    id: 0x1234
    major: 1
    minor: 0
    eventgroups: {all: 1}
    methods:
      setLevel: {id: 1, in: {level: uint8}, out: {done: bool}, error: {why: string}}
      reset: {id: 2, fire_and_forget: true}
    events:
      status: {id: 0x8001, out: {status: Zone}}
    fields:
      target: {type: float32, getter: 3, setter: 4, notifier: 0x8002}
